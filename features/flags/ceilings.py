"""The most that a pair with a serious error may score."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from cnrc_sts.features import registry
from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.flags.risk import Curve

FLAGGED = 3.4  # On the scale of STS, 3 is "important information differs" and 4 is "details differ".


class Ceilings(NamedTuple):
    """Limits to an output layer's score. One wrong word moves a weighted sum too little."""

    features: dict[str, Curve]  # For each value of a feature, the highest score.
    flags: dict[str, float]  # Rules that hold a score to FLAGGED, and the doubt that each needs.

    @classmethod
    def of(cls, content: Mapping[str, Any]) -> Self:
        """From its fields as JSON holds them."""
        return cls(
            {name: Curve.of(curve) for name, curve in content["features"].items()},
            {flag: float(least) for flag, least in content["flags"].items()},
        )

    def applied(self, pairs: Sequence[Pair], scores: Sequence[float]) -> list[float]:
        """Each pair's score, or its lowest ceiling if that is less."""
        values, limited = registry.compute(pairs, list(self.features)).tolist(), []
        for pair, score, row in zip(pairs, scores, values, strict=True):
            score = min(
                [score, *(curve(value) for curve, value in zip(self.features.values(), row, strict=True))]
            )
            limited.append(FLAGGED if score > FLAGGED and self.flags and self._is_flagged(pair) else score)
        return limited

    def _is_flagged(self, pair: Pair) -> bool:
        from cnrc_sts.features.flags.raising import raises_any  # The rules are slow to import.

        return not pair.is_empty and raises_any(pair, self.flags)
