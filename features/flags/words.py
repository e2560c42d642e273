"""What kind of word each word is: a name, a function word, or one that belongs to a language."""

# ruff: noqa: SIM905

import re
from functools import cache

import numpy as np

from cnrc_sts.features.word_weights import shipped_word_weights
from cnrc_sts.storage import SHIPPED, reading
from cnrc_sts.text import Language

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

# Addresses, file names and codes, which no translation changes.
CODE = re.compile(r"(?<!\S)(?=\S*(?:[\d_@=\\{<%$#]|\w[./(]\w|://))\S+")


@cache
def capital_shares(language: Language) -> dict[str, int]:
    """How often in 100 a word is capitalised inside a sentence. Those under 20 are left out."""
    with reading(SHIPPED, "list of names"), np.load(SHIPPED / "capitals.npz") as arrays:
        words = arrays[f"{language}_words"].tobytes().decode().split("\n")
        return dict(zip(words, arrays[f"{language}_percent"].tolist(), strict=True))


def rarity(word: str, language: Language) -> float:
    """How many bits short of an unseen word's idf: 0 for an unseen word, about -17 for the commonest."""
    weights = shipped_word_weights(language)
    return weights(word) - _unseen(language)


@cache
def _unseen(language: Language) -> float:
    return shipped_word_weights(language)("")


def name_share(word: str, language: Language) -> int:
    """The chance in 100 that a capitalised word is a name by nature, whatever its place in the sentence."""
    if share := capital_shares(language).get(word):
        return share
    if rarity(word, language) < -3:
        return 0
    unknown = rarity(word, language) == 0 and rarity(word, OTHER[language]) > -5
    return capital_shares(OTHER[language]).get(word, 60 if unknown else 0)
