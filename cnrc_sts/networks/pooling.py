"""From the states of a text's word pieces to its vector."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# Each takes the states, and the place of the first of them among the pieces, from 1.
POOLINGS: dict[str, Callable[[Floats, int], Any]] = {
    "cls": lambda states, _: states[0],
    "lasttoken": lambda states, _: states[-1],
    "max": lambda states, _: states.max(axis=0),
    "mean": lambda states, _: states.mean(axis=0),
    "mean_sqrt_len_tokens": lambda states, _: states.sum(axis=0) / math.sqrt(len(states)),
    "weightedmean": lambda states, first: np.average(states, 0, np.arange(len(states)) + first),
}

ACTIVATIONS: dict[str, Callable[[Floats], Any]] = {
    "Identity": lambda values: values,
    "Tanh": np.tanh,
    "ReLU": lambda values: np.maximum(values, 0),
    "Sigmoid": lambda values: (1 + np.tanh(values / 2)) / 2,
    "GELU": lambda values: values * (1 + np.vectorize(math.erf)(values / math.sqrt(2))) / 2,
}


def unit(vectors: Floats) -> Floats:
    """The vectors at length 1; zero vectors stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Floats = vectors / np.maximum(lengths, 1e-12)
    return scaled


def pool(states: Floats, modes: list[str], skipped: int = 0) -> Floats:
    """The modes' vectors end to end, over all but the first `skipped` pieces."""
    return np.concatenate([POOLINGS[mode](states[skipped:], skipped + 1) for mode in modes], dtype=np.float32)


def dense(vector: Floats, step: Mapping[str, Any], weights: Mapping[str, Floats]) -> Floats:
    """activation(W x + b), plus x or its projection if the step is residual."""
    result = ACTIVATIONS[step["activation"]](
        weights["linear.weight"] @ vector + weights.get("linear.bias", 0)
    )
    if step["residual"]:
        result = result + (weights["residual.weight"] @ vector if "residual.weight" in weights else vector)
    return np.asarray(result, np.float32)
