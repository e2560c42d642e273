"""Models of one feature and no fitting: the score is that feature times five."""

from collections.abc import Mapping

import numpy as np

from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.expectation import USUAL
from cnrc_sts.scoring.layer import Layer
from cnrc_sts.scoring.manifest import Manifest
from cnrc_sts.scoring.scorer import Fit, Scorer

BASELINES = ("cosine", "yisi")

_KNOTS = np.array([[-5.0, 0.1, 5.0], [0.0, 0.1, 5.0]])  # Values below zero keep their order.


def baseline(name: str, device: str, names: Mapping[str, str]) -> Manifest:
    resources = Resources(names, device=device)
    resources.recorded = {"encoder": {"name": resources.names["encoder"], **resources.identity("encoder")}}
    layer = Layer(np.array([5.0]), np.zeros(1), 0.0, _KNOTS)
    return Manifest([name], Scorer([Fit([name], layer)], resources, USUAL), {})
