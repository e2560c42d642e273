"""The peer: the sentence-transformers cosine of the same encoder, in full precision."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from cnrc_sts.base.storage import fingerprint
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from experiments.common import WORK


@cache
def peer() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(DEFAULT_ENCODER, device="cpu")


def cosines(pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    vectors = dict(zip(texts, peer().encode(texts, normalize_embeddings=True), strict=True))
    return np.array([vectors[first] @ vectors[second] for first, second in pairs], float)


def cached_cosines(pairs: Sequence[tuple[str, str]]) -> np.ndarray:
    path = WORK / f"peer-{fingerprint(list(pairs))[:16]}.npy"
    if not path.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        np.save(path, cosines(pairs))
    return np.load(path)
