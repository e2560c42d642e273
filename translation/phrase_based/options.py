"""The translations that the tables offer for each span of a sentence."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.text.cleaning import unaccent
from cnrc_sts.translation.corpus import MINUS
from cnrc_sts.translation.phrase_based.extraction import MAX_PHRASE
from cnrc_sts.translation.phrase_based.phrase_table import KEY_BASE, SCORES, ranges
from cnrc_sts.translation.phrase_based.quantising import STEP
from cnrc_sts.translation.phrase_based.readings import Reader
from cnrc_sts.translation.phrase_based.tables import Tables
from cnrc_sts.translation.phrase_based.vocabulary import UNKNOWN, is_number, table_form

COPY = -1  # In place of a row of the phrase table.

_OPENING_MARKS = ("¿", "¡")  # English has none: alone, they translate as nothing.
_KEPT_MARKS = frozenset([*_OPENING_MARKS, *'?!()[]{}"%$€£/+=&*#@', MINUS])  # Never altered on their own.
_COPY_SCORES = (-0.5, -0.5, -0.5, -0.5, -0.3)
_COPY_ORIENTATIONS = np.log([0.7, 0.1, 0.2] * 2)
_NAME_PROBABILITY = 0.2  # A capitalised word that translates as itself this often is a name.
_TITLES = frozenset(["sr", "sra", "srta", "señor", "señora", "señorita", "dr", "dra", "don", "doña"])
_FUNCTION_WORDS = 80  # The commonest words of a language, taken to carry no content.
_COMMON_WORDS = 20_000
_BASE_FORM_SCORE = -1.5
_MAX_SPELLINGS = 8  # Of one span.

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


class _Span(NamedTuple):
    """One spelling of a run of tokens."""

    start: int
    length: int
    key: int
    score: float
    content_words: int


class TranslationOptions(NamedTuple):
    starts: Integers
    lengths: Integers
    rows: Integers
    features: Floats  # The PHRASE_FEATURES.
    orientations: Floats
    phrases: Integers  # Where each starts and ends in `words`.
    words: Integers

    def take(self, kept: NDArray[np.bool_]) -> "TranslationOptions":
        return TranslationOptions._make([*(column[kept] for column in self[:-1]), self.words])


class OptionFinder:
    def __init__(self, tables: Tables) -> None:
        self.reader = Reader(tables)
        self._table, self._english = tables.phrases, tables.english_words
        self._first_pair = np.append(0, np.cumsum(self._table.sizes, dtype=np.int64))
        self._first_word = np.append(0, np.cumsum(self._table.lengths, dtype=np.int64))

    def find(self, tokens: list[str], capitalised: list[bool]) -> tuple[TranslationOptions, list[int]]:
        """The options, and the positions of surnames. Every token has an option, so a search always ends."""
        accents_missing = all(token.isascii() for token in tokens if token.isalpha())
        spellings = [self.reader.spellings(token, accents_missing) for token in tokens]
        spans = self._spans(spellings)
        copied, names, surnames, after_name = [], [], [], False
        for position, token in enumerate(tokens):
            known = [word for word, _ in spellings[position] if self.reader.stands_alone(word)]
            name = self._as_name(token, known[0]) if known and capitalised[position] else None
            proper = capitalised[position] and (not known or self._is_surname(token, known[0], after_name))
            if name:
                names.append((position, name))
            elif proper or is_number(token) or token in _KEPT_MARKS:
                copied.append(position)
            elif not known or known[0] > _COMMON_WORDS:  # A rare form has shown few of its senses.
                base = self.reader.base_form(token)
                if base is not None and base not in known:
                    spans.append(_Span(position, 1, base, _BASE_FORM_SCORE if known else 0.0, 1))
                elif not known:
                    copied.append(position)
            if after_name and (name or proper):
                surnames.append(position)
            if token != "." or tokens[position - 1].lower() not in _TITLES:
                after_name = token.lower() in _TITLES or (token.istitle() and bool(name or proper))
        spans = [span for span in spans if span.length > 1 or span.start not in copied]
        options = self._with_copies(self._look_up(spans), tokens, copied)
        for position, name in names:
            covers = (options.starts <= position) & (position < options.starts + options.lengths)
            seen = np.append(0, np.cumsum(options.words == name))[options.phrases]
            options = options.take(~covers | (seen[:, 1] > seen[:, 0]))
        return options, surnames

    def is_name(self, token: str) -> bool:
        """Whether a word that opens a sentence would have a capital elsewhere too."""
        known = [word for word, _ in self.reader.spellings(token, False) if self.reader.stands_alone(word)]
        return self._as_name(token, known[0]) is not None if known else self.reader.base_form(token) is None

    def _spans(self, spellings: list[list[tuple[int, float]]]) -> list[_Span]:
        spans = []
        for start in range(len(spellings)):
            so_far = [(0, 0.0, 0)]
            for length, words in enumerate(spellings[start : start + MAX_PHRASE], 1):
                so_far = [
                    ((key * KEY_BASE + word) % 2**64, score + more, content + (word > _FUNCTION_WORDS))
                    for key, score, content in so_far
                    for word, more in words
                ][:_MAX_SPELLINGS]
                spans += [_Span(start, length, *each) for each in so_far]
        return spans

    def _look_up(self, spans: list[_Span]) -> TranslationOptions:
        table = self._table
        starts, lengths, keys, spelling_scores, content = (
            np.array([span[column] for span in spans], kind)
            for column, kind in enumerate(("int64", "int64", "uint64", "float64", "int64"))
        )
        phrases = np.minimum(np.searchsorted(table.keys, keys), len(table.keys) - 1)
        sizes = np.where(table.keys[phrases] == keys, table.sizes[phrases], 0)
        rows, span = ranges(self._first_pair[phrases], sizes), np.repeat(np.arange(len(keys)), sizes)
        word_counts = table.lengths[rows].astype(np.int64)
        words, ends = self._words(ranges(self._first_word[rows], word_counts)), np.cumsum(word_counts)
        added = np.diff(np.cumsum(words > _FUNCTION_WORDS)[ends - 1], prepend=0) - content[span]
        counts = [word_counts, np.ones(len(rows)), np.maximum(-added, 0), np.maximum(added, 0)]
        features = np.column_stack([table.scores[rows] * STEP, *counts])
        features[:, : len(SCORES) - 1] += spelling_scores[span, None]
        return TranslationOptions(
            starts[span],
            lengths[span],
            rows,
            features,
            table.orientations[table.reordering[rows]].astype(np.float64),
            np.column_stack([ends - word_counts, ends]),
            words,
        )

    def _words(self, positions: Integers) -> Integers:
        words = self._table.words[positions].astype(np.int64)
        rare = words == UNKNOWN
        found = np.searchsorted(self._table.rare_positions, positions[rare].astype(np.int32))
        words[rare] = self._table.rare_words[found]
        return words

    def _as_name(self, token: str, word: int) -> int | None:
        """The English word that keeps a name as it is, if that is among its usual translations."""
        table, phrase = self._table, np.searchsorted(self._table.keys, np.uint64(word))
        for row in range(self._first_pair[phrase], self._first_pair[phrase + 1]):
            if table.lengths[row] == 1 and np.exp(table.scores[row, 0] * STEP) >= _NAME_PROBABILITY:
                english = int(self._words(self._first_word[row : row + 1])[0])
                if table.capitals[row] and unaccent(self._english[english].lower()) == unaccent(
                    token.lower()
                ):
                    return english
        return None

    def _is_surname(self, token: str, word: int, after_name: bool) -> bool:
        """Whether a capitalised common word is a name all the same: `Pedro Blanco`, `vitamina A`."""
        best = self._first_pair[np.searchsorted(self._table.keys, np.uint64(word))]
        unlikely = word > _COMMON_WORDS or len(token) == 1
        return not self._table.capitals[best] and (after_name or unlikely)

    def _with_copies(
        self, options: TranslationOptions, tokens: list[str], positions: list[int]
    ) -> TranslationOptions:
        counts = np.array([tokens[position] not in _OPENING_MARKS for position in positions], np.int64)
        words = [self.reader.english.get(table_form(tokens[position]), UNKNOWN) for position in positions]
        firsts, ones = len(options.words) + np.arange(len(positions)), np.ones(len(positions), np.int64)
        copies = TranslationOptions(
            np.array(positions, np.int64),
            ones,
            ones * COPY,
            np.column_stack([np.outer(ones, _COPY_SCORES), counts, ones, 0 * ones, 0 * ones]),
            np.tile(_COPY_ORIENTATIONS, (len(positions), 1)),
            np.column_stack([firsts, firsts + counts]),
            np.array(words, np.int64),
        )
        return TranslationOptions._make(map(np.concatenate, zip(options, copies, strict=True)))
