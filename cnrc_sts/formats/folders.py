"""A folder of translation files, read as one."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.base.wording import first_few
from cnrc_sts.formats.catalogues import Locales, OtherLanguagesError, catalogue
from cnrc_sts.formats.contents import NoCatalogueError, malformed
from cnrc_sts.formats.rows import Layout, PairFile, Row

Opener = Callable[[], PairFile]


def _is_wanted(row: Row, layout: Layout) -> bool:
    if not (row.unit and row.unit.languages):
        return True
    return Locales(row.unit.languages[0], row.unit.tag or row.unit.languages[1]).are_wanted(layout)


def read(folder: PathLike, members: Mapping[Path, Opener], layout: Layout) -> PairFile:
    """Each member is opened in its turn. With --languages, those that declare others are passed over."""
    opened: dict[str, PairFile] = {}  # Only for writing them back.
    passed_over: dict[Path, None] = {}
    others: dict[Path, None] = {}

    @contextmanager
    def noting(path: Path) -> Iterator[None]:
        try:
            yield
        except OtherLanguagesError:
            passed_over[path] = None
        except NoCatalogueError:
            others[path] = None
        except InputError as error:
            if not layout.keeps_going:
                raise
            if str(error) not in map(str, file.failures):  # A broken original fails each translation.
                file.failures.append(error)

    def rows() -> Iterator[Row]:
        for path, open_member in members.items():
            with noting(path):
                for row in (opened.get(str(path)) or open_member()).rows:
                    if not _is_wanted(row, layout):
                        passed_over[path] = None
                    elif row.problem and layout.keeps_going:
                        file.failures.append(malformed(path, row.line, row.problem))
                    else:
                        yield row
        if passed_over:
            warn(
                f"{folder}: {len(passed_over)} of {len(members)} files are left out, for their languages: "
                f"{first_few(list(passed_over))}"
            )
        if others:
            warn(f"these hold no messages, and are left out: {first_few(list(others))}")

    @contextmanager
    def rewrite(output: PathLike | None) -> Iterator[Callable[[Row], object]]:
        """Into a folder of the same shape. A file of which no row is written is not made."""
        for path, open_member in members.items():  # Any refusal comes before the work.
            with noting(path):
                opened[str(path)] = opened.get(str(path)) or open_member()
                opened[str(path)].check_writable()
        writers: dict[str, Callable[[Row], object]] = {}
        with ExitStack() as stack:

            def write(row: Row) -> None:
                name = row.unit.place.file if row.unit else ""
                if name not in writers:
                    target = Path(output or ".", Path(name).relative_to(folder))
                    target.parent.mkdir(parents=True, exist_ok=True)
                    rewrite_member = opened[name].rewrite
                    assert rewrite_member
                    writers[name] = stack.enter_context(rewrite_member(target))
                writers[name](row)

            yield write

    file = catalogue(list(members), str(folder), rows(), rewrite)
    return file
