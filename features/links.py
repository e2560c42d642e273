"""Which words of a pair answer to each other, by the lexicon and their spelling."""

# ruff: noqa: SIM905

import re
from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.text import Language, is_word, unaccent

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


def _likely(lexicon: "Lexicon", word: str, language: Language) -> list[str]:
    found = (lexicon.to_english if language == "es" else lexicon.from_english)(word, 10)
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
