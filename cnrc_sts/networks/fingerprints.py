"""Sets of sentences kept as short hashes, which tell whether a pair was met without holding its text."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.storage import SHIPPED
from cnrc_sts.text.cleaning import sentence_key
from cnrc_sts.text.preparation import prepare

SHIPPED_FINGERPRINTS = SHIPPED / "fingerprints"

Fingerprints = NDArray[np.uint32]  # Sorted. Among a million, one new sentence in 4,000 is taken for met.


def _fingerprint(text: str) -> int:
    """Of its prose, case and punctuation aside; 0 if it has no letter or digit."""
    key = sentence_key(prepare(text).text)
    return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=4).digest()) if key else 0


def fingerprints_of(texts: Iterable[str]) -> Fingerprints:
    """The fingerprints of some sentences."""
    return np.array(sorted(set(map(_fingerprint, texts)) - {0}), np.uint32)


def shares_a_sentence(pairs: Iterable[Sequence[str]], fingerprints: Fingerprints) -> NDArray[np.bool_]:
    """For each pair, whether either text has one of the fingerprints. The other may have been translated."""
    own = np.array([list(map(_fingerprint, pair)) for pair in pairs], np.uint32).reshape(-1, 2)
    return np.asarray(np.isin(own, fingerprints).any(axis=1))


def save_fingerprints(path: Path, fingerprints: Fingerprints) -> None:
    """Write them as the gaps between them, which compress."""
    np.savez_compressed(path, gaps=np.diff(fingerprints, prepend=np.uint32(0)))


def read_fingerprints(path: Path) -> Fingerprints:
    """Those that `save_fingerprints` wrote."""
    with np.load(path) as arrays:
        return np.asarray(np.cumsum(arrays["gaps"], dtype=np.uint32))
