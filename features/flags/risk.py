"""The risk of a serious error of meaning, and the thresholds that were fitted with it."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, Self


class RiskModel(NamedTuple):
    """A noisy-or of the networks and the rules: risk = 1 - (1 - p) (1 - q1) (1 - q2) ...

    p is the logistic function of the bias plus the weighted features. Each q is a raised rule's chance of
    having found an error that the networks have missed.
    """

    bias: float
    features: dict[str, float]
    rules: dict[str, float]
    max_risk: float  # Above it, a pair raises `meaning`.
    least_doubt: dict[str, float]  # A rule is silenced if its words' log odds of being wrong are all lower.

    @classmethod
    def of(cls, content: Mapping[str, Any]) -> Self:
        """From its fields as JSON holds them."""
        features, rules, least_doubt = (
            {name: float(value) for name, value in content[key].items()}
            for key in ("features", "rules", "least_doubt")
        )
        return cls(float(content["bias"]), features, rules, float(content["max_risk"]), least_doubt)

    def risk(self, values: Sequence[float], raised: Collection[str]) -> float:
        """The risk of a pair that has these values of the `features`, and raised these flags."""
        weighted = (weight * value for weight, value in zip(self.features.values(), values, strict=True))
        sound = (1 - math.tanh((self.bias + sum(weighted)) / 2)) / 2
        return 1 - sound * math.prod(1 - chance for name, chance in self.rules.items() if name in raised)
