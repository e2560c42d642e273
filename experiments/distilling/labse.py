"""LaBSE as a teacher of interface strings: each translation should have the vector of its English."""

import numpy as np

from cnrc_sts.base.storage import atomic_file, fingerprint
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.networks.pooling import Floats, unit
from experiments.common import LABSE, WORK
from experiments.cross_encoder.projects import messages

SIZE = 256


def string_vectors() -> dict[str, Floats]:
    """For each text of the projects that are tuned on, the main components of its English text's vector."""
    own = messages("tuning")
    english = sorted({message.english for message in own})
    if not (path := WORK / f"labse-{fingerprint(english)[:12]}.npy").exists():
        encodings = Encoder(LABSE, threads=1).encode(english, [()] * len(english))
        vectors = np.stack([each.vector for each in encodings])
        vectors -= vectors.mean(axis=0)
        axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -SIZE:]
        with atomic_file(path) as scratch:
            np.save(scratch, unit(vectors @ axes))
    by_english = dict(zip(english, np.load(path), strict=True))
    translated = {
        text: by_english[message.english]
        for message in own
        for texts in message.translations.values()
        for text in texts
    }
    return translated | by_english
