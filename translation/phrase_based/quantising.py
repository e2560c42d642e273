"""Log probabilities in one byte each."""

import numpy as np
from numpy.typing import NDArray

STEP = -0.1  # A stored byte times this is a natural logarithm.


def quantise(logarithms: NDArray[np.floating]) -> NDArray[np.uint8]:
    return np.clip(np.rint(logarithms / STEP), 0, 255).astype(np.uint8)
