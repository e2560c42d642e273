"""Cleaning text."""

import re
import unicodedata
from functools import lru_cache

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_SINGLE_QUOTE = re.compile("[‘’‚´`]")
_DOUBLE_QUOTE = re.compile("[“”„«»]")


def clean(text: str) -> str:
    """The text with composed accents, plain quotes, single spaces and nothing invisible."""
    if not text.isprintable() or not text.isascii():
        text = unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", text)))
    return " ".join(_DOUBLE_QUOTE.sub('"', _SINGLE_QUOTE.sub("'", text)).split())


@lru_cache(maxsize=100_000)
def unaccent(word: str) -> str:
    """The word without its combining marks."""
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def sentence_key(text: str) -> str:
    """What two sentences share when they differ only in case, spacing and punctuation."""
    return "".join(filter(str.isalnum, clean(text).casefold()))
