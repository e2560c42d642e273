"""Two files whose lines belong together."""

import os
from collections import deque
from collections.abc import Iterator
from itertools import islice, zip_longest

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.columns import is_number
from cnrc_sts.formats.lines import Line, count_line_ends, display_name, format_ending, scan_lines
from cnrc_sts.formats.rows import SAMPLE, Layout, PairFile, Row
from cnrc_sts.languages.limits import length_problem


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


def open_parallel(first: PathLike, second: PathLike, layout: Layout) -> PairFile:
    if layout.columns:
        raise InputError(f"two parallel files take no {argument('columns')}")
    for path in filter(os.path.isfile, (first, second)):
        sample = [line.text.strip() for line in islice(scan_lines(path, layout.encoding), SAMPLE)]
        _check_holds_texts(path, list(filter(None, sample)))
    if os.path.isfile(first) and os.path.isfile(second) and count_line_ends(first) != count_line_ends(second):
        deque(_parallel_rows(first, second, layout), maxlen=0)  # Fail now, not after hours of scoring.
    file = PairFile(
        f"{display_name(first)} and {display_name(second)}", _parallel_rows(first, second, layout)
    )
    if layout.header and (top := next(file.rows, None)):
        file.header, file.above = top.texts, [top]
    return file


def _parallel_rows(first: PathLike, second: PathLike, layout: Layout) -> Iterator[Row]:
    for left, right in scan_parallel(first, second, layout.encoding):
        texts = left.text, right.text
        problem = left.problem or right.problem or length_problem(*texts)
        yield Row(left.number, texts, texts, (left.raw, right.raw), problem)


def _check_holds_texts(path: PathLike, sample: list[str]) -> None:
    holds_more = sample and all("\t" in t or is_number(t) or t[0] + t[-1] == "{}" for t in sample)
    if holds_more or format_ending(path) == ".xlsx":
        raise InputError(
            f"two inputs are read as parallel files with one text a line, but {display_name(path)} "
            "holds columns or scores: give one file of pairs at a time, "
            f"and name the output with {argument('output')}"
        )
