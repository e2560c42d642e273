"""The best path through two documents, sought in a band that coarser paths have narrowed.

Point (i, j) means that i sentences of the first and j of the second lie behind. A step takes a link or leaves
one sentence unmatched, which gains nothing.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.networks.pooling import Floats, unit

Point = tuple[int, int]
Step = tuple[Point, Point]
Link = tuple[range, range]  # The sentences that a step passes in each document.
Band = tuple[NDArray[np.intp], NDArray[np.intp]]  # For each i, the lowest j and one past the highest.

_UNMATCHED = (1, 0), (0, 1)
_SMALL = 64  # Rows of a table that is filled whole.
_COARSE_SHAPES = [(1, 1), (1, 2), (2, 1)]
_COARSE_RADIUS = 12
_COARSE_COST = 0.1  # Of a link, so that chance likeness makes none.


class Losses(NamedTuple):
    """How much less than the best a step gains."""

    own: float  # Those of a path's steps add up to the path's.
    of_path: float  # Of the best path through it.


def link_of(step: Step) -> Link:
    start, end = step
    return range(start[0], end[0]), range(start[1], end[1])


def best_path(band: Band, shapes: Sequence[Point], gains: Iterable[Floats]) -> list[Point]:
    """`gains` has for each i from 1 what a link of each shape gains by ending at each j of the band."""
    moves, low = [*shapes, *_UNMATCHED], band[0]
    choices = [row.argmin(axis=0).astype(np.int8) for row in _losses(band, shapes, gains)]
    path = [(len(low) - 1, int(band[1][-1]) - 1)]
    while path[-1] != (0, 0):
        i, j = path[-1]
        a, b = moves[choices[i][j - low[i]]]
        path.append((i - a, j - b))
    return path[::-1]


def near_best_steps(
    band: Band, shapes: Sequence[Point], gains: Iterable[Floats], margin: float
) -> dict[Step, Losses]:
    """The steps of all the paths that gain at most `margin` less than the best, by their ends."""
    moves, low = [*shapes, *_UNMATCHED], band[0]
    rows = [np.minimum(row, 2 * margin).astype(np.float16) for row in _losses(band, shapes, gains)]
    steps, ahead = {}, {(len(low) - 1, int(band[1][-1]) - 1): 0.0}
    for i in reversed(range(len(low))):
        for j in reversed(range(low[i], band[1][i])):
            if (later := ahead.pop((i, j), None)) is None:
                continue
            for (a, b), loss in zip(moves, rows[i][:, j - low[i]].tolist(), strict=True):
                if later + loss <= margin:
                    start = i - a, j - b
                    steps[start, (i, j)] = Losses(loss, later + loss)
                    ahead[start] = min(ahead.get(start, margin), later + loss)
    return dict(reversed(steps.items()))


def best_steps(gains: Mapping[Step, float]) -> list[Step]:
    """The path that gains most, among steps that are in the order of their ends."""
    best: dict[Point, tuple[float, Point]] = {(0, 0): (0.0, (0, 0))}
    for (start, end), gain in gains.items():
        if start in best and (end not in best or best[start][0] + gain > best[end][0]):
            best[end] = best[start][0] + gain, start
    path = [max(best)]
    while path[-1] != (0, 0):
        path.append(best[path[-1]][1])
    return list(pairwise(path[::-1]))


def _losses(band: Band, shapes: Sequence[Point], gains: Iterable[Floats]) -> Iterator[NDArray[np.float64]]:
    """For each i from 0, by move and j: how much less is gained by arriving so than by the best move."""
    moves, (low, high) = [*shapes, *_UNMATCHED], band
    totals: dict[int, NDArray[np.float64]] = {}
    reach = max(a for a, _ in shapes)
    for i, row in enumerate(chain([None], gains)):
        options = np.full((len(moves), high[i] - low[i]), -np.inf)
        for number, (a, b) in enumerate(moves[:-1]):
            if a <= i and (start := max(low[i], low[i - a] + b)) < (end := min(high[i], high[i - a] + b)):
                before = totals[i - a][start - b - low[i - a] : end - b - low[i - a]]
                options[number, start - low[i] : end - low[i]] = before
        if row is not None:
            options[: len(shapes)] += row
        totals[i] = np.maximum.accumulate(options.max(axis=0)) if i else np.zeros(high[0])
        options[-1, 1:] = totals[i][:-1]
        totals.pop(i - reach, None)
        yield totals[i] - options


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
