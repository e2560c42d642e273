"""From the two word alignments to every phrase pair that agrees with them (Koehn et al., 2003)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.translation.alignment import Alignment
from cnrc_sts.translation.corpus import MAX_TOKENS, Text
from cnrc_sts.translation.phrase_based.compiled import compiled

MAX_PHRASE = 7
MONOTONE, SWAP, DISCONTINUOUS, NO_ORIENTATION = range(4)

_LOOSE_WORDS = 60
_FIRST, _LAST, _MAY_DANGLE = range(3)  # The columns of `_reach`.

Integers = NDArray[np.int64]
Span = tuple[int, int]


class Links(NamedTuple):
    """Linked tokens, as indices into each side's `ids`, in the order of the foreign side."""

    foreign: Integers
    english: Integers


class Occurrences(NamedTuple):
    """A row for each place where a phrase pair is found."""

    foreign_start: NDArray[np.int32]
    foreign_length: NDArray[np.int32]
    english_start: NDArray[np.int32]
    english_length: NDArray[np.int32]
    before: NDArray[np.int32]  # Its orientation to the English word before,
    after: NDArray[np.int32]  # and to the one after.

    def take(self, rows: NDArray[np.integer] | NDArray[np.bool_]) -> "Occurrences":
        return Occurrences(*(column[rows] for column in self))


def symmetrise(foreign: Text, english: Text, alignment: Alignment) -> Links:
    """grow-diag-final-and: the links of both directions, then one-way links that reach a free word."""
    links = np.empty((2, len(foreign.ids) + len(english.ids)), np.int64)
    count = _grow(foreign.starts, english.starts, alignment.of_foreign, alignment.of_english, links)
    return Links(links[0, :count], links[1, :count])


@compiled
def _grow(
    f_starts: Integers, e_starts: Integers, of_f: NDArray[np.int16], of_e: NDArray[np.int16], links: Integers
) -> int:
    count = 0
    for sentence in range(len(f_starts) - 1):
        f0, e0 = f_starts[sentence], e_starts[sentence]
        grid = _grown(of_f[f0 : f_starts[sentence + 1]], of_e[e0 : e_starts[sentence + 1]])
        for f, e in zip(*np.nonzero(grid)):  # noqa: B905 (numba has no `strict`)
            links[0, count], links[1, count] = f0 + f, e0 + e
            count += 1
    return count


@compiled
def _grown(of_f: NDArray[np.int16], of_e: NDArray[np.int16]) -> NDArray[np.bool_]:
    """One sentence's links, foreign words by English words."""
    proposed = [(np.int64(f), np.int64(e)) for f, e in enumerate(of_f) if e >= 0]
    proposed += [(np.int64(f), np.int64(e)) for e, f in enumerate(of_e) if f >= 0]
    grid = np.zeros((len(of_f), len(of_e)), np.bool_)
    for f, e in proposed:
        grid[f, e] = of_f[f] == e and of_e[e] == f
    has_grown = True
    while has_grown:
        has_grown = False
        for f, e in proposed:
            reaches_a_free_word = not (grid[f].any() and grid[:, e].any())
            if reaches_a_free_word and grid[max(f - 1, 0) : f + 2, max(e - 1, 0) : e + 2].any():
                grid[f, e] = has_grown = True
    for f, e in proposed:
        if not grid[f].any() and not grid[:, e].any():
            grid[f, e] = True
    return grid


def extract(foreign: Text, english: Text, links: Links) -> Occurrences:
    """Phrase pairs that no link leaves. Only function words may stand unlinked at their edges."""
    sides = (_reach(foreign, links.foreign, links.english), _reach(english, links.english, links.foreign))
    count = _extract(foreign.starts, english.starts, *sides, np.empty((6, 0), np.int32))
    rows = np.empty((6, count), np.int32)
    _extract(foreign.starts, english.starts, *sides, rows)
    return Occurrences(*rows)


