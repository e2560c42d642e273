"""The files under a folder that belong to its project: not those that are hidden, installed or ignored."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NOT_THE_USERS = ("node_modules", "site-packages")

Rules = Sequence[tuple[Path, "GitIgnoreSpec"]]  # Each with the folder that it starts from, the nearest last.


def files_under(folder: PathLike, excluded: Sequence[str] = ()) -> Iterator[Path]:
    """In the order of their names, each folder's own files first.

    The `excluded` patterns are written as those of a .gitignore in the working folder are.
    """
    from pathspec import GitIgnoreSpec

    if unusable := [each for each in excluded if not _is_pattern(each)]:
        raise InputError(f"{argument('exclude')}: {unusable[0]!r} is no pattern")
    spec = GitIgnoreSpec.from_lines(each.removeprefix("./") for each in excluded)
    return (path for path in _files_under(folder) if not spec.match_file(os.path.relpath(path)))


def _files_under(folder: PathLike) -> Iterator[Path]:
    inherited = {Path(folder): _rules_above(Path(folder).resolve())}
    for name, folders, files in os.walk(folder):
        parent = Path(name)
        real = parent.resolve()
        rules = [*inherited.pop(parent), *_rules_of(real)]
        own = (each for each in folders if each[0] != "." and each not in _NOT_THE_USERS)
        folders[:] = sorted(each for each in own if not _is_ignored(real / each, rules, "/"))
        inherited |= {parent / each: rules for each in folders}
        visible = (each for each in sorted(files) if each[0] != ".")
        yield from (parent / each for each in visible if not _is_ignored(real / each, rules))


def _rules_above(folder: Path) -> Rules:
    """Those of its repository. A folder that they ignore was named on purpose, so there they do not count."""
    top = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
    above = [each for each in reversed(folder.parents) if each.is_relative_to(top)]
    rules = [rule for each in above for rule in _rules_of(each)]
    return [] if _is_ignored(folder, rules, "/") else rules


def _rules_of(folder: Path) -> Rules:
    from pathspec import GitIgnoreSpec

    files = filter(os.path.isfile, (folder / ".git" / "info" / "exclude", folder / ".gitignore"))
    lines = [line for file in files for line in file.read_text("utf-8-sig", "replace").splitlines()]
    return [(folder, GitIgnoreSpec.from_lines(filter(_is_pattern, lines)))] if lines else []


def _is_pattern(line: str) -> bool:
    """Git passes over a line that is none, where pathspec raises."""
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True


def _is_ignored(path: Path, rules: Rules, ending: str = "") -> bool:
    verdicts = (
        spec.check_file(path.relative_to(top).as_posix() + ending).include for top, spec in rules[::-1]
    )
    return next((verdict for verdict in verdicts if verdict is not None), False)
