"""Paths through two documents, for fitting the cues' weights as a conditional random field."""

from collections.abc import Mapping, Sequence

import numba
import numpy as np
from scipy.optimize import minimize

from cnrc_sts.aligning.encoded import Encoded
from cnrc_sts.aligning.evidence import CUES, SHAPES
from cnrc_sts.aligning.links import cue_rows, narrowed
from cnrc_sts.aligning.search import Step, link_of
from experiments.aligning.documents import Link

_WRONG_STEP = -30.0  # Where no path is wholly right, those with the fewest wrong steps count as right.


class Lattice:
    """Steps in the order of their ends, each with its cues."""

    def __init__(self, cues: Mapping[Step, np.ndarray], gold: set[Link]) -> None:
        points = {point: at for at, point in enumerate(sorted({point for step in cues for point in step}))}
        self.edges = np.array([[points[point] for point in step] for step in cues])
        self.cues, links = np.array(list(cues.values()), float), [numbers_of(link_of(step)) for step in cues]
        # Any step is right where the gold has a link that no step can take.
        taken = gold & set(links)
        firsts, seconds = ({at for link in taken for at in link[side]} for side in (0, 1))
        self.is_right = np.array(
            [link in taken or (firsts.isdisjoint(link[0]) and seconds.isdisjoint(link[1])) for link in links]
        )

    def loss(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """Minus the log probability of the right paths, and its gradient."""
        gains = self.cues @ weights
        every, shares = _forward_backward(self.edges, gains)
        right, right_shares = _forward_backward(self.edges, gains + _WRONG_STEP * ~self.is_right)
        return every - right, (shares - right_shares) @ self.cues


def numbers_of(link: tuple[range, range]) -> Link:
    return tuple(link[0]), tuple(link[1])


def cues_in_band(first: Encoded, second: Encoded) -> dict[Step, np.ndarray]:
    (low, high), ratio = narrowed(first, second)
    found, nothing = {}, np.zeros(len(CUES))
    for i, row in enumerate([None, *cue_rows(first, second, (low, high), ratio)]):
        for j in range(low[i], high[i]):
            for number, (a, b) in enumerate([*SHAPES, (1, 0), (0, 1)]):
                if a <= i and low[i - a] <= j - b < high[i - a]:
                    found[(i - a, j - b), (i, j)] = row[number, j - low[i]] if a and b else nothing
    return found


@numba.njit
def _forward_backward(edges: np.ndarray, gains: np.ndarray) -> tuple[float, np.ndarray]:
    ahead, behind = np.full(edges[-1, 1] + 1, -np.inf), np.full(edges[-1, 1] + 1, -np.inf)
    ahead[0] = behind[-1] = 0
    for at in range(len(edges)):
        start, end = edges[at]
        ahead[end] = np.logaddexp(ahead[end], ahead[start] + gains[at])
    for at in range(len(edges) - 1, -1, -1):
        start, end = edges[at]
        behind[start] = np.logaddexp(behind[start], behind[end] + gains[at])
    return ahead[-1], np.exp(ahead[edges[:, 0]] + gains + behind[edges[:, 1]] - ahead[-1])


def fitted(lattices: Sequence[Lattice], penalty: float = 0.1) -> np.ndarray:
    spreads = np.maximum(np.concatenate([each.cues[each.is_right] for each in lattices]).std(axis=0), 0.05)

    def objective(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        losses, gradients = zip(*(each.loss(scaled / spreads) for each in lattices), strict=True)
        return sum(losses) + penalty * scaled @ scaled, sum(gradients) / spreads + 2 * penalty * scaled

    return minimize(objective, np.zeros(len(spreads)), jac=True, method="BFGS", tol=0.05).x / spreads
