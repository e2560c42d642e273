"""Every path through a band, for fitting the cues' weights as a conditional random field."""

from collections.abc import Sequence

import numba
import numpy as np
from scipy.optimize import minimize

from cnrc_sts.aligning.encoded import Encoded
from cnrc_sts.aligning.evidence import CUES, SHAPES
from cnrc_sts.aligning.links import cue_rows, narrowed
from experiments.aligning.documents import Link


class Lattice:
    def __init__(self, first: Encoded, second: Encoded, gold: set[Link]) -> None:
        (low, high), ratio = narrowed(first, second)
        nodes = np.cumsum([0, *(high - low)])[:-1] - low
        rows = [None, *cue_rows(first, second, (low, high), ratio)]
        edges, cues, links, nothing = [], [], [], np.zeros(len(CUES))
        for i, row in enumerate(rows):
            for j in range(low[i], high[i]):
                for number, (a, b) in enumerate([*SHAPES, (1, 0), (0, 1)]):
                    if a <= i and low[i - a] <= j - b < high[i - a]:
                        edges.append((nodes[i - a] + j - b, nodes[i] + j))
                        cues.append(row[number, j - low[i]] if a and b else nothing)
                        links.append((tuple(range(i - a, i)), tuple(range(j - b, j))))
        self.edges, self.cues = np.array(edges), np.array(cues, float)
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
        right, right_shares = _forward_backward(self.edges, np.where(self.is_right, gains, -1e4))
        return every - right, (shares - right_shares) @ self.cues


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

    return minimize(objective, np.zeros(len(CUES)), jac=True, method="BFGS", tol=0.05).x / spreads
