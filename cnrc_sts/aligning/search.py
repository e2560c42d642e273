"""The best path through two documents, sought in a band that coarser paths have narrowed.

Point (i, j) means that i sentences of the first and j of the second lie behind. A step takes a link or leaves
one sentence unmatched, which gains nothing.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.networks.pooling import Floats, unit

Point = tuple[int, int]
Band = tuple[NDArray[np.intp], NDArray[np.intp]]  # For each i, the lowest j and one past the highest.

_SMALL = 64  # Rows of a table that is filled whole.
_COARSE_SHAPES = [(1, 1), (1, 2), (2, 1)]
_COARSE_RADIUS = 12
_COARSE_COST = 0.1  # Of a link, so that chance likeness makes none.


def best_path(band: Band, shapes: Sequence[Point], gains: Iterable[Floats]) -> list[Point]:
    """`gains` has for each i from 1 what a link of each shape gains by ending at each j of the band."""
    steps, (low, high) = [*shapes, (1, 0), (0, 1)], band
    totals = {0: np.zeros(high[0])}
    choices = [np.full(high[0], len(steps) - 1, np.int8)]
    reach = max(a for a, _ in shapes)
    for i, row in enumerate(gains, 1):
        options = np.full((len(steps) - 1, high[i] - low[i]), -np.inf)
        for number, (a, b) in enumerate(steps[:-1]):
            if a <= i and (start := max(low[i], low[i - a] + b)) < (end := min(high[i], high[i - a] + b)):
                before = totals[i - a][start - b - low[i - a] : end - b - low[i - a]]
                options[number, start - low[i] : end - low[i]] = before
        options[:-1] += row
        best = options.max(axis=0)
        totals[i] = np.maximum.accumulate(best)
        choices.append(np.where(best < totals[i], len(steps) - 1, options.argmax(axis=0)).astype(np.int8))
        totals.pop(i - reach, None)
    path = [(len(low) - 1, int(high[-1]) - 1)]
    while path[-1] != (0, 0):
        i, j = path[-1]
        a, b = steps[choices[i][j - low[i]]]
        path.append((i - a, j - b))
    return path[::-1]


def band_around(path: Sequence[Point], scale: int, end: Point, radius: int) -> Band:
    """For a table `scale` times as fine as the path's, whose last point is `end`."""
    rows, columns = np.minimum(np.array(path) * scale, end).T
    every = np.arange(end[0] + 1)
    before = np.maximum(np.searchsorted(rows, every - radius, "left") - 1, 0)
    after = np.minimum(np.searchsorted(rows, every + radius, "right"), len(rows) - 1)
    return np.maximum(columns[before] - radius // 2, 0), np.minimum(columns[after] + radius // 2, end[1]) + 1


def rough_path(first: Floats, second: Floats) -> list[Point]:
    """By the cosines of vectors that each stand for a stretch of a document."""
    end = len(first), len(second)
    if min(end) <= _SMALL:
        band = np.zeros(end[0] + 1, np.intp), np.full(end[0] + 1, end[1] + 1)
    else:
        band = band_around(rough_path(_halved(first), _halved(second)), 2, end, _COARSE_RADIUS)
    return best_path(band, _COARSE_SHAPES, _coarse_gains(first, second, band))


def _halved(vectors: Floats) -> Floats:
    halved: Floats = np.add.reduceat(vectors, np.arange(0, len(vectors), 2))
    return halved


def _coarse_gains(first: Floats, second: Floats, band: Band) -> Iterator[Floats]:
    for i in range(1, len(first) + 1):
        ends = np.arange(band[0][i], band[1][i])
        last, earlier = second[np.maximum(ends - 1, 0)], second[np.maximum(ends - 2, 0)]
        own, both = unit(first[i - 1]), unit(first[i - 1] + first[max(i - 2, 0)])
        cosines = [unit(last) @ own, unit(last + earlier) @ own, unit(last) @ both]
        yield np.array(cosines, np.float32) - np.float32(_COARSE_COST)
