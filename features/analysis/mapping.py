"""Embedding mapping (Lo et al., section 2.1): foreign words reach the English vectors through the lexicon."""

from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from cnrc_sts.base.word_cache import for_each_word
from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.translation.lexicon import Lexicon

_TRANSLATIONS = 5
_BLOCK = 200  # Source words at a time. All the candidates of two long texts would take gigabytes.


class Mapped(NamedTuple):
    vectors: Floats  # Of every word's English candidates, one word after another.
    starts: list[int]  # The row of each word's first candidate.


@for_each_word
def _candidates(lexicon: Lexicon, word: str) -> tuple[str, ...]:
    return tuple(english for english, _ in lexicon.to_english(word, _TRANSLATIONS)) or (word,)


@once
def _translations(sentence: Sentence) -> list[tuple[str, ...]]:
    return list(map(_candidates(sentence.resources.lexicon), sentence.forms))


@once
def likeliest_english(sentence: Sentence) -> list[str]:
    return sentence.forms if sentence.language == ENGLISH else [each[0] for each in _translations(sentence)]


@once
def mapped(sentence: Sentence) -> Mapped:
    """A foreign word's candidates are its likeliest translations. An English word stands for itself."""
    lookup, forms = sentence.resources.vectors.lookup, sentence.forms
    if sentence.language == ENGLISH:
        return Mapped(lookup(forms), list(range(len(forms))))
    candidates = _translations(sentence)
    return Mapped(
        lookup(list(chain.from_iterable(candidates))),
        [0, *accumulate(map(len, candidates[:-1]))],
    )


@once
def mapped_similarity(pair: Pair) -> Floats:
    """For each source word and target word, the highest cosine between their candidates, floored at 0."""
    (source, starts), target = mapped(pair.source), mapped(pair.target)
    similarity = np.empty((len(starts), len(target.starts)), source.dtype)
    for first in range(0, len(starts), _BLOCK):
        own, after = starts[first : first + _BLOCK], first + _BLOCK
        cosines = source[own[0] : starts[after] if after < len(starts) else None] @ target.vectors.T
        if pair.source.language != ENGLISH:
            cosines = np.maximum.reduceat(cosines, np.subtract(own, own[0]), axis=0)
        if pair.target.language != ENGLISH:
            cosines = np.maximum.reduceat(cosines, target.starts, axis=1)
        np.minimum(np.maximum(cosines, 0), 1, out=similarity[first:after])
    return similarity
