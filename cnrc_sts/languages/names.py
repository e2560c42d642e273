"""Which words are names, and what a name is in English."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from cnrc_sts.base.storage import SHIPPED, reading
from cnrc_sts.languages.codes import ENGLISH, Language
from cnrc_sts.languages.tokens import lower_tokens, word_set
from cnrc_sts.languages.word_weights import counted_languages, rarity
from cnrc_sts.text.cleaning import unaccent

# A name keeps its own language's small words and titles wherever it is quoted.
JOINERS = word_set("de del la las los of the for para - . &")
IN_NAMES = word_set("de del la las los y of the and van von da 's")
TITLES = word_set("mr mrs ms miss dr sr sra srta dra don doña sir st san santa prof")


@dataclass(frozen=True)
class Names:
    """For a language in which a capital letter marks a name."""

    exonyms: str = ""  # Entries of `own:english`, in plain lower case.
    capitalises_peoples: bool = False  # French, but francés.


@cache
def exonyms(language: Language, names: Names, into_english: bool) -> dict[str, set[str]]:
    """For a word of a name, the words of that name in the other language. Babel supplies the countries."""
    from babel import Locale

    pairs = {(own, english) for own, english in (pair.split(":") for pair in names.exonyms.split())}
    english_names = Locale(ENGLISH).territories
    for code, name in Locale(language).territories.items():
        own, other = (
            [unaccent(word) for word in lower_tokens(each) if word.isalpha()]
            for each in (name, english_names.get(code, ""))
        )
        if len(own) == 1 or len(other) == 1:  # Longer ones translate word by word.
            pairs |= {(word, english) for word in own for english in other}
    table: dict[str, set[str]] = {}
    for pair in pairs:
        word, counterpart = pair if into_english else pair[::-1]
        table.setdefault(word, set()).add(counterpart)
    return table


@cache
def _capital_shares(language: Language) -> dict[str, int]:
    """How often in 100 a word is capitalised inside a sentence. Those under 20 are left out."""
    with reading(SHIPPED, "list of names"), np.load(SHIPPED / "capitals.npz") as arrays:
        if f"{language}_words" not in arrays:
            return {}
        words = arrays[f"{language}_words"].tobytes().decode().split("\n")
        return dict(zip(words, arrays[f"{language}_percent"].tolist(), strict=True))


def name_share(word: str, language: Language) -> int:
    """The chance in 100 that a capitalised word is a name by nature, whatever its place in the sentence."""
    if share := _capital_shares(language).get(word):
        return share
    if rarity(word, language) < -3:
        return 0
    others = [other for other in counted_languages() if other != language]
    if share := max(_capital_shares(other).get(word, 0) for other in others):
        return share
    is_unknown = rarity(word, language) == 0 and all(rarity(word, other) > -5 for other in others)
    return 60 if is_unknown else 0
