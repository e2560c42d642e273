"""What a foreign token may be: a word of the phrase table, another form of one, or something to copy."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import numpy as np

from cnrc_sts.text.cleaning import unaccent
from cnrc_sts.translation.phrase_based.tables import Tables
from cnrc_sts.translation.phrase_based.vocabulary import table_form

_RESPELLING_COST = 1.0
_MAX_RESPELLING_COST = 4.0
_TELLING = 12  # A word that ranks this many times higher in one language is a sign of that language.
_UNSEEN_RANK = 50_000


class Reader:
    def __init__(self, tables: Tables) -> None:
        self._language = tables.language
        self.foreign = {word: number for number, word in enumerate(tables.foreign_words)}
        self.english = {word.lower(): number for number, word in enumerate(tables.english_words)}
        keys = tables.phrases.keys  # A single word's key is its number, so those come first.
        self._stand_alone = set(keys[: np.searchsorted(keys, np.uint64(len(self.foreign)))].tolist())

    def is_english(self, tokens: list[str]) -> bool:
        """Whether signs of English outnumber signs of the foreign language three to one."""
        ratios = [
            self.foreign.get(word, _UNSEEN_RANK) / self.english.get(word, _UNSEEN_RANK)
            for word in map(str.lower, tokens)
            if word.isalpha()
        ]
        english = sum(ratio > _TELLING for ratio in ratios)
        foreign = sum(ratio < 1 / _TELLING for ratio in ratios)
        return english >= max(3 * foreign, 1, len(ratios) / 4)

    def spellings(self, token: str, accents_missing: bool) -> list[tuple[int, float]]:
        """The words that a token may be, each with a log probability, likeliest first.

        `esta` may be `está` in a sentence that has no accent at all. By Zipf's law a word's frequency
        is taken to be the inverse of its rank.
        """
        form = table_form(token)
        exact = self.foreign.get(form)
        if exact is not None and not (accents_missing and form.isascii()):
            return [(exact, 0.0)]
        plain = unaccent(form)
        found = [*self._accented.get(plain, []), *([self.foreign[plain]] if plain in self.foreign else [])]
        scores = [(-math.log(word) - _RESPELLING_COST * (word != exact), word) for word in found]
        scores = sorted(scores, reverse=True)[:2]
        return [
            (word, score - scores[0][0])
            for score, word in scores
            if score > scores[0][0] - _MAX_RESPELLING_COST
        ]

    def stands_alone(self, word: int) -> bool:
        """Whether the word has a translation outside longer phrases."""
        return word in self._stand_alone

    def base_form(self, token: str) -> int | None:
        if len(token) > 3 and token.isalpha():
            for form in self._base_forms(token.lower()):
                for word, _ in self.spellings(form, accents_missing=False):
                    if self.stands_alone(word):
                        return word
        return None

    def _base_forms(self, word: str) -> Iterator[str]:
        import simplemma

        if word in self.english and word not in self.foreign:
            return  # A borrowed word or a name.
        with suppress(ValueError):  # A language that simplemma lacks.
            yield simplemma.lemmatize(word, self._language, low_memory=True)

    @cached_property
    def _accented(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for word, number in self.foreign.items():
            if not word.isascii() and (plain := unaccent(word)) != word:
                found[plain].append(number)
        return dict(found)
