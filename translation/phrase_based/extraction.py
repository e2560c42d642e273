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

Integers = NDArray[np.int64]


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
        m, n = f_starts[sentence + 1] - f0, e_starts[sentence + 1] - e0
        grid = np.zeros((m + 2, n + 2), np.int64)  # With a border; row 0 and column 0 mark linked words.
        near = np.zeros((m + 2, n + 2), np.int64)
        stage = 0  # Links of both directions, then neighbours of links, then links between free words.
        while stage < 3:
            grew = False
            for k in range(m + n):
                f, e = (k, np.int64(of_f[f0 + k])) if k < m else (np.int64(of_e[e0 + k - m]), k - m)
                if f < 0 or e < 0:
                    continue
                free = 2 - grid[f + 1, 0] - grid[0, e + 1]
                if stage == 0:
                    wanted = of_f[f0 + f] == e and of_e[e0 + e] == f
                else:
                    wanted = free > 0 and near[f + 1, e + 1] > 0 if stage == 1 else free == 2
                if wanted:
                    grid[f + 1, e + 1] = grid[f + 1, 0] = grid[0, e + 1] = 1
                    near[f : f + 3, e : e + 3] = 1
                    grew = True
            if stage != 1 or not grew:
                stage += 1
        for f in range(m):
            for e in range(n):
                if grid[f + 1, e + 1]:
                    links[0, count], links[1, count] = f0 + f, e0 + e
                    count += 1
    return count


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
    """Count the occurrences, and write as many as `rows` has room for. Ends are inclusive here."""
    count = 0
    for sentence in range(len(f_starts) - 1):
        f0, f1 = f_starts[sentence], f_starts[sentence + 1] - 1
        e0, e1 = e_starts[sentence], e_starts[sentence + 1] - 1
        for start in range(f0, f1 + 1):
            low, high = e1 + MAX_TOKENS, -1
            for end in range(start, min(start + MAX_PHRASE, f1 + 1)):
                low, high = min(low, f[end, 0]), max(high, f[end, 1])
                if f[end, 1] < 0 and not f[end, 2]:
                    if high < 0:
                        break
                    continue
                consistent = high >= 0 and high - low < MAX_PHRASE
                for token in range(low, high + 1 if consistent else low):
                    consistent = consistent and e[token, 0] >= start and e[token, 1] <= end
                left = low
                while consistent and left >= e0 and (left == low or e[left, 2]):
                    right = high
                    while right <= e1 and right - left < MAX_PHRASE and (right == high or e[right, 2]):
                        if count < rows.shape[1]:
                            before = after = DISCONTINUOUS
                            if start == f0 if left == e0 else e[left - 1, 1] == start - 1 >= f0:
                                before = MONOTONE
                            elif left > e0 and e[left - 1, 0] == end + 1:
                                before = SWAP
                            if end == f1 if right == e1 else e[right + 1, 0] == end + 1:
                                after = MONOTONE
                            elif right < e1 and e[right + 1, 1] == start - 1 >= f0:
                                after = SWAP
                            rows[0, count], rows[1, count] = start, end - start + 1
                            rows[2, count], rows[3, count] = left, right - left + 1
                            rows[4, count], rows[5, count] = before, after
                        count += 1
                        right += 1
                    left -= 1
    return count
