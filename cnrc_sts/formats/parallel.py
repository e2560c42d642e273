"""Two files whose lines belong together."""

from collections.abc import Iterator
from itertools import zip_longest

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import Line, display_name, scan_lines


def scan_parallel(
    first: PathLike, second: PathLike, encoding: str | None = None
) -> Iterator[tuple[Line, Line]]:
    """Each line with its partner. Blank lines that an editor left at the end of one file do not count."""
    if first == second == "-":
        raise InputError("only one of the two files can be standard input")
    lines = zip_longest(scan_lines(first, encoding), scan_lines(second, encoding))
    for left, right in lines:
        if left and right:
            yield left, right
            continue
        last = left or right
        shorter, has_text = last.number - 1, bool(last.text.strip())
        for last in (a or b for a, b in lines):
            has_text |= bool(last.text.strip())
        if has_text:
            counts = (last.number, shorter) if left else (shorter, last.number)
            raise InputError(
                f"the files are not parallel: {display_name(first)} has {counts[0]:,} lines "
                f"but {display_name(second)} has {counts[1]:,}"
            )


def read_parallel(
    first: PathLike, second: PathLike, encoding: str | None = None
) -> Iterator[tuple[str, str]]:
    """The texts, stopping with an error at the first line that cannot be read."""
    for left, right in scan_parallel(first, second, encoding):
        yield left.checked_text(first), right.checked_text(second)
