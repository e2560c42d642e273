"""The shipped lexicons of further languages than Spanish. Their corpora are small, so they guess at more."""

import json
import threading
import unicodedata
from functools import cached_property
from typing import Any

from cnrc_sts.base.storage import SHIPPED
from cnrc_sts.languages.codes import Language
from cnrc_sts.translation.lexicon import Lexicon
from cnrc_sts.translation.sounds import consonants, romanised

FURTHER_LEXICONS = SHIPPED / "lexicons"
COVERAGES = FURTHER_LEXICONS / "coverages.json"
FURTHER_LANGUAGES = ("de", "fr", "it", "ja", "pt", "ru", "zh")

STEM_MARK = "-"  # It ends an entry that stands for every word with that stem.
MAX_TRANSLATIONS = 8

_STEMMED = ("de", "fr", "it", "pt", "ru")
_ACCENTED = ("fr", "it", "pt")  # Where accents are often left out.
_BY_SOUND = ("ja", "ru")
_FEWEST_SOUNDS = 3
_SHORTEST_PART = {"de": 4, "ja": 1, "zh": 1}  # Letters, in the languages whose words are compounds.
_LONGEST_COMPOUND = 40
_TRANSLATED_NUMBERS, _TRANSLATED_UNKNOWNS = 0.8, 0.45

Translations = list[tuple[str, float]]


def _narrowed(word: str) -> str:
    """With the usual forms of full-width digits and letters, and of half-width katakana."""
    return unicodedata.normalize("NFKC", word)


class Stems:
    """Snowball's stems, for any number of threads. Chinese and Japanese have none."""

    def __init__(self, language: Language | None) -> None:
        self._language, self._lock = language, threading.Lock()

    @cached_property
    def _stemmer(self) -> Any:
        import Stemmer

        return Stemmer.Stemmer(self._language, 0)

    def entry_for(self, word: str) -> str | None:
        if self._language not in _STEMMED:
            return None
        with self._lock:
            return f"{self._stemmer.stemWord(word)}{STEM_MARK}"


class FurtherLexicon(Lexicon):
    """A word that it lacks gets the translations of its stem, or else those of its parts."""

    @classmethod
    def of(cls, language: Language) -> Lexicon:
        return cls.load(FURTHER_LEXICONS / f"{language}.npz")

    @cached_property
    def coverage(self) -> float:
        """How well the words of a translation find a match with it, where the Spanish lexicon has 1."""
        return float(json.loads(COVERAGES.read_bytes())[self.language])

    @cached_property
    def _stems(self) -> Stems:
        return Stems(self.language)

    def to_english(self, word: str, n: int = 5) -> Translations:
        word = _narrowed(word.lower())
        if word[:1].isdigit():
            return [(word, 1.0)]
        if (number := self._number_of(word)) is not None:
            return self._to_english(number, n)
        parts = [self._to_english(part, 2) for part in self._parts(word)]
        found = [each[rank] for rank in (0, 1) for each in parts if rank < len(each)]
        itself = romanised(word)  # It may be a name.
        return [*found[: n - 1], (itself, 0.5)] if itself.isascii() and itself else found[:n]

    def reliability(self, word: str) -> float:
        """How much it says, from 0 to 1, that a lower-case word finds no match.

        A word's probabilities add up to the share of its uses that have a translation. This is its square.
        """
        if word[0].isdigit():
            return _TRANSLATED_NUMBERS**2
        known = self._to_english(self._number_of(_narrowed(word)), MAX_TRANSLATIONS)
        return (sum(chance for _, chance in known) or _TRANSLATED_UNKNOWNS) ** 2

    def sound_of(self, word: str) -> str | None:
        if self.language not in _BY_SOUND:
            return None
        word = _narrowed(word)
        if word[0].isdigit():
            return word
        sounds = consonants(word)
        return sounds if sounds and len(sounds) >= _FEWEST_SOUNDS else None

    def _number_of(self, word: str) -> int | None:
        """The entry of the word or of its stem; or failing those, of either with other accents."""
        spellings = self._foreign_spellings
        if word in spellings.exact or not (stem := self._stems.entry_for(word)):
            return spellings.exact.get(word)
        if stem in spellings.exact or self.language not in _ACCENTED:
            return spellings.exact.get(stem)
        return next((number for number in map(spellings.find, (word, stem)) if number is not None), None)

    def _parts(self, word: str) -> list[int]:
        """The fewest entries that make up a compound, and of those the commonest."""
        shortest = _SHORTEST_PART.get(self.language or "")
        if not shortest or len(word) > _LONGEST_COMPOUND or (shortest == 1 and romanised(word).isascii()):
            return []
        best: dict[int, list[int]] = {0: []}  # By the length of the word that they cover.
        for end in range(shortest, len(word) + 1):
            last = ((start, self._number_of(word[start:end])) for start in best if end - start >= shortest)
            if ways := [[*best[start], number] for start, number in last if number is not None]:
                best[end] = min(ways, key=lambda way: (len(way), max(way)))
        return best[max(best)]
