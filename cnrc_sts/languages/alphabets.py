"""The letters of a language: those of the words that CLDR has for it."""

import unicodedata
from collections import Counter
from functools import cache
from string import ascii_lowercase

from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.locales import locales_of, texts_in

_PARTS = ("languages", "scripts", "months", "days", "date_fields", "unit_patterns", "unit_display_names")
_ALPHABETIC = (
    "LATIN",
    "CYRILLIC",
    "ARABIC",
)  # The scripts that many languages share, each with its own letters.
_FEWEST_WORDS = 750  # With fewer, CLDR may lack some of a language's letters.
_OWN = 3  # Words. A letter in fewer may be that of a foreign name, such as Bokmål.


def foreign_letters(word: str, language: Language) -> set[str]:
    """The letters of a lower-case word that are of a language's script, but not of its alphabet."""
    letters, scripts = _alphabet(language)
    return {each for each in set(word) - letters if each.isalpha() and _script(each) in scripts}


def has_letters(letters: set[str], language: Language) -> bool:
    """Whether a language's alphabet has all of these."""
    return letters <= _alphabet(language)[0]


@cache
def _alphabet(language: Language) -> tuple[frozenset[str], frozenset[str]]:
    texts = (
        text for locale in locales_of(language) for part in _PARTS for text in texts_in(locale._data[part])
    )
    words = {word for text in texts for word in text.lower().split()}
    counts = Counter(letter for word in words for letter in set(word) if letter.isalpha())
    letters = frozenset(letter for letter, count in counts.items() if count >= _OWN).union(ascii_lowercase)
    main = {_script(letter) for letter, _ in counts.most_common(5)}
    return letters, frozenset(main.intersection(_ALPHABETIC) if len(words) >= _FEWEST_WORDS else ())


@cache
def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
