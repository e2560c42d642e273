"""Steps that the networks on numpy share."""

import numpy as np

from cnrc_sts.networks.pooling import Floats


def normalised(rows: Floats, epsilon: float = 1e-5) -> Floats:
    """(x - mean) / sqrt(variance + epsilon), for each row."""
    centred: Floats = rows - rows.sum(axis=1, keepdims=True) / rows.shape[1]
    centred /= np.sqrt(np.einsum("ij,ij->i", centred, centred) / rows.shape[1] + epsilon)[:, None]
    return centred


def softmax(scores: Floats) -> Floats:
    powers: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    powers /= powers.sum(axis=-1, keepdims=True)
    return powers


def gelu(values: Floats) -> Floats:
    """x (1 + tanh(0.7979 (x + 0.044715 x^3))) / 2."""
    outputs: Floats = np.tanh(values * (0.7978846 + 0.0356774 * values * values))
    outputs += 1
    outputs *= values
    outputs /= 2
    return outputs
