"""What is known of a language. One that has no folder of its own gets the generic pack."""

import importlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.util import find_spec
from typing import NamedTuple

from cnrc_sts.base.word_cache import for_each_word
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.grammar import Grammar
from cnrc_sts.languages.names import Names
from cnrc_sts.languages.negation import Negations
from cnrc_sts.languages.numbers.generic import generic_number_words
from cnrc_sts.languages.numbers.number import Number
from cnrc_sts.languages.numbers.reader import find_numbers
from cnrc_sts.languages.numbers.words import NumberWords
from cnrc_sts.languages.tokens import Token, is_word
from cnrc_sts.languages.word_weights import WordWeights, word_weights
from cnrc_sts.text.cleaning import unaccent

_GENERIC_FUNCTION_WORD = 6.5  # A weight. With no list, the words below it are taken for function words.
_GENERIC_STEM = 6  # Letters.


class Neighbours(NamedTuple):
    """Signs that a text is in a language much like this one."""

    words: frozenset[str]
    spellings: re.Pattern[str]


@dataclass(frozen=True, eq=False)
class LanguagePack:
    """Each part but `code` may be left out. What needs a missing part does without it, or stays quiet."""

    code: Language
    function_words: frozenset[str] | None = None
    ending: re.Pattern[str] | None = None  # What is cut from an unaccented word to leave its stem.
    relative_length: float | None = None  # The characters of a translation, for each of the English.
    number_words: NumberWords | None = None
    negations: Negations | None = None
    names: Names | None = None
    grammar: Grammar | None = None
    neighbours: Neighbours | None = None
    # For `build translator`: words of this language, then English ones, with those that must answer to them.
    phrase_needs: Sequence[Mapping[str, str]] = ()

    @cached_property
    def weights(self) -> WordWeights:
        return word_weights(self.code)

    @cached_property
    def number_vocabulary(self) -> NumberWords:
        return self.number_words or generic_number_words(self.code)

    def find_numbers(self, text: str, tokens: Sequence[Token]) -> list[Number]:
        return find_numbers(text, tokens, self.number_vocabulary)

    def is_function_word(self, word: str) -> bool:
        if self.function_words is None:
            return not word[0].isdigit() and self.weights(word) < _GENERIC_FUNCTION_WORD
        return word in self.function_words

    def is_content_word(self, token: str) -> bool:
        return is_word(token) and not self.is_function_word(token)


@cache
def pack_of(language: Language) -> LanguagePack:
    """The `PACK` of the folder that has the language's code for its name, or else the generic one."""
    module = f"{__package__}.{language}"
    has_folder = len(language) == 2 and find_spec(module)
    pack: LanguagePack = importlib.import_module(module).PACK if has_folder else LanguagePack(language)
    return pack


def stem(word: str, language: Language) -> str:
    return stemmer(language)(word)


@for_each_word
def stemmer(language: Language, word: str) -> str:
    ending = pack_of(language).ending
    if ending is None:
        return unaccent(word)[:_GENERIC_STEM] if word.isalpha() else word
    bare = ending.sub("", unaccent(word))
    return bare[:-1] if len(bare) > 3 and bare[-1] == bare[-2] else bare
