"""The cosines of sentence-transformers itself, in full precision."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from cnrc_sts.base.storage import fingerprint
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from experiments.common import WORK


@cache
def _encoder(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(name, device="cpu")


def cosines(pairs: Sequence[tuple[str, str]], encoder: str = DEFAULT_ENCODER) -> np.ndarray:
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    vectors = dict(zip(texts, _encoder(encoder).encode(texts, normalize_embeddings=True), strict=True))
    return np.array([vectors[first] @ vectors[second] for first, second in pairs], float)


def cached_cosines(pairs: Sequence[tuple[str, str]], encoder: str = DEFAULT_ENCODER) -> np.ndarray:
    path = WORK / f"peer-{fingerprint([encoder, list(pairs)])[:16]}.npy"
    if not path.exists():
        np.save(path, cosines(pairs, encoder))
    return np.load(path)
