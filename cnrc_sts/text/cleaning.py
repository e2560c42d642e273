"""Cleaning text."""

import re
import unicodedata

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_SINGLE_QUOTE = re.compile("[‘’‚´`]")
_DOUBLE_QUOTE = re.compile("[“”„«»]")
_QUOTE = re.compile("[‘’‚´`“”„«»]")


def clean(text: str) -> str:
    """The text with composed accents, plain quotes, single spaces and nothing invisible."""
    if not text.isprintable():
        text = " ".join(_CONTROL.sub(" ", _INVISIBLE.sub("", text)).split())
    text = unicodedata.normalize("NFC", text)
    if _QUOTE.search(text):
        text = _DOUBLE_QUOTE.sub('"', _SINGLE_QUOTE.sub("'", text))
    return (
        " ".join(text.split()) if "  " in text else text.strip()
    )  # The only space that prints is the plain one.


class _Unaccented(dict[int, str]):
    """A table for `str.translate`, filled as characters are met."""

    def __missing__(self, code: int) -> str:
        plain = "".join(c for c in unicodedata.normalize("NFD", chr(code)) if not unicodedata.combining(c))
        if code <= 0xFFFF:
            self[code] = plain
        return plain


_UNACCENTED = _Unaccented()


def unaccent(word: str) -> str:
    """The word without its combining marks."""
    return word if word.isascii() else word.translate(_UNACCENTED)


def sentence_key(text: str) -> str:
    """What two sentences share when they differ only in case, spacing and punctuation."""
    return "".join(filter(str.isalnum, clean(text).casefold()))
