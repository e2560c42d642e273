"""What kind of word each word is: a name, a code, or one that belongs to a language."""

import re
from functools import cache

import numpy as np

from cnrc_sts.base.storage import SHIPPED, reading
from cnrc_sts.base.text import Language
from cnrc_sts.features.analysis.links import OTHER
from cnrc_sts.languages.word_weights import shipped_word_weights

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
