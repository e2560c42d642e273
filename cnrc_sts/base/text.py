"""Cleaning and tokenising, shared by the features, the lexicon and the translator.

The tokeniser is one pattern because it sits on the hot path of models that must not import spaCy.
Learned resources are keyed by its tokens: changing it means rebuilding them.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

Language = Literal["es", "en"]

MAX_CHARACTERS = 20_000

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_SINGLE_QUOTE = re.compile("[‘’‚´`]")
_DOUBLE_QUOTE = re.compile("[“”„«»]")
_TOKEN = re.compile(
    r"""
      [^\W\d_]++(?=[ ,])                    # A plain word, first only because it is the commonest.
    | \d+(?:[.,:]\d+)+                      # 1.250,5 and 10:30
    | (?:[^\W\d_]\.){2,}                    # U.S.
    | \w+?(?=n't\b) | n't\b                 # did n't
    | (?<=\w)'(?:s|re|ve|ll|d|m)\b          # she 's
    | \w+
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Token(NamedTuple):
    text: str
    start: int
    end: int


def clean(text: str) -> str:
    """Composed accents, plain quotes, single spaces, nothing invisible."""
    if not text.isprintable() or not text.isascii():
        text = unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", text)))
    return " ".join(_DOUBLE_QUOTE.sub('"', _SINGLE_QUOTE.sub("'", text)).split())


def length_problem(*texts: str) -> str | None:
    longest = max(map(len, texts))
    if (
        longest > MAX_CHARACTERS
        and max(len(unicodedata.normalize("NFC", text)) for text in texts) > MAX_CHARACTERS
    ):
        return f"a text has {longest:,} characters and the limit is {MAX_CHARACTERS:,}: split it"
    return None


def tokenize(text: str) -> list[Token]:
    """Words, numbers and punctuation marks of a cleaned text, with their offsets."""
    make = tuple.__new__  # Twice as fast as calling Token.
    return [make(Token, (match[0], match.start(), match.end())) for match in _TOKEN.finditer(text)]


def lower_tokens(text: str) -> list[str]:
    """The lowercased tokens of a raw text."""
    return [token.lower() for token in _TOKEN.findall(clean(text))]


def is_word(token: str) -> bool:
    """True for words and numbers, false for punctuation."""
    return token[0].isalnum() or token[-1].isalnum()


@lru_cache(maxsize=100_000)
def unaccent(word: str) -> str:
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def sentence_key(text: str) -> str:
    """What two sentences share when they differ only in case, spacing and punctuation."""
    return "".join(filter(str.isalnum, clean(text).casefold()))
