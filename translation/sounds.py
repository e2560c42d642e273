"""The consonants of a word, by which a name or a loan in Cyrillic or katakana finds its English."""

import re
import unicodedata
from functools import cache
from operator import itemgetter

from cnrc_sts.text.cleaning import unaccent

_CYRILLIC = str.maketrans(
    dict(zip("абвгдеёзийклмнопрстуфхыэ", "abvgdeeziiklmnoprstufhie", strict=True))
    | {"ж": "j", "ц": "s", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia", "ь": "", "ъ": ""}
)
# Spellings, and the one letter that stands for all that another script may write alike.
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("ph", "f"),
        ("x", "ks"),
        ("ch(?=[lnr])", "k"),
        ("t?ch|sc?h|th|ts|c(?=[eiy])|t(?=i[ao])|z", "s"),
        ("[cq]", "k"),
        ("d?j|dg", "g"),
        ("v", "b"),
        ("(?<=[aeiou])r(?![aeiouy])|gh", ""),  # Japanese leaves them out, as speech does.
        ("l", "r"),
        ("m(?=[bp])", "n"),
        ("^[aeiouyw]+", "A"),
        ("[aeiouywh]", ""),
    )
]
_DOUBLED = re.compile(r"(.)\1+")
_READ = 5  # Sounds. Endings differ.


@cache
def _katakana() -> dict[int, str]:
    """Unicode's names give the syllables: KATAKANA LETTER SMALL YA."""
    syllables = {code: unicodedata.name(chr(code)).split()[-1].lower() for code in range(0x30A1, 0x30F7)}
    spoken = {"チ": "chi", "ツ": "tsu", "ジ": "ji", "フ": "fu", "ッ": "", "ー": ""}
    return syllables | str.maketrans(spoken)


def romanised(word: str) -> str:
    """A lower-case word with Latin letters for Russian ones and for katakana."""
    return unaccent(word.translate(_CYRILLIC).translate(_katakana()))


def consonants(word: str) -> str | None:
    """The first few, in broad classes. None for a word that cannot be romanised."""
    word = romanised(word)
    if not (word.isascii() and word.isalpha()):
        return None
    for spelling, sound in _SOUNDS:
        word = spelling.sub(sound, word)
    return _DOUBLED.sub(itemgetter(1), word)[:_READ]
