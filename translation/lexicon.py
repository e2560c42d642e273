"""Each word's likeliest translations, to English and from it: the mapping step of Lo et al., section 2.1."""

import zipfile
import zlib
from collections.abc import Sequence
from functools import cached_property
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
        return {unaccent(word): number for word, number in reversed(self.exact.items()) if not word.isascii()}

    def find(self, word: str) -> int | None:
        if word in self.exact:
            return self.exact[word]
        plain = unaccent(word)
        found = [index[plain] for index in (self.exact, self._unaccented) if plain in index]
        return min(found, default=None)


class Lexicon:
    def __init__(self, foreign: Entries, english: Entries, language: Language | None = None) -> None:
        self.language = language  # The foreign one. Release 0.1.0 did not record it.
        self._foreign, self._english = foreign, english
        self._foreign_spellings, self._english_spellings = Spellings(foreign.words), Spellings(english.words)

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
        return _translations(self._foreign_spellings.find(word.lower()), self._foreign, self._english, n)

    def from_english(self, word: str, n: int = 5) -> list[tuple[str, float]]:
        """Up to `n` translations of an English word and their probabilities, likeliest first."""
        return _translations(self._english_spellings.find(word.lower()), self._english, self._foreign, n)

    def foreign_words(self) -> Sequence[str]:
        """The foreign vocabulary, commonest first."""
        return self._foreign.words

    def english_words(self) -> Sequence[str]:
        """The English vocabulary, commonest first."""
        return self._english.words


def _translations(number: int | None, own: Entries, other: Entries, n: int) -> list[tuple[str, float]]:
    if number is None:
        return []
    start, end = own.starts[number : number + 2].tolist()
    rows = slice(start, min(end, start + n))
    found = zip(own.translations[rows].tolist(), own.probabilities[rows].tolist(), strict=True)
    return [(other.words[translation], probability) for translation, probability in found]
