"""Embedding mapping (Lo et al., section 2.1): foreign words reach the English vectors through the lexicon."""

from array import array
from bisect import bisect_right
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.word_cache import for_each_word
from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.translation.lexicon import Lexicon

if TYPE_CHECKING:
    from cnrc_sts.networks.static_vectors import StaticVectors

CANDIDATES = 5
_BLOCK = 200  # Source words at a time. All the candidates of two long texts would take gigabytes.


class Mapped(NamedTuple):
    rows: NDArray[np.intp]  # In the table of vectors: every word's English candidates, word after word.
    starts: NDArray[np.intp]  # The place of each word's first candidate.


def candidates(lexicon: Lexicon, word: str) -> tuple[str, ...]:
    return tuple([english for english, _ in lexicon.to_english(word, CANDIDATES)]) or (word,)


@for_each_word
def _likeliest(lexicon: Lexicon, word: str) -> str:
    return candidates(lexicon, word)[0]


@for_each_word
def _candidate_rows(vectors: "StaticVectors", lexicon: Lexicon, word: str) -> "array[int]":
    return array("q", map(vectors.row_of, candidates(lexicon, word)))


@once
def likeliest_english(sentence: Sentence) -> list[str]:
    if sentence.language == ENGLISH:
        return sentence.forms
    return list(map(_likeliest(sentence.resources.lexicon_of(sentence.language)), sentence.forms))


@once
def mapped(sentence: Sentence) -> Mapped:
    """A foreign word's candidates are its likeliest translations. An English word stands for itself."""
    vectors, forms = sentence.resources.vectors, sentence.forms
    if sentence.language == ENGLISH:
        return Mapped(vectors.rows_of(forms), np.arange(len(forms)))
    lexicon = sentence.resources.lexicon_of(sentence.language)
    by_word = list(map(_candidate_rows(vectors, lexicon), forms))
    starts = np.fromiter(accumulate(map(len, by_word), initial=0), np.intp, len(forms))
    return Mapped(np.frombuffer(b"".join(by_word), np.int64), starts)


def _vectors(sentence: Sentence) -> Floats:
    """Of the candidates. They are not kept: those of a batch would fill 50 MB."""
    resources, (rows, starts) = sentence.resources, mapped(sentence)

    def candidate(place: int) -> str:
        if sentence.language == ENGLISH:
            return sentence.forms[place]
        word = bisect_right(starts, place) - 1
        rank = int(place - starts[word])
        return candidates(resources.lexicon_of(sentence.language), sentence.forms[word])[rank]

    return resources.vectors.at(
        rows, [(place, candidate(place)) for place in (rows < 0).nonzero()[0].tolist()]
    )


@once
def mapped_similarity(pair: Pair) -> Floats:
    """For each source word and target word, the highest cosine between their candidates, floored at 0."""
    source, target = _vectors(pair.source), _vectors(pair.target)
    starts, target_starts = mapped(pair.source).starts, mapped(pair.target).starts
    similarity = np.empty((len(starts), len(target_starts)), source.dtype)
    for first in range(0, len(starts), _BLOCK):
        own, after = starts[first : first + _BLOCK], first + _BLOCK
        cosines = source[own[0] : starts[after] if after < len(starts) else None] @ target.T
        if pair.source.language != ENGLISH:
            cosines = np.maximum.reduceat(cosines, own - own[0] if first else own, axis=0)
        if pair.target.language != ENGLISH:
            cosines = np.maximum.reduceat(cosines, target_starts, axis=1)
        np.minimum(np.maximum(cosines, 0), 1, out=similarity[first:after])
    return similarity
