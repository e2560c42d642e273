"""Features from the entailment network, which reads both sides together in any language."""

import math
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from typing import NamedTuple

import numpy as np

from cnrc_sts.base.storage import available_cores
from cnrc_sts.features.analysis import Pair, once
from cnrc_sts.features.measures import outputs
from cnrc_sts.features.registry import Feature, register
from cnrc_sts.networks.layers import normalised
from cnrc_sts.networks.pooling import Floats


class Inference(NamedTuple):
    entailed: Floats  # The chance that each side follows from the other.
    contradicted: Floats
    similarity: float
    error: float
    wrong_pieces: float  # How many are expected.
    tagged: float


def _tagged(states: Floats, tagger: Mapping[str, Floats]) -> float:
    """log(mean(exp(t))), where a layer of rectified units gives each word piece its log odds t."""
    hidden = np.maximum(normalised(states) @ tagger["hidden.weight"].T + tagger["hidden.bias"], 0)
    tags = hidden @ tagger["tag.weight"][0] + tagger["tag.bias"]
    return float(np.logaddexp.reduce(tags)) - math.log(len(tags)) if len(tags) else 0.0


@once
def _inference(pair: Pair) -> Inference:
    """The head judges both turns of each part. A long text has the error of its worst part."""
    chances, parts = pair.resources.entailment.read(pair.source.text, pair.target.text)
    head = pair.resources.entailment_head
    judged = ([head.compare(*turn) for turn in part] for part in parts)
    figures = [
        [(each.similarity, each.error, outputs.expected_count(each.wrong)) for each in part]
        for part in judged
    ]
    similarities, errors, wrong = np.mean(figures, axis=1).T.tolist()
    hypotheses = [turn[own].states[1:-1] for part in parts for own, turn in enumerate(part)]
    tagged = _tagged(np.concatenate(hypotheses), pair.resources.entailment_tagger)
    return Inference(chances[:, 0], chances[:, 2], fmean(similarities), max(errors), sum(wrong), tagged)


def _inferred(value: Callable[[Inference], float]) -> Callable[[Inference], float]:
    """Register a feature whose pairs go through the network side by side."""

    def compute(pairs: Sequence[Pair]) -> list[float]:
        pool = ThreadPoolExecutor(pairs[0].resources.threads or available_cores())
        try:
            return list(map(value, pool.map(_inference, pairs)))
        finally:
            pool.shutdown(cancel_futures=True)

    needs = "entailment", "entailment_head", "entailment_tagger"
    register(Feature(value.__name__, ("entailment",), needs, value.__doc__ or "", compute, __name__))
    return value


@_inferred
def entailment_low(inference: Inference) -> float:
    """The chance that one side follows from the other, in the weaker direction."""
    return float(inference.entailed.min())


@_inferred
def entailment_high(inference: Inference) -> float:
    """The chance that one side follows from the other, in the stronger direction."""
    return float(inference.entailed.max())


@_inferred
def entailment_odds(inference: Inference) -> float:
    """The log odds of the weaker direction's entailment, which tell near certainties apart."""
    chance = min(max(entailment_low(inference), 1e-3), 1 - 1e-4)
    return math.log(chance / (1 - chance))


@_inferred
def contradiction(inference: Inference) -> float:
    """The chance that the sides contradict each other: the mean of both directions."""
    return float(inference.contradicted.mean())


@_inferred
def inferred_similarity(inference: Inference) -> float:
    """The similarity that a head on the entailment network's states gives, from 0 to 1."""
    return outputs.share_of_scale(inference.similarity)


@_inferred
def inferred_error(inference: Inference) -> float:
    """That head's log odds of a serious error of meaning, kept within 6 of zero."""
    return outputs.bounded(inference.error)


@_inferred
def inferred_amount(inference: Inference) -> float:
    """How many word pieces that head expects to be wrong: log(1 + the sum of their chances)."""
    return math.log1p(inference.wrong_pieces)


@_inferred
def tagged_error(inference: Inference) -> float:
    """How wrong the words seem to a tagger on the entailment network's states."""
    return inference.tagged
