"""Which words of a pair answer to each other, by the lexicon, their spelling and the encoder."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.features.encoder import Floats
from cnrc_sts.features.flags.words import FUNCTION_WORDS, OTHER
from cnrc_sts.text import Language, is_word, unaccent

if TYPE_CHECKING:
    from cnrc_sts.translation.lexicon import Lexicon

_Cell = TypeVar("_Cell", bound=np.generic)

_LEXICAL_BONUS = 0.3

_ENDINGS: dict[Language, re.Pattern[str]] = {
    "es": re.compile(
        r"(?<=...)(?:a?mente|[ai]d[oa]s?|ando|iendo|aron|ieron|aban?|ian?|[aei]r(?:an?|ian?|se|l[oae]s?|e)?"
        r"|[aei]mos|io|[ae]n|[aeo]s?|s)$"
    ),
    "en": re.compile(r"(?<=...)(?:ie[sd]|ing|e[sd]?|ly|y|(?<!s)s)$"),
}
_SOUNDS = [("ph", "f"), ("th", "t"), ("qu", "c"), ("k", "c"), ("y", "i"), ("z", "c"), ("h", "")]


@lru_cache(maxsize=200_000)
def stem(word: str, language: Language) -> str:
    return re.sub(r"(?<=..)(.)\1$", r"\1", _ENDINGS[language].sub("", unaccent(word)))


@lru_cache(maxsize=200_000)
def _cognate_key(word: str) -> str:
    """The first five letters, in a spelling that Spanish and English share."""
    word = re.sub(r"^es(?=[cpt])", "s", unaccent(word))
    for spelling, sound in _SOUNDS:
        word = word.replace(spelling, sound)
    return "~" + re.sub(r"(\D)\1", r"\1", word)[:5]


@lru_cache(maxsize=200_000)
def _translations(lexicon: "Lexicon", word: str, language: Language) -> frozenset[str]:
    """The stems of a word's translations that are not too unlikely."""
    found = (lexicon.to_english if language == "es" else lexicon.from_english)(word, 10)
    return frozenset(stem(other, OTHER[language]) for other, probability in found if probability >= 0.02)


def keys(lexicon: "Lexicon", word: str, language: Language, other: Language) -> frozenset[str]:
    """The stems by which a word may appear in a text of the other language."""
    return _translations(lexicon, word, language) if language != other else frozenset([stem(word, language)])


@once
def stems(side: Sentence) -> dict[str, list[int]]:
    """Where each stem is among the words."""
    places = defaultdict(list)
    for index, form in enumerate(side.forms):
        places[stem(form, side.language)].append(index)
    return dict(places)


@once
def is_content(side: Sentence) -> NDArray[np.bool_]:
    function_words = FUNCTION_WORDS[side.language]
    return np.array([form not in function_words and is_word(form) for form in side.forms])


@once
def lexical_links(pair: Pair) -> NDArray[np.bool_]:
    """Source words by target words: true for translations and cognates."""
    lexicon = pair.resources.lexicon
    linked = np.zeros((len(pair.source.forms), len(pair.target.forms)), bool)
    for side, other, view in ((pair.source, pair.target, linked), (pair.target, pair.source, linked.T)):
        places = defaultdict(list, stems(other))
        if side is pair.source:
            for index, form in enumerate(other.forms):
                places[_cognate_key(form)].append(index)
        known: dict[str, list[int]] = {}
        for index, form in enumerate(side.forms):
            if form not in known:
                wanted = keys(lexicon, form, side.language, other.language)
                if form not in FUNCTION_WORDS[side.language]:
                    wanted |= {_cognate_key(form)}
                known[form] = [place for key in wanted if key in places for place in places[key]]
            if known[form]:
                view[index, known[form]] = True
    return linked


@once
def affinity(pair: Pair) -> Floats:
    """The cosine of two words in context, plus a bonus if they are translations or cognates."""
    scores: Floats = pair.contextual_similarity.copy()
    np.add(scores, _LEXICAL_BONUS, out=scores, where=lexical_links(pair))
    return scores


@once
def anchors(pair: Pair) -> dict[int, int]:
    """Source to target, for content words that are each other's best match and a good one."""
    scores = affinity(pair)
    forward, backward = scores.argmax(axis=1).tolist(), scores.argmax(axis=0).tolist()
    source_content, target_content = is_content(pair.source), is_content(pair.target)
    return {
        i: j
        for i, j in enumerate(forward)
        if backward[j] == i and source_content[i] and target_content[j] and scores[i, j] > 0.55
    }


class View(NamedTuple):
    """A pair as seen from one side, whose words are the rows of each matrix."""

    pair: Pair
    side: Sentence
    other: Sentence

    @property
    def cosines(self) -> Floats:
        return self._turned(self.pair.contextual_similarity)

    @property
    def linked(self) -> NDArray[np.bool_]:
        return self._turned(lexical_links(self.pair))

    @property
    def affinity(self) -> Floats:
        return self._turned(affinity(self.pair))

    def _turned(self, matrix: NDArray[_Cell]) -> NDArray[_Cell]:
        return matrix if self.side is self.pair.source else matrix.T


def views(pair: Pair) -> tuple[View, View]:
    return View(pair, pair.source, pair.target), View(pair, pair.target, pair.source)
