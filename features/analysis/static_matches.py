"""How well each word of a pair finds a match by static vectors and the lexicon.

`static_matches` defines it for one pair. That takes a hundred small calls of numpy, so `match_together` gives
the same values for many pairs with few.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.word_cache import for_each_word
from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.features.analysis.links import (
    FUNCTION_WORD,
    KEYS,
    NO_KEY,
    TRUST,
    content_weights,
    paraphrase_links,
    with_links,
    word_codes,
)
from cnrc_sts.features.analysis.mapping import CANDIDATES, candidates, mapped, mapped_similarity
from cnrc_sts.features.analysis.matching import CONTENT_WORD, BestMatches, best_matches
from cnrc_sts.languages.codes import ENGLISH, Language
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.translation.further_lexicons import FurtherLexicon
from cnrc_sts.translation.lexicon import Lexicon

if TYPE_CHECKING:
    from cnrc_sts.networks.static_vectors import StaticVectors

Indices = NDArray[np.intp]

# Words a side, and pairs at a time. They bound the links of texts that repeat one word.
_MOST_WORDS, _TOGETHER = 120, 128
_NO_CANDIDATE = -2
_FIELDS = struct.Struct(f"{CANDIDATES}i3f")
_WORD = np.dtype(
    [
        *(("stem", "i8"), ("cognate", "i8"), ("keys", "i8", KEYS)),
        *(("rows", "i4", CANDIDATES), ("weight", "f4"), ("is_content", "f4"), ("reliability", "f4")),
    ]
)


def _reliability(lexicon: Lexicon | None, language: Language, word: str) -> float:
    return lexicon.reliability(word) if language != ENGLISH and isinstance(lexicon, FurtherLexicon) else 1.0


def _importance(side: Sentence, lexicon: Lexicon | None) -> Floats:
    rows, starts = mapped(side)
    reliabilities = np.array([_reliability(lexicon, side.language, form) for form in side.forms], np.float32)
    return content_weights(side) * side.resources.vectors.salience_at(rows.take(starts)) * reliabilities


@once
def static_matches(pair: Pair) -> BestMatches:
    weights = (_importance(side, pair.lexicon) for _, side in pair.sides)
    return best_matches(with_links(mapped_similarity(pair), pair), *weights)


@once
def linked_content(pair: Pair) -> float:
    """The summed idf of a side's linked content words; the lower of the two."""
    linked = paraphrase_links(pair)
    return min(float(side.weights @ (linked.any(axis) & side.is_content)) for axis, side in pair.sides)


def match_together(pairs: Sequence[Pair]) -> None:
    """Work out `static_matches` and `linked_content` for the short pairs that have one English side."""
    by_language = defaultdict(list)
    for pair in pairs:
        source, target = pair.source, pair.target
        is_usual = source.language != ENGLISH and target.language == ENGLISH
        if (
            is_usual
            and static_matches not in pair.memo
            and max(len(source.forms), len(target.forms)) <= _MOST_WORDS
        ):
            by_language[source.language].append(pair)
    for own in by_language.values():
        for start in range(0, len(own), _TOGETHER):
            _match(own[start : start + _TOGETHER])


@for_each_word
def _record(
    vectors: "StaticVectors", lexicon: Lexicon, language: Language, other: Language, word: str
) -> bytes:
    """All that is needed of a word, as a `_WORD`."""
    rows = list(map(vectors.row_of, (word,) if language == ENGLISH else candidates(lexicon, word)))
    rows += [_NO_CANDIDATE] * (CANDIDATES - len(rows))
    pack = pack_of(language)
    facts = pack.weights(word), pack.is_content_word(word), _reliability(lexicon, language, word)
    return word_codes(lexicon, language, other, word) + _FIELDS.pack(*rows, *facts)


