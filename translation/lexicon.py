"""Each word's likeliest translations, to English and from it: the mapping step of Lo et al., section 2.1."""

import zipfile
import zlib
from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.base.storage import SHIPPED, PathLike, atomic_file, reading
from cnrc_sts.languages.codes import SPANISH, Language
from cnrc_sts.text.cleaning import unaccent

SHIPPED_LEXICON: Path = SHIPPED / "lexicon.npz"

_FORMAT_VERSION = 1


class Entries(NamedTuple):
    """One direction. Word `i` has the translations `starts[i]` to `starts[i + 1]`, likeliest first."""

    words: list[str]  # Commonest first.
    starts: NDArray[np.int32]
    translations: NDArray[np.int32]  # Indices into the other direction's words.
    probabilities: NDArray[np.float16]


class Spellings:
    """Finds a word in a list that has the commonest first, as written or else without its accents."""

    def __init__(self, words: Sequence[str]) -> None:
        self.exact = dict(zip(words, range(len(words)), strict=True))

    @cached_property
    def _unaccented(self) -> dict[str, int]:
        accented = list(filterfalse(str.isascii, reversed(self.exact)))
        return dict(zip(map(unaccent, accented), map(self.exact.__getitem__, accented), strict=True))

    def find(self, word: str) -> int | None:
        if word in self.exact:
            return self.exact[word]
        plain = unaccent(word)
        found = [index[plain] for index in (self.exact, self._unaccented) if plain in index]
        return min(found, default=None)


class _Reader:
    """Reads a word's translations. A view gives plain numbers several times as quickly as an array."""

    def __init__(self, own: Entries, other: Entries) -> None:
        self._starts, self._translations = own.starts.data, own.translations.data
        self._probabilities, self._word = own.probabilities.astype(np.float32).data, other.words.__getitem__

    def __call__(self, number: int | None, n: int) -> list[tuple[str, float]]:
        if number is None:
            return []
        start = self._starts[number]
        rows = slice(start, min(self._starts[number + 1], start + n))
        return list(zip(map(self._word, self._translations[rows]), self._probabilities[rows]))  # noqa: B905


class Lexicon:
    def __init__(self, foreign: Entries, english: Entries, language: Language | None = None) -> None:
        self.language = language  # The foreign one. Release 0.1.0 did not record it.
        self._foreign, self._english = foreign, english
        self._foreign_spellings, self._english_spellings = Spellings(foreign.words), Spellings(english.words)
        self._to_english, self._from_english = _Reader(foreign, english), _Reader(english, foreign)

    def __reduce__(self) -> tuple[type, tuple[Entries, Entries, Language | None]]:
        return type(self), (self._foreign, self._english, self.language)  # Views cannot be pickled.

    @classmethod
    def load(cls, path: PathLike | None = None) -> "Lexicon":
        """A file that `build lexicon` wrote; by default the shipped Spanish-English lexicon."""
        path = Path(SHIPPED_LEXICON if path is None else path)
        if not path.is_file():
            raise ResourceError(f"there is no lexicon file {path}")
        if not zipfile.is_zipfile(path):
            raise ResourceError(
                f"{path} is damaged or is not a lexicon: make one with `cnrc-sts build lexicon`"
            )
        with reading(path, "lexicon"):
            try:
                with np.load(path) as file:
                    arrays = dict(file)
            except (zipfile.BadZipFile, zlib.error) as error:
                raise ValueError(error) from error
            if (version := int(arrays["format_version"])) > _FORMAT_VERSION:
                raise ResourceError(
                    f"the lexicon in {path} has format version {version}, from a newer cnrc-sts; "
                    f"this one reads up to {_FORMAT_VERSION}: upgrade cnrc-sts"
                )
            foreign, english = (
                Entries(
                    arrays[f"{side}_words"].tobytes().decode().split("\n"),
                    *(arrays[f"{side}_{field}"] for field in Entries._fields[1:]),
                )
                for side in ("foreign", "english")
            )
            language = str(arrays["language"]) if "language" in arrays else None
        return cls(foreign, english, SPANISH if path == SHIPPED_LEXICON else language)

    def save(self, path: PathLike) -> None:
        arrays = {"format_version": np.array(_FORMAT_VERSION)}
        if self.language:
            arrays["language"] = np.array(self.language)
        for side, entries in (("foreign", self._foreign), ("english", self._english)):
            arrays |= {f"{side}_{field}": value for field, value in entries._asdict().items()}
            arrays[f"{side}_words"] = np.frombuffer("\n".join(entries.words).encode(), np.uint8)
        with atomic_file(path) as scratch, scratch.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)

    def to_english(self, word: str, n: int = 5) -> list[tuple[str, float]]:
        """Up to `n` translations of a foreign word and their probabilities, likeliest first."""
        return self._to_english(self._foreign_spellings.find(word.lower()), n)

    def from_english(self, word: str, n: int = 5) -> list[tuple[str, float]]:
        """Up to `n` translations of an English word and their probabilities, likeliest first."""
        return self._from_english(self._english_spellings.find(word.lower()), n)

    def sound_of(self, word: str) -> str | None:
        """What a word of either language shares with its cognates in the other's script, if that is known."""
        return None

    def foreign_words(self) -> Sequence[str]:
        """The foreign vocabulary, commonest first."""
        return self._foreign.words

    def english_words(self) -> Sequence[str]:
        """The English vocabulary, commonest first."""
        return self._english.words
