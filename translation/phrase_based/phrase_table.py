"""Scoring and pruning phrase pairs, and the arrays that hold them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.translation.corpus import Text
from cnrc_sts.translation.phrase_based.extraction import MAX_PHRASE, Links, Occurrences
from cnrc_sts.translation.phrase_based.quantising import quantise
from cnrc_sts.translation.phrase_based.vocabulary import SHORT_IDS, shorten

MAX_TRANSLATIONS = 30
SCORES = ("phrase_forward", "phrase_backward", "lexical_forward", "lexical_backward", "rarity")

# A phrase's key is key(all but its last word) * KEY_BASE + last word, modulo 2 ** 64.
KEY_BASE = 0x9E3779B97F4A7C15

_MIN_SHARE_OF_BEST = 0.004
_REORDERING_STEP = 0.35
_ENDING = 3

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


class PhraseTable(NamedTuple):
    keys: NDArray[np.uint64]  # Of the foreign phrases, sorted.
    sizes: NDArray[np.uint8]  # How many pairs each has. The next four have a row for each pair.
    scores: NDArray[np.uint8]  # SCORES, quantised.
    reordering: NDArray[np.unsignedinteger]  # A row of `orientations`.
    capitals: NDArray[np.uint8]  # Bit k: English word k is written with capitals.
    lengths: NDArray[np.uint8]
    words: NDArray[np.uint16]  # The English phrases end to end, with UNKNOWN for a word past SHORT_IDS.
    rare_positions: NDArray[np.int32]  # Where those words stand,
    rare_words: NDArray[np.int32]  # and what they are.
    orientations: NDArray[np.float16]  # Log probabilities of three orientations before and three after.


def ranges(starts: NDArray[np.integer], lengths: NDArray[np.integer]) -> Integers:
    """The ranges from each start, laid end to end."""
    lengths = lengths.astype(np.int64)
    shifts: Integers = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return shifts + np.arange(len(shifts))


def score_phrases(
    found: Occurrences,
    foreign: Text,
    english: Text,
    links: Links,
    capitals: NDArray[np.bool_],
    max_pairs: int,
) -> PhraseTable:
    """Forward scores are c(f, e) / c(f) and the lexical weight of e given f; backward, the other way.

    Rarity is -1 / c(f, e), so that tuning learns how far to trust relative frequencies of few cases.
    """
    f_keys, e_keys = _keys(foreign, *found[:2]), _keys(english, *found[2:4])
    pair_keys = f_keys * np.uint64(KEY_BASE**MAX_PHRASE % 2**64) + e_keys
    order = np.argsort(pair_keys)
    firsts = np.flatnonzero(np.append(True, np.diff(pair_keys[order]) != 0))
    counts = np.diff(firsts, append=len(order))
    pairs, f_keys, e_keys = found.take(order[firsts]), f_keys[order[firsts]], e_keys[order[firsts]]
    sources, targets = (np.unique(keys, return_inverse=True)[1] for keys in (f_keys, e_keys))
    lexical = (
        span_sums(_lexical_weights(english, foreign, links.english, links.foreign), *found[2:4]),
        span_sums(_lexical_weights(foreign, english, links.foreign, links.english), *found[:2]),
    )
    scores = np.column_stack(
        [
            *(np.log(counts / np.bincount(side, counts)[side]) for side in (sources, targets)),
            *(np.maximum.reduceat(weights[order], firsts) for weights in lexical),
            -1 / counts,
        ]
    )
    kept = _prune(sources, counts, scores, pairs, max_pairs)
    pairs, counts, lengths = pairs.take(kept), counts[kept], pairs.english_length[kept]
    found, firsts = found.take(order[ranges(firsts[kept], counts)]), np.cumsum(counts) - counts

    capital_bits = np.zeros(len(kept), np.uint8)
    for k in range(MAX_PHRASE):
        votes = np.add.reduceat(capitals.take(found.english_start + k, mode="clip"), firsts, dtype=np.int64)
        capital_bits |= ((2 * votes > counts) & (k < lengths)).astype(np.uint8) << k
    orientations, reordering = _reordering(found, firsts, _kinds(foreign, pairs))
    words = english.ids[ranges(pairs.english_start, lengths)]
    keys, sizes = np.unique(f_keys[kept], return_counts=True)
    return PhraseTable(
        keys=keys,
        sizes=sizes.astype(np.uint8),
        scores=quantise(scores[kept]),
        reordering=reordering.astype(np.min_scalar_type(len(orientations))),
        capitals=capital_bits,
        lengths=lengths.astype(np.uint8),
        words=shorten(words),
        rare_positions=np.flatnonzero(words >= SHORT_IDS).astype(np.int32),
        rare_words=words[words >= SHORT_IDS],
        orientations=orientations.astype(np.float16),
    )


def span_sums(values: NDArray[np.generic], starts: NDArray[np.int32], lengths: NDArray[np.int32]) -> Floats:
    totals = np.append(0, np.cumsum(values))
    sums: Floats = totals[starts + lengths] - totals[starts]
    return sums


def _keys(text: Text, starts: NDArray[np.int32], lengths: NDArray[np.int32]) -> NDArray[np.uint64]:
    ids = text.ids.astype(np.uint64)
    keys, from_each_token = np.zeros(len(starts), np.uint64), np.zeros(len(ids), np.uint64)
    for k in range(MAX_PHRASE):
        from_each_token = from_each_token * np.uint64(KEY_BASE) + np.roll(ids, -k)
        keys[lengths == k + 1] = from_each_token[starts[lengths == k + 1]]
    return keys


def _lexical_weights(text: Text, other: Text, tokens: Integers, partners: Integers) -> Floats:
    """For each token, log of the mean of w(token | partner) over its partners, or of w(token | no word)."""
    unlinked = np.flatnonzero(np.bincount(tokens, minlength=len(text.ids)) == 0)
    given: Integers = np.append(other.ids[partners], np.zeros(len(unlinked), np.int64))
    tokens = np.append(tokens, unlinked)
    keys: Integers = given * len(text.words) + text.ids[tokens]
    _, pair, counts = np.unique(keys, return_inverse=True, return_counts=True)
    weights: Floats = np.log(
        np.bincount(tokens, counts[pair] / np.bincount(given)[given]) / np.bincount(tokens)
    )
    return weights


def _prune(
    sources: Integers, counts: Integers, scores: Floats, pairs: Occurrences, max_pairs: int
) -> Integers:
    """The pairs to keep, by foreign phrase and best first. Single words are kept however rare."""
    lexical = scores[:, 2] / pairs.english_length + scores[:, 3] / pairs.foreign_length
    worth = np.log(counts) + 0.15 * lexical - 0.2 * pairs.foreign_length + 0.1 * scores[:, :2].sum(axis=1)
    worth[counts == 1] -= 0.5
    worth[pairs.foreign_length == 1] += 2.5
    floor = np.partition(worth, -max_pairs)[-max_pairs] if len(worth) > max_pairs else -np.inf
    rows = np.flatnonzero((worth >= floor) | (pairs.foreign_length == 1))
    rows = rows[np.lexsort((-(scores[rows, 0] + 0.2 * scores[rows, 1:4].sum(axis=1)), sources[rows]))]
    best = np.searchsorted(sources[rows], sources[rows])
    ranks = np.arange(len(rows)) - best
    likely = counts[rows] >= _MIN_SHARE_OF_BEST * counts[rows[best]]
    kept: Integers = rows[(ranks == 0) | ((ranks < MAX_TRANSLATIONS) & likely & (worth[rows] >= floor))]
    return kept


def _kinds(foreign: Text, pairs: Occurrences) -> Integers:
    """Phrases of a kind end in the same letters, which stand in for a part of speech."""
    endings = np.unique([word[-_ENDING:] for word in foreign.words], return_inverse=True)[1]
    last_words = foreign.ids[pairs.foreign_start + pairs.foreign_length - 1]
    kinds: Integers = 4 * endings[last_words] + 2 * (pairs.foreign_length > 1) + (pairs.english_length > 1)
    return kinds


def _reordering(found: Occurrences, firsts: Integers, kinds: Integers) -> tuple[Floats, Integers]:
    """p(o | pair) = (c(o, pair) + 2 p(o | kind)) / (c(pair) + 2), as distinct rows and each pair's row."""
    columns = []
    for side in (found.before, found.after):
        seen = [np.add.reduceat(side == orientation, firsts, dtype=np.int64) for orientation in range(3)]
        totals = np.sum(seen, axis=0)
        for counts in seen:
            overall = (counts.sum() + 1) / (totals.sum() + 3)
            of_kind = np.bincount(kinds, counts / (totals + 1)), np.bincount(kinds, totals / (totals + 1))
            prior = (of_kind[0] + 2 * overall) / (of_kind[1] + 2)
            columns.append(np.log((counts + 2 * prior[kinds]) / (totals + 2)))
    steps = np.rint(np.maximum(np.column_stack(columns), -6) / -_REORDERING_STEP).astype(np.int64)
    _, examples, codes = np.unique(steps @ 32 ** np.arange(6), return_index=True, return_inverse=True)
    return steps[examples] * -_REORDERING_STEP, codes
