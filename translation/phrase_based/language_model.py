"""A pruned 5-gram language model with interpolated, modified Kneser-Ney smoothing. search.py queries it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.translation.corpus import Text
from cnrc_sts.translation.phrase_based.quantising import quantise
from cnrc_sts.translation.phrase_based.vocabulary import BEGIN, END, SHORT_IDS, UNKNOWN, shorten

ORDER = 5

_UNKNOWN_WORDS = 10_000  # UNKNOWN's probability is shared among about this many words.

Integers = NDArray[np.int64]


class LanguageModel(NamedTuple):
    """A trie that reads n-grams backwards, stored level by level. Node `w` is the unigram of word `w`."""

    words: NDArray[np.uint16]  # The n-gram's first word; siblings are sorted by it.
    probabilities: NDArray[np.uint8]
    backoffs: NDArray[np.uint8]  # This and the next stop before the last level.
    children: NDArray[np.uint16]  # How many n-grams extend this one to the left.


class _Level(NamedTuple):
    words: Integers
    suffixes: Integers  # In the level below: the n-gram without its first word,
    contexts: Integers  # and without its last.
    counts: Integers


def estimate_language_model(texts: Sequence[Text], max_ngrams: int) -> LanguageModel:
    """p(w | h) = (c(hw) - D) / c(h) + b(h) p(w | h without its first word)

    The backoff b(h) is the mass that discounting and pruning free. Below the top order, c counts the
    distinct words that precede the n-gram; a pruned n-gram hands down its whole count instead of 1.
    """
    size = min(len(texts[0].words), SHORT_IDS)
    levels = _count(np.concatenate([_with_boundaries(text) for text in texts]), size)
    kept = _select(levels, max_ngrams)
    counts = [level.counts for level in levels]
    for n in reversed(range(1, ORDER)):
        saved = np.bincount(
            levels[n].suffixes, levels[n].counts - np.where(kept[n], 1, counts[n]), len(kept[n - 1])
        )
        counts[n - 1] = counts[n - 1] - saved.astype(np.int64)
    counts[0][BEGIN] = 0

    lower, is_unknown = np.array([1 / size]), np.arange(size) == UNKNOWN
    probabilities, backoffs, children = [], [], []
    for n, level in enumerate(levels):
        totals = np.bincount(level.contexts, counts[n], len(lower))
        own = kept[n] * (counts[n] - _discounts(counts[n])) / totals[level.contexts]
        backoff = 1 - np.bincount(level.contexts, own, len(lower))
        if n:
            backoffs.append(quantise(np.log(backoff[kept[n - 1]])))
            children.append(np.bincount(level.suffixes[kept[n]], minlength=len(lower))[kept[n - 1]])
            is_unknown = is_unknown[level.suffixes]
        lower = own + backoff[level.contexts] * lower[level.suffixes]
        probabilities.append(quantise(np.log(np.where(is_unknown, lower / _UNKNOWN_WORDS, lower)[kept[n]])))
    return LanguageModel(
        np.concatenate([level.words[own] for level, own in zip(levels, kept, strict=True)]).astype(np.uint16),
        np.concatenate(probabilities),
        np.concatenate(backoffs),
        np.concatenate(children).astype(np.uint16),
    )


def _with_boundaries(text: Text) -> NDArray[np.uint16]:
    sentences = len(text.starts) - 1
    return np.insert(shorten(text.ids), np.repeat(text.starts, 2)[1:-1], np.tile([BEGIN, END], sentences))


def _count(tokens: NDArray[np.uint16], size: int) -> list[_Level]:
    root = np.zeros(size, np.int64)
    levels = [_Level(np.arange(size), root, root, np.bincount(tokens, minlength=size))]
    nodes, ends = tokens.astype(np.int64), np.arange(len(tokens))  # The n-gram that ends at each token.
    for n in range(1, ORDER):
        ends = ends[tokens[ends - n + 1] != BEGIN]
        keys, found, counts = np.unique(
            nodes[ends] * SHORT_IDS + tokens[ends - n], return_inverse=True, return_counts=True
        )
        contexts = np.empty(len(keys), np.int64)
        contexts[found] = nodes[ends - 1]
        nodes[ends] = found
        levels.append(_Level(keys % SHORT_IDS, keys // SHORT_IDS, contexts, counts))
    return levels


def _select(levels: list[_Level], max_ngrams: int) -> list[NDArray[np.bool_]]:
    """Keep the n-grams that gain most over their suffix: (c(hw) - 0.9) |log f(w | h) / f(w | shorter h)|."""
    gains, lower = [np.full(len(levels[0].counts), np.inf)], levels[0].counts / levels[0].counts.sum()
    for below, level in pairwise(levels):
        frequencies = level.counts / below.counts[level.contexts]
        discounted = frequencies * (1 - 0.9 / level.counts)
        gains.append((level.counts - 0.9) * np.abs(np.log(0.1 + discounted / lower[level.suffixes])))
        lower = frequencies
    for n in reversed(range(1, ORDER)):  # An n-gram needs its suffix and its context.
        np.maximum.at(gains[n - 1], levels[n].suffixes, gains[n])
        np.maximum.at(gains[n - 1], levels[n].contexts, gains[n])
    every = np.concatenate(gains[1:])
    floor = np.partition(every, -max_ngrams - 1)[-max_ngrams - 1] if len(every) > max_ngrams else -1
    return [gain > floor for gain in gains]


def _discounts(counts: Integers) -> NDArray[np.float64]:
    """D_k = k - (k + 1) Y n_(k+1) / n_k for k = 1, 2 and 3 or more, with Y = n_1 / (n_1 + 2 n_2).

    n_k is the number of n-grams counted k times. A corpus too small to give sound values gets 0.5, 1, 1.5.
    """
    n, k = np.bincount(np.minimum(counts, 5), minlength=5), np.arange(1, 4)
    discounts = k / 2
    if n[1:5].all():
        estimated = k - (k + 1) * n[1] / (n[1] + 2 * n[2]) * n[k + 1] / n[k]
        discounts = estimated if (estimated > 0).all() else discounts
    return np.append(0.0, discounts)[np.minimum(counts, 3)]
