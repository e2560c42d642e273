"""The risk of a serious error of meaning, and the thresholds that were fitted with it."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

ANY_SCRIPT = "other"
_KINDS = frozenset(
    ["negation", "roles", "omission"]
)  # What a second opinion may raise in place of `meaning`.


class Curve(NamedTuple):
    """Straight lines between some points, and level beyond them."""

    inputs: list[float]
    outputs: list[float]

    @classmethod
    def of(cls, content: Sequence[Sequence[float]]) -> Self:
        """From its two lists as JSON holds them."""
        inputs, outputs = zip(*zip(*content, strict=True), strict=True)
        return cls(list(map(float, inputs)), list(map(float, outputs)))

    def __call__(self, value: float) -> float:
        return float(np.interp(value, self.inputs, self.outputs))


class SecondOpinion(NamedTuple):
    """A bias and weights that replace a risk model's own for the pairs that those doubt.

    Its features are the joint encoder's too, and so only these pairs take its time.
    """

    bias: float
    features: dict[str, float]
    doubtful: Curve  # For each length in words, the first opinion's chance from which it is asked.
    sure: Curve  # And that from which it cannot lower the first, since it has blind spots of its own.

    def combined(self, first: float, second: float, words: int) -> float:
        """The chance of an error, by both opinions."""
        return max(first, second) if first >= self.sure(words) else second


class RiskModel(NamedTuple):
    """A noisy-or of the networks and the rules: risk = 1 - (1 - p) (1 - q1) (1 - q2) ...

    p is the logistic function of the bias plus the weighted features. Each q is a raised rule's chance of
    having found an error that the networks have missed.
    """

    bias: float
    features: dict[str, float]
    rules: dict[str, float]
    max_risk: float  # Above it, a pair raises `meaning`, unless there are `max_risks`.
    least_doubt: dict[str, float]  # A rule is silenced if its words' log odds of being wrong are all lower.
    max_risks: Mapping[str, Curve] = {}  # For each script, by the length in words.
    second_opinion: SecondOpinion | None = None

    @classmethod
    def of(cls, content: Mapping[str, Any]) -> Self:
        """From its `content`."""
        second = content.get("second_opinion")
        return cls(
            float(content["bias"]),
            _numbers(content["features"]),
            _numbers(content["rules"]),
            float(content["max_risk"]),
            _numbers(content["least_doubt"]),
            {script: Curve.of(curve) for script, curve in content.get("max_risks", {}).items()},
            second
            and SecondOpinion(
                float(second["bias"]),
                _numbers(second["features"]),
                Curve.of(second["doubtful"]),
                Curve.of(second["sure"]),
            ),
        )

    def content(self) -> dict[str, Any]:
        """Its fields as JSON holds them, without the optional ones that it lacks."""
        second = self.second_opinion
        fields = self._asdict() | {"second_opinion": second and second._asdict()}
        return {name: value for name, value in fields.items() if value or name not in self._field_defaults}

    @property
    def feature_names(self) -> set[str]:
        """Those of either opinion."""
        return {*self.features, *(self.second_opinion.features if self.second_opinion else ())}

    def risk(self, chance: float, raised: Collection[str]) -> float:
        """The risk of a pair that raised these flags, and whose `chance` of an error the networks gave."""
        return 1 - (1 - chance) * math.prod(1 - own for name, own in self.rules.items() if name in raised)

    def threshold(self, script: str, words: int) -> float:
        """The risk above which a pair raises `meaning`."""
        curve = self.max_risks.get(script) or self.max_risks.get(ANY_SCRIPT)
        return curve(words) if curve else self.max_risk

    def is_too_risky(self, chance: float, risk: float, script: str, words: int) -> bool:
        """Whether a pair passes the threshold. Those fitted with a second opinion are for its `chance`."""
        is_of_chance = self.second_opinion and self.max_risks
        return (chance if is_of_chance else risk) > self.threshold(script, words)

    def raises(self, flags: Collection[str]) -> bool:
        """Whether the networks may raise one of these flags."""
        return "meaning" in flags or bool(self.second_opinion and _KINDS.intersection(flags))


def chance_of_error(opinion: RiskModel | SecondOpinion, values: Sequence[float]) -> float:
    """The logistic function of the bias plus the weighted values of the opinion's `features`."""
    weighted = (weight * value for weight, value in zip(opinion.features.values(), values, strict=True))
    return (1 + math.tanh((opinion.bias + sum(weighted)) / 2)) / 2


def _numbers(content: Mapping[str, Any]) -> dict[str, float]:
    return {name: float(value) for name, value in content.items()}
