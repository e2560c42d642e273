"""The role labeller's gold splits, with their encoder states kept between runs."""

import zlib
from functools import cache

import numpy as np

from cnrc_sts.base.storage import atomic_file, fingerprint
from cnrc_sts.features.roles.ancora import read_ancora
from cnrc_sts.features.roles.examples import Example, encode_examples
from cnrc_sts.features.roles.gold import GoldSentence
from cnrc_sts.features.roles.propbank import read_propbank
from cnrc_sts.networks.encoder import Encoder
from experiments.common import CORPORA, WORK


@cache
def _ancora() -> list[tuple[str, list[GoldSentence]]]:
    return sorted(read_ancora(CORPORA / "srl" / "ancora-3.0.1es.tar.xz"))


def gold(language: str, split: str) -> list[GoldSentence]:
    """EWT has its own splits. AnCora's documents go 90:5:5 by a checksum of their names."""
    if language == "en":
        return list(read_propbank(CORPORA / "srl" / f"en_ewt-propbank-spans-{split}.conllu.xz"))
    return [
        sentence
        for name, sentences in _ancora()
        if {0: "test", 1: "dev"}.get(zlib.crc32(name.encode()) % 20, "train") == split
        for sentence in sentences
    ]


def encoded(sentences: list[GoldSentence]) -> list[Example]:
    path = WORK / f"roles-{fingerprint([sentence.text for sentence in sentences])[:16]}.npy"
    if not path.exists():
        examples = encode_examples(sentences, Encoder(threads=1))
        with atomic_file(path) as scratch:
            np.save(scratch, np.concatenate([example.states for example in examples]))
    states = np.split(np.load(path), np.cumsum([len(sentence.tags) for sentence in sentences])[:-1])
    return [Example(*each) for each in zip(sentences, states, strict=True)]
