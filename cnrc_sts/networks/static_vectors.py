"""One vector for each English word: derived from the encoder, or imported from the user's file."""

import os
import re
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import cached_folder, checksum, fingerprint, read_manifest, reading, write_manifest
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.word_weights import SHIPPED_WORD_WEIGHTS, shipped_word_weights
from cnrc_sts.networks.conversion import converted
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.networks.hub import HubModel
from cnrc_sts.networks.pooling import Floats, unit
from cnrc_sts.networks.vector_files import read_vectors
from cnrc_sts.text.cleaning import unaccent

_VERSION = 1
_DERIVED_WORDS = 45_000
_DERIVED_SIZE = 192
_WHITENING = 0.25  # Half way, on a log scale, to equal variance in every direction.
_TRIGRAM_VECTORS = 8192
_SHORTEST_STEM = 4
# The encoder finds all figures alike. Single digits keep their vectors, to match the words for them.
_FIGURE = re.compile(r"\d[\d.,:]+")


class StaticVectors:
    """A memory-mapped table. A word that it lacks gets a vector from its spelling, with no network pass."""

    def __init__(self, folder: Path) -> None:
        manifest = read_manifest(folder, "vectors", _VERSION)
        with reading(folder, "vectors"):
            self.identity: dict[str, str] = manifest["identity"]
            self._table = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
            self._salience: Floats = np.load(folder / "salience.npy")
            self._rows = {word: row for row, word in enumerate(manifest["words"])}
        # The old generator, whose stream numpy promises never to change.
        noise = np.random.RandomState(0).standard_normal((_TRIGRAM_VECTORS, self._table.shape[1]))
        self._trigrams = noise.astype(np.float32)
        self._unlisted = lru_cache(maxsize=5000)(self._from_spelling)

    def lookup(self, words: Sequence[str]) -> Floats:
        """A unit vector for each lowercased word."""
        rows = self.rows_of(words)
        return self.at(rows, [(place, words[place]) for place in (rows < 0).nonzero()[0].tolist()])

    def row_of(self, word: str) -> int:
        """-1 for a word that the table lacks."""
        return self._rows.get(word, -1)

    def at(self, rows: NDArray[np.intp], unlisted: Iterable[tuple[int, str]]) -> Floats:
        """The vectors in these rows. `unlisted` has the place of each word that has no row, and the word."""
        vectors: Floats = self._table.take(rows, axis=0).astype(np.float32, copy=False)
        for place, word in unlisted:
            vectors[place] = self._unlisted(word)
        return vectors

    def salience_at(self, rows: NDArray[np.intp]) -> Floats:
        """The `salience` of the words in these rows."""
        return self._salience.take(rows)

    def salience(self, words: Sequence[str]) -> Floats:
        """How strongly each word colours a sentence's vector; 1 is average."""
        return self._salience[self.rows_of(words)]

    def rows_of(self, words: Sequence[str]) -> NDArray[np.intp]:
        """The `row_of` each word."""
        return np.fromiter(map(self._rows.get, words, repeat(-1)), np.intp, len(words))

    def _from_spelling(self, word: str) -> Floats:
        """Random vectors summed over letter trigrams, so that names and cognates match, plus the stem's."""
        plain = re.sub(r"(?<=\d)[.,](?=\d)", "", unaccent(word))
        if plain in self._rows:
            return np.array(self._table[self._rows[plain]], np.float32)
        parts = [f"<{plain}>"[start : start + 3] for start in range(len(plain))]
        if plain.isdigit() or not parts:  # Numbers that look alike are not alike.
            parts = [f"{salt}{plain}" for salt in "abc"]
        vector = unit(
            self._trigrams[[zlib.crc32(part.encode()) % _TRIGRAM_VECTORS for part in parts]].sum(axis=0)
        )
        stems = (plain[:-cut] for cut in (1, 2, 3) if plain.isalpha() and len(plain) - cut >= _SHORTEST_STEM)
        stem = next((stem for stem in stems if stem in self._rows), None)
        return vector if stem is None else unit(vector + self._table[self._rows[stem]])


def _save(
    folder: Path, words: Sequence[str], vectors: np.ndarray, salience: np.ndarray, identity: dict[str, str]
) -> None:
    np.save(folder / "vectors.npy", vectors)
    np.save(
        folder / "salience.npy", np.append(salience, 1).astype(np.float32)
    )  # The last is for unlisted words.
    write_manifest(folder, "vectors", _VERSION, {"identity": identity, "words": list(words)})


def derived_vectors(encoder: HubModel, device: str = "cpu") -> StaticVectors:
    """Common words, each encoded alone, then centred, reduced and partly whitened."""
    derivation = [_VERSION, _DERIVED_WORDS, _DERIVED_SIZE, _WHITENING, checksum(SHIPPED_WORD_WEIGHTS)]
    origin = converted(encoder).identity
    identity = origin | {"checksum": fingerprint([derivation, origin["checksum"]])}
    identity.pop("revision", None)

    def derive(folder: Path) -> None:
        words = [
            word
            for word in shipped_word_weights(ENGLISH).words[:_DERIVED_WORDS]
            if not _FIGURE.fullmatch(word)
        ]
        embed = Encoder(encoder, device=device).embed_words
        starts = track(range(0, len(words), 1000), "Deriving word vectors (once)")
        vectors = np.concatenate([embed(words[start : start + 1000]) for start in starts])
        vectors -= vectors.mean(axis=0)
        variances, axes = (part[..., ::-1][..., :_DERIVED_SIZE] for part in np.linalg.eigh(np.cov(vectors.T)))
        axes = axes * np.sign(axes.sum(axis=0))  # An eigenvector's sign is arbitrary.
        reduced = (vectors @ (axes / np.maximum(variances, 1e-9) ** _WHITENING)).astype(np.float32)
        lengths = np.linalg.norm(vectors, axis=1)
        _save(folder, words, unit(reduced), (lengths / lengths.mean()) ** 2, identity)

    return StaticVectors(cached_folder(f"vectors/derived-{fingerprint(identity)[:12]}", derive))


def imported_vectors(path: str) -> StaticVectors:
    """Any word2vec, GloVe or fastText file, or a zip of those, converted once."""
    if not os.path.isfile(path):
        raise InputError(f"there is no file of word vectors at {path}")

    def convert(folder: Path) -> None:
        words, vectors = read_vectors(path, folder)
        rows: dict[str, int] = {}
        for row, word in enumerate(words):
            if "_" not in word:  # Phrases never match one token.
                rows.setdefault(word.lower(), row)
        table = unit(vectors[list(rows.values())]).astype(np.float16)
        if not rows or not np.isfinite(table).all():
            raise InputError(f"{path} holds no words, or values that are not finite")
        _save(folder, list(rows), table, np.ones(len(rows)), {"checksum": checksum(path)})

    stamp = fingerprint([_VERSION, os.path.abspath(path), os.stat(path).st_size, os.stat(path).st_mtime_ns])
    return StaticVectors(cached_folder(f"vectors/imported-{stamp[:12]}", convert))
