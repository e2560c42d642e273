"""The number words of a language with no rules of its own, from Babel's locales and from text2num."""

import re
import unicodedata
from functools import lru_cache

from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.numbers.words import NumberWords

_READ_BY_TEXT2NUM = ("da", "de", "fr", "it", "nl", "pt")
_HAN_MULTIPLES = {"十": 10, "百": 100, "千": 1000}

# The digits of every script, and the marks between them.
ASCII_DIGITS = {
    code: str(unicodedata.decimal(chr(code))) for code in range(0x660, 0xFF1A) if chr(code).isdecimal()
}
ASCII_DIGITS |= {ord("٫"): ".", ord("٬"): ",", ord("．"): "."}


@lru_cache(maxsize=100_000)
def plainly_written(vocabulary: NumberWords, word: str) -> str:
    """With ASCII digits, and without what some scripts join to a scale: 万人 is 万, and 5만명 is 5만."""
    word = word.translate(ASCII_DIGITS)
    rest = word.lstrip("0123456789.,")
    scales = [scale for scale in vocabulary.scales if scale > "\u0e00" and rest.startswith(scale)]
    return word.removesuffix(rest) + max(scales, key=len) if scales else word


def generic_number_words(language: Language) -> NumberWords:
    from babel import Locale, localedata

    locale = language if localedata.exists(language) else "en"
    scales = {}
    for patterns in Locale(locale).compact_decimal_formats.get("long", {}).values():
        for magnitude, pattern in patterns.items():  # 10000000 may be written "00 millions".
            if match := re.fullmatch(r"(0+)\s*([^\s\d]+)", pattern.pattern):
                scales[match[2].lower()] = float(magnitude) / 10 ** (len(match[1]) - 1)
    for word, value in [("", 1.0), *scales.items()] if "万" in scales else ():
        scales |= {multiple + word: times * value for multiple, times in _HAN_MULTIPLES.items()}
    return NumberWords(
        language,
        is_complete=False,
        has_words=language in _READ_BY_TEXT2NUM,
        locales=(locale, "en", "es"),
        scales=scales,
        vague_scales=set(scales),
    )