def _reach(text: Text, own: Integers, other: Integers) -> Integers:
    """For each token: its first and last partner (last is -1 if it has none), and whether it may dangle."""
    first, last = np.full(len(text.ids), np.iinfo(np.int64).max), np.full(len(text.ids), -1)
    np.minimum.at(first, own, other)
    np.maximum.at(last, own, other)
    # The words that are most often unlinked are articles and the like. Others would be lost or invented.
    often_unlinked = np.argsort(-np.bincount(text.ids[last < 0]), kind="stable")[:_LOOSE_WORDS]
    return np.stack([first, last, (last < 0) & np.isin(text.ids, often_unlinked)], axis=1)


@compiled
def _extract(
    f_starts: Integers, e_starts: Integers, f: Integers, e: Integers, rows: NDArray[np.int32]
) -> int:
    """Count the occurrences, and write as many as `rows` has room for. Spans include both their ends."""
    count = 0
    for sentence in range(len(f_starts) - 1):
        f_whole = f_starts[sentence], f_starts[sentence + 1] - 1
        e_whole = e_starts[sentence], e_starts[sentence + 1] - 1
        for start in range(f_whole[0], f_whole[1] + 1):
            low, high = e_whole[1] + MAX_TOKENS, -1  # The English words that the phrase is linked to.
            for end in range(start, min(start + MAX_PHRASE, f_whole[1] + 1)):
                low, high = min(low, f[end, _FIRST]), max(high, f[end, _LAST])
                is_bad_edge = f[end, _LAST] < 0 and not f[end, _MAY_DANGLE]
                if is_bad_edge and high < 0:  # The phrase would open with it, wherever it ended.
                    break
                if not is_bad_edge and _is_consistent(e, (low, high), (start, end)):
                    count = _add_widenings(e, (start, end), (low, high), f_whole, e_whole, rows, count)
    return count


@compiled
def _is_consistent(e: Integers, english: Span, foreign: Span) -> bool:
    """Whether the English words are a phrase, none of whose links leaves the foreign one."""
    low, high = english
    if high < 0 or high - low >= MAX_PHRASE:
        return False
    for token in range(low, high + 1):
        if e[token, _FIRST] < foreign[0] or e[token, _LAST] > foreign[1]:
            return False
    return True


@compiled
def _add_widenings(
    e: Integers,
    foreign: Span,
    linked: Span,
    f_whole: Span,
    e_whole: Span,
    rows: NDArray[np.int32],
    count: int,
) -> int:
    """Add the pair, and those that take in dangling English words at either edge."""
    leftmost, rightmost = linked
    while leftmost > e_whole[0] and e[leftmost - 1, _MAY_DANGLE]:
        leftmost -= 1
    while rightmost < e_whole[1] and e[rightmost + 1, _MAY_DANGLE]:
        rightmost += 1
    for left in range(linked[0], leftmost - 1, -1):
        for right in range(linked[1], min(rightmost + 1, left + MAX_PHRASE)):
            if count < rows.shape[1]:
                rows[0, count], rows[1, count] = foreign[0], foreign[1] - foreign[0] + 1
                rows[2, count], rows[3, count] = left, right - left + 1
                rows[4, count] = _orientation_before(e, foreign, left, f_whole, e_whole)
                rows[5, count] = _orientation_after(e, foreign, right, f_whole, e_whole)
            count += 1
    return count


@compiled
def _orientation_before(e: Integers, foreign: Span, left: int, f_whole: Span, e_whole: Span) -> int:
    start, end = foreign
    if left == e_whole[0]:
        return MONOTONE if start == f_whole[0] else DISCONTINUOUS
    if start > f_whole[0] and e[left - 1, _LAST] == start - 1:
        return MONOTONE
    return SWAP if e[left - 1, _FIRST] == end + 1 else DISCONTINUOUS


@compiled
def _orientation_after(e: Integers, foreign: Span, right: int, f_whole: Span, e_whole: Span) -> int:
    start, end = foreign
    if right == e_whole[1]:
        return MONOTONE if end == f_whole[1] else DISCONTINUOUS
    if e[right + 1, _FIRST] == end + 1:
        return MONOTONE
    return SWAP if start > f_whole[0] and e[right + 1, _LAST] == start - 1 else DISCONTINUOUS
