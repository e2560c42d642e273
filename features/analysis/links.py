"""Which words of a pair answer to each other, by the lexicon and their spelling."""

# ruff: noqa: SIM905

import re
from array import array
from collections import defaultdict
from functools import lru_cache, partial
from operator import itemgetter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.text import Language, is_word, unaccent
from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.networks.encoder import Floats

if TYPE_CHECKING:
    from cnrc_sts.translation.lexicon import Lexicon

OTHER: dict[Language, Language] = {"es": "en", "en": "es"}

FUNCTION_WORDS: dict[Language, frozenset[str]] = {
    "es": frozenset(
        """el la los las lo un una unos unas al del de a en con por para sobre entre desde hasta hacia tras
        ante según y e o u ni pero sino que qué como cómo si sí porque pues cual cuales quien quienes cuyo
        cuya se le les me te nos os yo tú él ella ello ellos ellas usted ustedes nosotros nosotras vosotros
        mí ti mi mis tu tus su sus nuestro nuestra nuestros nuestras este esta esto estos estas ese esa eso
        esos esas aquel aquella aquellos éste ésta es son era eran fue fueron ser sido siendo sea sean será
        serán sería soy eres somos está están estaba estaban estar estoy estás estamos estuvo ha han he has
        hemos había habían haber hay haya hubo habrá habría hubiera va van voy vas vamos no ya muy más tan
        también así""".split()
    ),
    "en": frozenset(
        """the a an of to in on at by for with from about into onto over up out off as than and or but nor
        if that which who whom whose what i you he she it we they me him her us them my your his its our
        their this these those there is are was were be been being am has have had having do does did will
        would shall should can could may might must 's 're 've 'll 'd 'm n't not no ca wo so very more
        also too just going get got""".split()
    ),
}

# Vectors put a word and its translation well short of 1. A link closes this much of the gap.
_TRUST = 0.6
_FUNCTION_WORD = 0.1  # What one counts, beside a content word of the same idf.
_TRANSLATIONS = 10
_BLOCK = 256  # Source words compared at a time, to bound the memory of a long text.

_ENDINGS: dict[Language, re.Pattern[str]] = {
    "es": re.compile(
        r"(?<=...)(?:a?mente|[ai]d[oa]s?|ando|iendo|aron|ieron|aban?|ian?|[aei]r(?:an?|ian?|se|l[oae]s?|e)?"
        r"|[aei]mos|io|[ae]n|[aeo]s?|s)$"
    ),
    "en": re.compile(r"(?<=...)(?:ie[sd]|ing|e[sd]?|ly|y|(?<!s)s)$"),
}
_DOUBLED = re.compile(r"(\D)\1")
_SOUNDS = [("ph", "f"), ("th", "t"), ("qu", "c"), ("k", "c"), ("y", "i"), ("z", "c"), ("h", "")]


@lru_cache(maxsize=200_000)
def stem(word: str, language: Language) -> str:
    bare = _ENDINGS[language].sub("", unaccent(word))
    return bare[:-1] if len(bare) > 3 and bare[-1] == bare[-2] else bare


@lru_cache(maxsize=200_000)
def _cognate_key(word: str) -> str:
    """The first five letters, in a spelling that Spanish and English share."""
    word = unaccent(word)
    if word.startswith(("esc", "esp", "est")):
        word = word[1:]
    for spelling, sound in _SOUNDS:
        word = word.replace(spelling, sound)
    return "~" + _DOUBLED.sub(itemgetter(1), word)[:5]


def _likely(lexicon: "Lexicon", word: str, language: Language) -> list[str]:
    found = (lexicon.to_english if language == "es" else lexicon.from_english)(word, _TRANSLATIONS)
    return [other for other, probability in found if probability >= 0.02]


@lru_cache(maxsize=200_000)
def _translations(lexicon: "Lexicon", word: str, language: Language) -> frozenset[str]:
    """The stems of a word's translations."""
    return frozenset(stem(other, OTHER[language]) for other in _likely(lexicon, word, language))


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
    if not is_word(side.forms[0]):  # A text of symbols alone.
        return np.zeros(len(side.forms), bool)
    return ~np.array(list(map(FUNCTION_WORDS[side.language].__contains__, side.forms)))


def content_weights(side: Sentence) -> Floats:
    weights: Floats = side.weights * (is_content(side) + _FUNCTION_WORD)
    return weights


@lru_cache(maxsize=200_000)
def _codes(lexicon: "Lexicon", language: Language, other: Language, word: str) -> bytes:
    """Hashes of a word's stem, its cognate key and its `keys`, so that numpy can compare whole sentences."""
    wanted = list(map(hash, keys(lexicon, word, language, other)))
    padding = [-1] * (_TRANSLATIONS - len(wanted))  # No hash is -1.
    return array("q", [hash(stem(word, language)), hash(_cognate_key(word)), *wanted, *padding]).tobytes()


@once
def lexical_links(pair: Pair) -> NDArray[np.bool_]:
    """Source words by target words: true for translations and cognates."""

    def codes(side: Sentence, other: Sentence) -> NDArray[np.int64]:
        of_word = partial(_codes, pair.resources.lexicon, side.language, other.language)
        return np.frombuffer(b"".join(map(of_word, side.forms)), np.int64).reshape(len(side.forms), -1).T

    source, target = codes(pair.source, pair.target), codes(pair.target, pair.source)
    linked: NDArray[np.bool_] = source[1, :, None] == target[1]
    linked &= is_content(pair.source)[:, None]
    for start in range(0, len(linked), _BLOCK):
        rows = slice(start, start + _BLOCK)
        linked[rows] |= (
            (source[2:, rows, None] == target[0]) | (source[0, rows, None] == target[2:, None])
        ).any(axis=0)
    return linked


@lru_cache(maxsize=100_000)
def _pivots(lexicon: "Lexicon", word: str, language: Language) -> frozenset[str]:
    """The stems of a word's translations that are content words."""
    other = OTHER[language]
    return frozenset(
        stem(each, other) for each in _likely(lexicon, word, language) if each not in FUNCTION_WORDS[other]
    )


@once
def paraphrase_links(pair: Pair) -> NDArray[np.bool_]:
    """The lexical links and, within one language, synonyms: words that share a translation."""
    language, lexicon = pair.source.language, pair.resources.lexicon
    if language != pair.target.language:
        return lexical_links(pair)
    linked, places = lexical_links(pair).copy(), defaultdict(list)
    for index, form in enumerate(pair.target.forms):
        for pivot in _pivots(lexicon, form, language):
            places[pivot].append(index)
    for index, form in enumerate(pair.source.forms):
        for pivot in _pivots(lexicon, form, language) & places.keys():
            linked[index, places[pivot]] = True
    return linked


def with_links(similarity: Floats, pair: Pair) -> Floats:
    """s + 0.6 (1 - s) for linked words, and s for the rest."""
    return np.where(paraphrase_links(pair), similarity + _TRUST * (1 - similarity), similarity)
