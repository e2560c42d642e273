"""Translating a file, a line out for each line in."""

import os
from collections.abc import Iterator
from itertools import islice

from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.formats.parallel import read_parallel
from cnrc_sts.translation.translators import Translator

_BATCH = 100


def translate_file(
    translator: Translator, path: PathLike, toward: PathLike | None = None, encoding: str | None = None
) -> Iterator[str]:
    """The translation of each line, biased as `mt1` is toward the same line of the file `toward`."""
    total = None
    if all(each is None or os.path.isfile(each) for each in (path, toward)):  # Fail before any output.
        total = sum(1 for _ in _line_pairs(path, toward, encoding))
    pairs = iter(track(_line_pairs(path, toward, encoding), "translating", total=total, unit="line"))
    while batch := list(islice(pairs, _BATCH)):
        yield from translator.translate([line for line, _ in batch], [english for _, english in batch])


def _line_pairs(path: PathLike, toward: PathLike | None, encoding: str | None) -> Iterator[tuple[str, str]]:
    if toward is None:
        return ((line, "") for line in read_lines(path, encoding))
    return read_parallel(path, toward, encoding)
