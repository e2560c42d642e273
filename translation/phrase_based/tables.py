"""All that a phrase-based translator has learned, and its folder on disk."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from cnrc_sts.base.storage import PathLike, atomic_folder, checksum, read_manifest, reading, write_manifest
from cnrc_sts.translation.phrase_based.language_model import LanguageModel
from cnrc_sts.translation.phrase_based.phrase_table import SCORES, PhraseTable

KIND = "translator"

ORIENTATIONS = [f"{kind}_{side}" for side in ("before", "after") for kind in ("monotone", "swap", "jump")]
PHRASE_FEATURES = [*SCORES, "word_count", "phrase_count", "content_lost", "content_added"]
FEATURES = [*PHRASE_FEATURES, *ORIENTATIONS, "language_model", "distortion"]

_FORMAT_VERSION = 1


@dataclass(frozen=True)
class Tables:
    language: str
    foreign_words: list[str]
    english_words: list[str]  # Each in its usual spelling with capitals, if it ever has any.
    phrases: PhraseTable
    language_model: LanguageModel
    weights: dict[str, float]  # Of the FEATURES, scaled so that the language model has 1.
    bias_strength: float

    def save(self, folder: PathLike) -> None:
        arrays = {f"phrases.{name}": array for name, array in self.phrases._asdict().items()}
        arrays |= {f"language_model.{name}": array for name, array in self.language_model._asdict().items()}
        for name, words in (("foreign_words", self.foreign_words), ("english_words", self.english_words)):
            arrays[name] = np.frombuffer("\n".join(words).encode(), np.uint8)
        with atomic_folder(folder, KIND) as scratch:
            for name, array in arrays.items():
                np.save(scratch / f"{name}.npy", array)
            content = {
                "language": self.language,
                "weights": self.weights,
                "bias_strength": self.bias_strength,
                "checksums": {name: checksum(scratch / f"{name}.npy") for name in arrays},
            }
            write_manifest(scratch, KIND, _FORMAT_VERSION, content)


def read_language(folder: PathLike) -> str:
    manifest = read_manifest(folder, KIND, _FORMAT_VERSION)
    with reading(folder, KIND):
        return str(manifest["language"])


def load_tables(folder: PathLike) -> tuple[Tables, dict[str, Any]]:
    """The tables, memory-mapped, and their manifest."""
    manifest = read_manifest(folder, KIND, _FORMAT_VERSION)

    def mapped(name: str) -> Any:
        path = Path(folder) / f"{name}.npy"
        if checksum(path) != manifest["checksums"][name]:  # Compiled code would follow a bad index blindly.
            raise ValueError(f"{path.name} has changed")
        return np.asarray(np.load(path, mmap_mode="r"))

    with reading(folder, KIND):
        tables = Tables(
            str(manifest["language"]),
            mapped("foreign_words").tobytes().decode().split("\n"),
            mapped("english_words").tobytes().decode().split("\n"),
            PhraseTable(*(mapped(f"phrases.{name}") for name in PhraseTable._fields)),
            LanguageModel(*(mapped(f"language_model.{name}") for name in LanguageModel._fields)),
            {name: float(manifest["weights"][name]) for name in FEATURES},
            float(manifest["bias_strength"]),
        )
        if not np.isfinite([*tables.weights.values(), tables.bias_strength]).all():
            raise ValueError("a weight is not a finite number")
    return tables, manifest
