"""Training examples: gold sentences, some rewritten as careless text, with their encoder states."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.progress import track
from cnrc_sts.features.roles.gold import GoldSentence
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.networks.encoder import Encoder

_LOWER_CASE, _TITLE_CASE, _NO_FULL_STOP = 0.12, 0.04, 0.2  # Shares of the sentences.
_CHUNK = 2000


class Example(NamedTuple):
    gold: GoldSentence
    states: NDArray[np.float16]


def roughen(sentence: GoldSentence, seed: int) -> GoldSentence:
    """The sentence, or by chance the form that it would take as a headline or as raw MT output."""
    chance = random.Random(f"{seed} {sentence.text}")
    text, draw = sentence.text, chance.random()
    if draw < _LOWER_CASE:
        text = text.lower()
    elif draw < _LOWER_CASE + _TITLE_CASE:
        text = " ".join(word[:1].upper() + word[1:] for word in text.split())
    tokens = tokenize(text)
    if len(tokens) != len(sentence.tags):
        return sentence
    last = len(tokens) - 1
    if chance.random() < _NO_FULL_STOP and last > 0 and tokens[last].text == ".":
        ends = [filler.end for frame in sentence.frames for filler in frame.fillers]
        if max(ends + [frame.predicate + 1 for frame in sentence.frames], default=0) <= last:
            return sentence._replace(text=text[:-1].rstrip(), tags=sentence.tags[:-1])
    return sentence._replace(text=text)


def encode_examples(sentences: Sequence[GoldSentence], encoder: Encoder) -> list[Example]:
    examples = []
    for start in track(range(0, len(sentences), _CHUNK), "Encoding", unit="batch"):
        chunk = sentences[start : start + _CHUNK]
        encodings = encoder.encode([gold.text for gold in chunk], [tokenize(gold.text) for gold in chunk])
        for gold, encoding in zip(chunk, encodings, strict=True):
            examples.append(Example(gold, encoding.states.astype(np.float16)))
    return examples
