"""Signs of a crawl's noise that no flag covers. They need no network, and hold in any language."""

import math
import re
from collections.abc import Sequence

from cnrc_sts.languages.codes import ENGLISH, Language
from cnrc_sts.languages.sentences import starts_sentence
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.text.preparation import Prepared

# Addresses, file names, hashes and the like.
_CODE = re.compile(r"(?<!\S)(?=[!-~]*?(?:[\d_@=\\]|://|[A-Za-z]{2}\.[A-Za-z]{2}))[!-~]+(?!\S)")
_PLAIN_WORDS = re.compile(r"(?<!\S)[^\W\d_]{3,}+ [^\W\d_]{2,}+ ")
_LEAST_LETTERS = 0.2  # Of a text's characters.
_LOST_LETTER = re.compile(r"(?<!\S)[¿¡(\"]*+(?:[^\W\d_]*+\?++)+[a-z]{1,20}+[.,;:!?)\"]*+(?!\S)")
_ESCAPED_LETTER = re.compile(r"\\u[\da-fA-F]{4}|\\x[c-eC-E][\da-fA-F]\\x[89abAB]|%[C-E][\dA-F]%[89AB][\dA-F]")

# How many Latin letters a character of each script is worth.
_DENSE_SCRIPTS = (
    (re.compile("[\u3400-\u9fff]"), 3.9),  # Han
    (re.compile("[\u3040-\u30ff]"), 1.9),  # Kana
    (re.compile("[\uac00-\ud7af]"), 2.5),  # Hangul
    (re.compile("[\u1200-\u137f]"), 1.9),  # Ethiopic
    (re.compile("[\u0590-\u06ff\u0e00-\u0eff]"), 1.25),  # Hebrew, Arabic, Thai and Lao
)
_OF_ENGLISH = 1.13  # Most languages need more letters for the same thing.
_SLACK = 30  # Letters that are added to both sides, since short texts vary more.
# The most that the lengths may differ, as the logarithm of their ratio. Chosen on development data.
_TOLERANCE, _TOLERANCE_WITH_A_SIGN = 0.35, 0.07
_GOOD_SCORE, _TOLERANCE_PER_POINT = 3.5, 0.2
_THAI_OR_LAO = re.compile("[\u0e00-\u0eff]")
_CLOSERS = " \"')]）」』"
_STOPS = tuple(".?!:;؟।۔։።。！？")


def is_no_text(side: Prepared) -> bool:
    """Whether it is numbers, symbols, codes or markup, with hardly a word. A message may be placeholders."""
    if not side.text or (side.facts and side.marks):
        return False
    if side.is_markup_alone:
        return True
    if _PLAIN_WORDS.search(side.text):
        return False
    letters = sum(map(str.isalpha, _CODE.sub("", side.text)))
    return letters <= _LEAST_LETTERS * len(side.text)


def has_escaped_letters(texts: Sequence[str]) -> bool:
    """Whether a side has letters as a program or an address spells them, which the other does not quote."""
    first, second = (set(_ESCAPED_LETTER.findall(text)) for text in texts)
    return first != second


def has_lost_letters(side: Prepared) -> bool:
    """Whether question marks stand in a word, as an encoding leaves them for letters that it lacks."""
    return "?" in side.text and bool(_LOST_LETTER.search(side.text))


def differ_in_length(texts: tuple[str, str], languages: tuple[Language, Language], score: float) -> bool:
    """Whether one side is too long for the other, as when it is padded or the other is cut off.

    Less is enough if the shorter side breaks off at either end or has fewer sentences, and more is needed
    of a pair that scores well.
    """
    (least, shorter), (most, longer) = sorted(zip(map(_length, texts, languages), texts, strict=True))
    difference = math.log((most + _SLACK) / (least + _SLACK))
    difference -= _TOLERANCE_PER_POINT * max(score - _GOOD_SCORE, 0)
    if not _TOLERANCE_WITH_A_SIGN <= difference < _TOLERANCE:
        return difference >= _TOLERANCE
    if _THAI_OR_LAO.search(shorter):  # They mark no end of a sentence.
        return False
    lacks_an_end = _is_ended(longer) and not _is_ended(shorter)
    lacks_a_start = longer[0].isupper() and shorter[0].islower()
    return lacks_an_end or lacks_a_start or _sentences(longer) > _sentences(shorter)


def _length(text: str, language: Language) -> float:
    dense = () if text.isascii() else _DENSE_SCRIPTS
    letters = len(text) + sum((worth - 1) * len(script.findall(text)) for script, worth in dense)
    return letters * _OF_ENGLISH if language == ENGLISH else letters


def _is_ended(text: str) -> bool:
    bare = text.rstrip(_CLOSERS)
    return bare.endswith(_STOPS) and not bare.endswith("...")


def _sentences(text: str) -> int:
    tokens = tokenize(text)
    return 1 + sum(starts_sentence(tokens, at) for at in range(1, len(tokens)))
