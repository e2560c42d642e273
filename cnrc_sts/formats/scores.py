"""Gold and system files: the first field of each line is a score."""

import math
import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import CR_ALONE, display_name, read_lines

Scores = NDArray[np.float64]

_NUMBER = re.compile(r"[+-]?(\d++[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)


def parse_number(text: str) -> float:
    """A finite number with a decimal point or comma. Scores never reach the thousands, so neither groups."""
    text = text.strip().replace("\u2212", "-")
    if not _NUMBER.fullmatch(text) or not math.isfinite(number := float(text.replace(",", "."))):
        raise ValueError(f"{text[:40]!r} is not a number")
    return number


def format_score(score: float) -> str:
    return f"{score:.4f}"


def first_fields(path: PathLike, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each line's number and its first field, if any. As in the official scorer, `#` is a comment."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        if "\r" in line.strip():
            raise InputError(f"{display_name(path)}: {CR_ALONE}")
        if not line.startswith("#"):
            yield number, "".join(line.split()[:1]).strip('"')


def read_scores(path: PathLike, encoding: str | None = None) -> Scores:
    """A score for each line, NaN for a blank one."""
    scores = []
    for number, field in first_fields(path, encoding):
        try:
            scores.append(parse_number(field) if field else math.nan)
        except ValueError as error:
            raise InputError(
                f"{display_name(path)}, line {number}: {error}; each line must start with a score"
            ) from None
    return np.array(scores, dtype=float)


def fit_length(scores: Scores, length: int) -> Scores:
    """Without the blank lines that an editor left after the last of `length` rows.

    Where earlier lines are blank too, those at the end are unscored pairs like them, and count.
    """
    blank = np.isnan(scores)
    return scores[:length] if blank[length:].all() and not blank[:length].any() else scores


def warn_out_of_range(scores: Scores, name: str) -> None:
    """Warn of scores outside 0-5. A correlation does not mind them."""
    outside = np.flatnonzero((scores < 0) | (scores > 5))
    if len(outside):
        warn(
            f"{name}: {len(outside)} of the scores lie outside 0-5 "
            f"(first: {scores[outside[0]]:g}, row {outside[0] + 1}); they are used as they are"
        )
