"""Which words of a pair answer to each other, by the lexicon and their spelling."""

import re
from array import array
from collections import defaultdict
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.word_cache import for_each_word
from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.languages.codes import ENGLISH, SPANISH, Language
from cnrc_sts.languages.pack import pack_of, stem, stemmer
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.text.cleaning import unaccent

if TYPE_CHECKING:
    from cnrc_sts.translation.lexicon import Lexicon

# Vectors put a word and its translation well short of 1. A link closes this much of the gap.
TRUST = 0.6
FUNCTION_WORD = 0.1  # What one counts, beside a content word of the same idf.
KEYS = 10  # The most translations of a word that can link it.
NO_KEY = -1  # No hash is -1.
_BLOCK = 256  # Source words compared at a time, to bound the memory of a long text.

_DOUBLED = re.compile(r"(\D)\1")
_SOUNDS = [("ph", "f"), ("th", "t"), ("qu", "c"), ("k", "c"), ("y", "i"), ("z", "c"), ("h", "")]


def _cognate_key(word: str) -> str:
    """The first five letters, in a spelling that English and the Romance languages share."""
    word = unaccent(word)
    if word.startswith(("esc", "esp", "est")):
        word = word[1:]
    for spelling, sound in _SOUNDS:
        word = word.replace(spelling, sound)
    return "~" + (_DOUBLED.sub(itemgetter(1), word) if _DOUBLED.search(word) else word)[:5]


def look_up(lexicon: "Lexicon", word: str, language: Language, count: int) -> list[tuple[str, float]]:
    return (lexicon.from_english if language == ENGLISH else lexicon.to_english)(word, count)


def opposite_language(lexicon: "Lexicon", language: Language) -> Language:
    """That of a word's translations."""
    return (lexicon.language or SPANISH) if language == ENGLISH else ENGLISH


def _likely(lexicon: "Lexicon", word: str, language: Language) -> list[str]:
    return [other for other, chance in look_up(lexicon, word, language, KEYS) if chance >= 0.02]


def keys(lexicon: "Lexicon | None", word: str, language: Language, other: Language) -> frozenset[str]:
    """The stems by which a word may appear in a text of the other language."""
    if language == other:
        return frozenset([stem(word, language)])
    return frozenset(map(stemmer(other), _likely(lexicon, word, language)) if lexicon else ())


@once
def stems(side: Sentence) -> dict[str, list[int]]:
    """Where each stem is among the words."""
    places = defaultdict(list)
    for index, form in enumerate(side.forms):
        places[stem(form, side.language)].append(index)
    return dict(places)


def content_weights(side: Sentence) -> Floats:
    weights: Floats = side.weights * (side.is_content + FUNCTION_WORD)
    return weights


def word_codes(lexicon: "Lexicon | None", language: Language, other: Language, word: str) -> bytes:
    """Hashes of a word's stem, its cognate key and its `keys`, so that numpy can compare whole sentences."""
    wanted = list(map(hash, keys(lexicon, word, language, other)))
    padding = [NO_KEY] * (KEYS - len(wanted))
    cognate = (lexicon and lexicon.sound_of(word)) or _cognate_key(word)
    return array("q", [hash(stem(word, language)), hash(cognate), *wanted, *padding]).tobytes()


_codes = for_each_word(word_codes)


@once
def lexical_links(pair: Pair) -> NDArray[np.bool_]:
    """Source words by target words: true for cognates and, if there is a lexicon, for translations."""

    def codes(side: Sentence, other: Sentence) -> NDArray[np.int64]:
        of_word = _codes(pair.lexicon, side.language, other.language)
        rows = np.frombuffer(b"".join(map(of_word, side.forms)), np.int64).reshape(len(side.forms), -1)
        return np.ascontiguousarray(rows.T)

    source, target = codes(pair.source, pair.target), codes(pair.target, pair.source)
    linked: NDArray[np.bool_] = source[1, :, None] == target[1]
    linked &= pair.source.is_content[:, None]
    for start in range(0, len(linked), _BLOCK):
        rows = slice(start, start + _BLOCK)
        either = source[2:, rows, None] == target[0]
        either |= source[0, rows, None] == target[2:, None]
        linked[rows] |= np.logical_or.reduce(either)
    return linked


@lru_cache(maxsize=100_000)
def _pivots(lexicon: "Lexicon", word: str, language: Language) -> frozenset[str]:
    """The stems of a word's translations that are content words."""
    other = opposite_language(lexicon, language)
    return frozenset(
        stem(each, other)
        for each in _likely(lexicon, word, language)
        if not pack_of(other).is_function_word(each)
    )


@once
def paraphrase_links(pair: Pair) -> NDArray[np.bool_]:
    """The lexical links and, within one language, synonyms: words that share a translation."""
    language, lexicon = pair.source.language, pair.lexicon
    if language != pair.target.language or lexicon is None:
        return lexical_links(pair)
    linked, places = lexical_links(pair).copy(), defaultdict(list)
    for index, form in enumerate(pair.target.forms):
        for pivot in _pivots(lexicon, form, language):
            places[pivot].append(index)
    for index, form in enumerate(pair.source.forms):
        for pivot in _pivots(lexicon, form, language) & places.keys():
            linked[index, places[pivot]] = True
    return linked


def with_links(similarity: Floats, pair: Pair) -> Floats:
    """s + 0.6 (1 - s) for linked words, and s for the rest."""
    raised = 1 - similarity  # The rest is done in place, to spare a long text's memory.
    raised *= TRUST
    raised *= paraphrase_links(pair)
    raised += similarity
    return raised


@once
def word_similarity(pair: Pair) -> Floats:
    """The cosine of two words in context, floored at 0 and raised where the lexicon links them."""
    return with_links(np.maximum(pair.contextual_similarity, 0), pair)
