"""The shipped role labeller against gold, from raw text: python -m experiments.roles.report dev|test"""

import sys
import time

from threadpoolctl import threadpool_limits

from cnrc_sts.features.roles.accuracy import frame_f1
from cnrc_sts.features.roles.labeller import RoleLabeller
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.networks.encoder import Encoder
from experiments.common import show
from experiments.roles.data import gold

PASSIVE_AUXILIARIES = {"am", "is", "are", "was", "were", "be", "been", "being", "get", "got"}


def is_passive(sentence, frame):
    """A past participle up to two words after a form of be, get or ser."""
    before = slice(max(0, frame.predicate - 2), frame.predicate)
    tag = sentence.tags[frame.predicate]
    if sentence.language == "es":
        return tag.startswith("vmp") and any(other.startswith("vs") for other in sentence.tags[before])
    words = {token.text.lower() for token in tokenize(sentence.text)[before]}
    return tag == "VERB VBN" and bool(words & PASSIVE_AUXILIARIES)


def has_no_subject_before(sentence, frame):
    """A finite Spanish verb with no agent, and no patient before it: mostly dropped subjects."""
    finite = sentence.language == "es" and sentence.tags[frame.predicate][:3] in ("vmi", "vms")
    return finite and not any(
        role == "agent" or (role == "patient" and start < frame.predicate) for role, start, _ in frame.fillers
    )


def label(sentences, rewrite=str):
    texts = [rewrite(sentence.text) for sentence in sentences]
    tokens = [tokenize(text) for text in texts]
    started = time.process_time()
    encodings = encoder.encode(texts, tokens)
    encoded = time.process_time()
    frames = [
        labeller.label(own, encoding.states, sentence.language)
        for sentence, own, encoding in zip(sentences, tokens, encodings, strict=True)
    ]
    seconds = {"encoder": encoded - started, "labeller": time.process_time() - encoded}
    return frames, {name: round(25_000 * each / sum(map(len, tokens)), 1) for name, each in seconds.items()}


def scores(pairs):
    counted = {"gold frames": sum(len(frames) for frames, _ in pairs)}
    return counted | {name: round(value, 1) for name, value in frame_f1(pairs).items()}


def part(sentences, predicted, belongs):
    pairs = [
        ([frame], [other for other in frames if other.predicate == frame.predicate])
        for sentence, frames in zip(sentences, predicted, strict=True)
        for frame in sentence.frames
        if belongs(sentence, frame)
    ]
    no_agent = sum(all(f.role != "agent" for frame in found for f in frame.fillers) for _, found in pairs)
    return scores(pairs) | {"given no agent": no_agent}


if __name__ == "__main__":
    split = sys.argv[1] if sys.argv[1:] else "dev"
    threadpool_limits(1)
    labeller = RoleLabeller.load()
    encoder = Encoder(labeller.encoder_name, threads=1)
    result = {}
    for language in ("en", "es"):
        sentences = gold(language, split)
        expected = [sentence.frames for sentence in sentences]
        predicted, milliseconds = label(sentences)
        result[language] = {
            "sentences": len(sentences),
            "all": scores(list(zip(expected, predicted, strict=True))),
            "lower-cased": scores(list(zip(expected, label(sentences, str.lower)[0], strict=True))),
            "passives": part(sentences, predicted, is_passive),
            "CPU milliseconds for 25 tokens": milliseconds,
        }
        if language == "es":
            result[language]["no subject before"] = part(sentences, predicted, has_no_subject_before)
    show(f"roles_{split}", result)
