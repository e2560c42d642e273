"""Dropping phrase pairs that change what a text says. BLEU hardly minds them, but similarity does."""

import zlib
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.languages.pack import pack_of
from cnrc_sts.translation.corpus import Text
from cnrc_sts.translation.phrase_based.extraction import Occurrences
from cnrc_sts.translation.phrase_based.phrase_table import span_sums
from cnrc_sts.translation.phrase_based.vocabulary import is_number

_PAIRED_MARKS = {'"': 1, "(": 8, ")": 64}
_ONE_NUMBER = 2**30


def keep_faithful(found: Occurrences, foreign: Text, english: Text, language: str) -> Occurrences:
    """The pairs whose sides, as written, agree in quotation marks, brackets and number (one at most).

    A language's pack may ask for more: for Spanish they must agree in negation and currency.
    """

    def total(side: int, value: Callable[[str], int]) -> NDArray[np.float64]:
        text = (foreign, english)[side]
        values = np.array([value(word.lower()) for word in text.words])
        return span_sums(values[text.ids], found[2 * side], found[2 * side + 1])

    def holds(side: int, words: str) -> NDArray[np.bool_]:
        return total(side, set(words.split()).__contains__) > 0

    signatures = total(0, _signature)
    kept = (signatures == total(1, _signature)) & (signatures < 2 * _ONE_NUMBER)
    for side, needs in enumerate(pack_of(language).phrase_needs):
        for words, partners in needs.items():
            kept &= ~holds(side, words) | holds(1 - side, partners)
    return found.take(kept)


def _signature(word: str) -> int:
    """Values that add up to the same for two phrases only if those have the same marks and digits."""
    if is_number(word):
        return _ONE_NUMBER + (zlib.crc32("".join(filter(str.isdecimal, word)).encode()) % 2**20 << 9)
    return _PAIRED_MARKS.get(word, 0)
