"""A folder of translation files, read as one."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import OtherLanguagesError, catalogue
from cnrc_sts.formats.rows import Layout, PairFile, Row

_NOT_THE_USERS = ("node_modules", "site-packages")


def files_under(folder: PathLike) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _NOT_THE_USERS)
        yield from (Path(parent, name) for name in sorted(names) if name[0] != ".")


def _is_wanted(row: Row, layout: Layout) -> bool:
    """Unless it is asked for, a catalogue from a language into itself holds no translation."""
    own = row.unit and row.unit.languages
    return not own or (set(own) == set(layout.languages) if layout.languages else own[0] != own[1])


def read(folder: PathLike, members: Mapping[Path, Callable[[], PairFile]], layout: Layout) -> PairFile:
    """Each member is opened in its turn. With --languages, those that declare others are passed over."""
    opened: dict[str, tuple[Path, PairFile]] = {}

    def rows() -> Iterator[Row]:
        passed_over = set()
        for path, open_member in members.items():
            try:
                member = open_member()
                if layout.with_untranslated:  # Only a caller that writes them back needs them afterwards.
                    opened[str(path)] = path, member
                for row in member.rows:
                    if _is_wanted(row, layout):
                        yield row
                    else:
                        passed_over.add(path)
            except OtherLanguagesError:
                passed_over.add(path)
            except InputError as error:
                if not layout.keeps_going:
                    raise
                file.failures.append(error)
        if passed_over:
            warn(f"{folder}: {len(passed_over)} of {len(members)} files are left out, for their languages")

    @contextmanager
    def rewrite(output: PathLike | None) -> Iterator[Callable[[Row], object]]:
        """Into a folder of the same shape. A file of which no row is written is not made."""
        writers: dict[str, Callable[[Row], object]] = {}
        with ExitStack() as stack:

            def write(row: Row) -> None:
                name = row.unit.place.file if row.unit else ""
                if name not in writers:
                    path, member = opened[name]
                    target = Path(output or ".", path.relative_to(folder))
                    target.parent.mkdir(parents=True, exist_ok=True)
                    assert member.rewrite
                    writers[name] = stack.enter_context(member.rewrite(target))
                writers[name](row)

            yield write

    file = catalogue(list(members), str(folder), rows(), rewrite)
    return file