class _Sides:
    """The words of one side of some pairs, end to end."""

    def __init__(self, sides: list[Sentence], other: Language, lexicon: Lexicon) -> None:
        self._vectors, language = sides[0].resources.vectors, sides[0].language
        forms = list(chain.from_iterable(side.forms for side in sides))
        records = map(_record(self._vectors, lexicon, language, other), forms)
        self.words: NDArray[Any] = np.frombuffer(b"".join(records), _WORD)
        self.lengths = np.array([len(side.forms) for side in sides])
        self.starts = _starts(self.lengths)  # Of each pair's words.
        self.pair = np.repeat(np.arange(len(sides)), self.lengths)

        word, rank = (self.words["rows"] != _NO_CANDIDATE).nonzero()
        self.rows = self.words["rows"][word, rank].astype(np.intp)  # Of the candidates, in the vectors.
        self.counts = np.bincount(word)
        self.firsts = _starts(self.counts)  # Of each word's candidates.
        self.bounds = np.append(self.firsts[self.starts], len(self.rows))  # Of each pair's candidates.
        self._unlisted: dict[int, list[tuple[int, str]]] = defaultdict(list)
        for place in (self.rows < 0).nonzero()[0].tolist():
            form, pair = forms[word[place]], int(self.pair[word[place]])
            english = form if language == ENGLISH else candidates(lexicon, form)[rank[place]]
            self._unlisted[pair].append((place - self.bounds[pair], english))

    def vectors(self) -> Iterator[Floats]:
        """Of each pair's candidates."""
        for pair, (start, end) in enumerate(pairwise(self.bounds.tolist())):
            yield self._vectors.at(self.rows[start:end], self._unlisted.get(pair, ()))

    def keys(self) -> tuple[Indices, NDArray[np.int64]]:
        """The word that has each key, and the key."""
        word, rank = (self.words["keys"] != NO_KEY).nonzero()
        return word, self.words["keys"][word, rank]

    def matches(self, best: Floats) -> tuple[list[float], list[float]]:
        """What `best_matches` gives for this side of each pair."""
        words = self.words
        weights = words["weight"] * (words["is_content"].astype(float) + FUNCTION_WORD)
        weights = weights * self._vectors.salience_at(self.rows[self.firsts]) * words["reliability"]
        losses = weights * (1 - best)
        coverage = 1 - np.add.reduceat(losses, self.starts) / np.add.reduceat(weights, self.starts)
        return coverage.tolist(), (np.maximum.reduceat(losses, self.starts) / CONTENT_WORD).tolist()

    def content(self, linked: Indices) -> list[float]:
        """The summed idf of each pair's linked content words."""
        weights, counts = self.words["weight"].copy(), np.zeros(len(self.words), np.float32)
        counts[linked] = self.words["is_content"][linked]
        bounds = pairwise([*self.starts.tolist(), len(weights)])
        return [float(weights[start:end].dot(counts[start:end])) for start, end in bounds]


def _starts(lengths: Indices) -> Indices:
    return np.cumsum(lengths) - lengths


def _ranges(starts: Indices, lengths: Indices) -> Indices:
    """The numbers of each range, end to end."""
    return np.repeat(starts - _starts(lengths), lengths) + np.arange(lengths.sum())


def _joined(
    own: _Sides, words: Indices, codes: Indices, other: _Sides, field: str
) -> tuple[Indices, Indices]:
    """Each of these words, with each word opposite it whose field has its code."""
    theirs = other.words[field] + other.pair  # Hashes are far apart, so the sum tells the pairs apart too.
    order = theirs.argsort()
    distinct, firsts, counts = np.unique(theirs[order], return_index=True, return_counts=True)
    wanted = codes + own.pair[words]
    places = distinct.searchsorted(wanted).clip(max=len(distinct) - 1)
    is_found = distinct[places] == wanted
    places = places[is_found]
    return np.repeat(words[is_found], counts[places]), order[_ranges(firsts[places], counts[places])]


def _links(source: _Sides, target: _Sides) -> tuple[Indices, Indices]:
    """The source word and the target word of each of the `lexical_links`. Some come twice."""
    content = source.words["is_content"].nonzero()[0]
    cognates = _joined(source, content, source.words["cognate"][content], target, "cognate")
    forward = _joined(source, *source.keys(), target, "stem")
    backward = _joined(target, *target.keys(), source, "stem")
    i, j = map(np.concatenate, zip(cognates, forward, backward[::-1], strict=True))
    return i, j


def _match(pairs: list[Pair]) -> None:
    language = pairs[0].source.language
    lexicon = pairs[0].resources.lexicon_of(language)
    source = _Sides([pair.source for pair in pairs], ENGLISH, lexicon)
    target = _Sides([pair.target for pair in pairs], language, lexicon)
    products = [own @ other.T for own, other in zip(source.vectors(), target.vectors(), strict=True)]
    cosines = np.concatenate(products, axis=None)  # A row for each candidate, of its pair's width.
    row_starts = _starts(np.repeat(target.lengths, np.diff(source.bounds)))
    source_best = np.maximum.reduceat(cosines, row_starts[source.firsts]).clip(0, 1)
    target_best = np.concatenate(list(map(np.maximum.reduce, products))).clip(0, 1)

    i, j = _links(source, target)
    if len(i):
        counts, columns = source.counts[i], j - target.starts[target.pair[j]]
        cells = row_starts[_ranges(source.firsts[i], counts)] + np.repeat(columns, counts)
        similarity = np.maximum.reduceat(cosines[cells], _starts(counts)).clip(0, 1)
        raised = (1 - similarity) * TRUST + similarity
        np.maximum.at(source_best, i, raised)
        np.maximum.at(target_best, j, raised)

    coverage, sharpest = (
        zip(*each, strict=True)
        for each in zip(source.matches(source_best), target.matches(target_best), strict=True)
    )
    content = map(min, source.content(i), target.content(j))
    for pair, matches, own in zip(pairs, map(BestMatches, coverage, sharpest), content, strict=True):
        pair.memo[static_matches], pair.memo[linked_content] = matches, own
