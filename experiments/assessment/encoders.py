"""How far `cosine` is from sentence-transformers' own, for encoders of several kinds.

`python -m experiments.assessment.encoders [NAME...]`.
A name that ends in :cls is saved anew with first-token pooling.
"""

import sys
import tempfile

import numpy as np
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer import modules

import cnrc_sts
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from experiments.assessment.reporting import print_table
from experiments.common import LABSE, MPNET
from experiments.comparer.development import translated_benchmark

ENCODERS = (
    DEFAULT_ENCODER,
    f"{DEFAULT_ENCODER}:cls",
    LABSE,
    MPNET,
)


def differences(name: str, pairs: list[tuple[str, str]]) -> np.ndarray:
    model = SentenceTransformer(name.removesuffix(":cls"), device="cpu")
    with tempfile.TemporaryDirectory() as folder:
        if name.endswith(":cls"):
            model[1] = modules.Pooling(model.get_embedding_dimension(), "cls")
            model.save(name := folder)
        ours = cnrc_sts.PairFeatures("cosine", encoder=name).transform(pairs)[:, 0]
    first, second = (model.encode(list(side), normalize_embeddings=True) for side in zip(*pairs, strict=True))
    return np.abs(ours - (first * second).sum(axis=1))


if __name__ == "__main__":
    pairs = [row[:2] for language in ("es", "zh") for row in translated_benchmark(language)[::12]]
    found = {name: differences(name, pairs) for name in sys.argv[1:] or ENCODERS}
    print_table(
        [f"{len(pairs)} pairs", "Mean", "Largest"],
        [[name, float(d.mean()), float(d.max())] for name, d in found.items()],
    )
