"""What speaks for a link between two groups of consecutive sentences."""

from typing import NamedTuple

import numpy as np

from cnrc_sts.aligning.encoded import Passage
from cnrc_sts.networks.pooling import Floats, unit

LARGEST_GROUP = 5
SHAPES = [(a, b) for a in range(1, LARGEST_GROUP + 1) for b in range(1, LARGEST_GROUP + 1) if a + b <= 6]

_SURE = 0.4

CUES = (
    "link",  # 1.
    "merged",  # Sentences beyond the first two.
    "many to many",
    "cosine",  # Between the groups' vectors, each the sum of its sentences' by length.
    "cosine by size",  # The same, times the mean number of sentences.
    "cover",  # A sentence's cover is the weighted mean of its words' best cosines in the other group. Summed.
    "cover by bulk",  # The same, each times the square root of its number of words.
    "least cover",  # Of a sentence in a group of several.
    "bulk",  # The sum of those square roots.
    "chance",  # Each of them times the log of the words opposite, since many words match anything better.
    "length difference",  # |a - b| / sqrt(a + b), in characters, at the documents' own ratio.
    "length ratio",  # |ln(a / b)|
    "same ending",
    "sure words",  # By how much each word's best cosine passes _SURE, times its rarity. Summed.
    "edges",  # In a link of several, how the two first sentences cover each other, and the two last.
    "shortest",  # The log of the length of the shortest sentence in a group of several.
    "joined at a comma",  # Sentences that end in a comma, colon or semicolon, and are not their group's last.
    "both joined at a comma",  # The lesser of the two groups' numbers of those.
)


class _Group(NamedTuple):
    """For each sentence, the group of one size that ends with it."""

    vectors: Floats
    lengths: Floats
    bulk: Floats
    log_words: Floats
    commas: Floats
    shortest: Floats


def cues(first: Passage, second: Passage, ratio: float) -> Floats:
    """Indexed by shape, the last sentence of each group, and cue.

    `ratio` is the first's usual length over the second's. A group that would start before its passage gets
    meaningless values.
    """
    similarity = first.words @ second.words.T
    similarity[first.spellings[:, None] == second.spellings] = 1
    bests = _bests(similarity, second), _bests(similarity.T, first)
    sides = list(zip(bests, (first, second), strict=True))
    covers = [_by_sentence(best * own.weights, own) for best, own in sides]
    sure = [_by_sentence(np.maximum(best - _SURE, 0) * own.rarity, own) for best, own in sides]
    ends = covers[0][1] + covers[1][1].T
    groups = _groups(first, 1 / ratio**0.5), _groups(second, ratio**0.5)
    is_same = first.endings[:, None] == second.endings
    roots = np.sqrt(first.sizes)[:, None], np.sqrt(second.sizes)[:, None]
    found = np.empty((len(SHAPES), *is_same.shape, len(CUES)), np.float32)
    for number, (a, b) in enumerate(SHAPES):
        own, other = groups[0][a], groups[1][b]
        down, across = _windows(covers[0][b], a), _windows(covers[1][a], b)
        cosine, x, y = own.vectors @ other.vectors.T, own.lengths[:, None], other.lengths
        values = (
            1,
            a + b - 2,
            min(a, b) > 1,
            cosine,
            cosine * (a + b) / 2,
            down.sum(axis=0) + across.sum(axis=0).T,
            _windows(covers[0][b] * roots[0], a).sum(axis=0)
            + _windows(covers[1][a] * roots[1], b).sum(axis=0).T,
            np.minimum(down.min(axis=0), across.min(axis=0).T) * (a + b > 2),
            own.bulk[:, None] + other.bulk,
            own.bulk[:, None] * other.log_words + other.bulk * own.log_words[:, None],
            np.abs(x - y) / np.sqrt(x + y),
            np.abs(np.log(x / y)),
            is_same,
            _windows(sure[0][b], a).sum(axis=0) + _windows(sure[1][a], b).sum(axis=0).T,
            (ends + _windows(_windows(ends, a)[-1].T, b)[-1].T) * (a + b > 2),
            own.shortest[:, None] * (a > 1) + other.shortest * (b > 1),
            own.commas[:, None] + other.commas,
            np.minimum(own.commas[:, None], other.commas),
        )
        for cue, value in enumerate(values):
            found[number, ..., cue] = value
    return found


def _bests(similarity: Floats, other: Passage) -> Floats:
    """Each word's best cosine in each of the other's groups: by their size, their last sentence, and word."""
    return np.maximum.accumulate(
        _windows(np.maximum.reduceat(similarity, other.starts, axis=1).T, LARGEST_GROUP)
    )


def _by_sentence(values: Floats, own: Passage) -> dict[int, Floats]:
    """By the size of the other's groups: the sum over each own sentence's words, for each of those groups."""
    return {size: each.T for size, each in enumerate(np.add.reduceat(values, own.starts, axis=2), 1)}


def _groups(passage: Passage, scale: float) -> dict[int, _Group]:
    def sums(values: Floats) -> Floats:
        return _windows(values, LARGEST_GROUP).cumsum(axis=0)

    is_weak = np.isin(passage.endings, (2, 3)).astype(np.float32)
    columns = (
        unit(sums(passage.vectors * passage.lengths[:, None])),
        sums(passage.lengths) * scale,
        sums(np.sqrt(passage.sizes)),
        np.log(sums(passage.sizes)),
        sums(is_weak) - is_weak,
        np.minimum.accumulate(_windows(np.log(passage.lengths * scale + 1), LARGEST_GROUP)),
    )
    return {size: _Group(*group) for size, group in enumerate(zip(*columns, strict=True), 1)}


def _windows(values: Floats, size: int) -> Floats:
    """The values, then the values one row back, and so on."""
    windows: Floats = values[np.maximum(np.arange(len(values)) - np.arange(size)[:, None], 0)]
    return windows
