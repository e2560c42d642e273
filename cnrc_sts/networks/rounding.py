"""Weights in 8 bits, such that every kind of processor multiplies by them alike."""

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.networks.pooling import Floats


def rounded(weights: Floats) -> tuple[NDArray[np.int8], Floats]:
    """The weights as whole numbers, and the scale by which each row was multiplied.

    Without VNNI, a processor adds each two neighbouring products of an input (up to 255) and a weight in 16
    bits, and clips the sum. So two neighbouring weights must not add up to more than 128 either.
    """
    neighbours = weights[:, :-1:2] + weights[:, 1::2]
    largest = np.maximum(np.abs(weights).max(axis=1), np.abs(neighbours).max(axis=1))
    scales = (127 / np.where(largest > 0, largest, 127)).astype(np.float32)
    return np.rint(weights * scales[:, None]).astype(np.int8), scales
