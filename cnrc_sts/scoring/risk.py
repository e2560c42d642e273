"""A model's own thresholds for checking, and the risk of a serious error of meaning."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from cnrc_sts.features import registry
from cnrc_sts.features.analysis import Pair

if TYPE_CHECKING:
    from cnrc_sts.features.flags import Flag


class Inspection(NamedTuple):
    flags: Sequence["Flag"] = ()
    risk: float | None = None


class Checking(NamedTuple):
    """risk = 1 - (1 - p) (1 - q1) (1 - q2) ...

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
        features, rules, least_doubt = (
            {name: float(value) for name, value in content[key].items()}
            for key in ("features", "rules", "least_doubt")
        )
        return cls(float(content["bias"]), features, rules, float(content["max_risk"]), least_doubt)

    def confirmed(self, pair: Pair, names: Collection[str]) -> list["Flag"]:
        from cnrc_sts.features.flags import find_flags, meaning

        return [
            flag
            for flag in find_flags(pair, names)
            if flag.name not in self.least_doubt
            or meaning.doubt(pair, flag[1:]) >= self.least_doubt[flag.name]
        ]

    def risk(self, values: Sequence[float], raised: Collection[str]) -> float:
        weighted = (weight * value for weight, value in zip(self.features.values(), values, strict=True))
        sound = (1 - math.tanh((self.bias + sum(weighted)) / 2)) / 2
        return 1 - sound * math.prod(1 - chance for name, chance in self.rules.items() if name in raised)


def inspect(pairs: Sequence[Pair], names: Collection[str], checking: Checking | None) -> list[Inspection]:
    """Those of the named flags that each pair raises. Its risk is worked out if `meaning` is among them."""
    if not names:
        return [Inspection()] * len(pairs)
    from cnrc_sts.features.flags import find_flags

    if checking is None:
        return [Inspection(find_flags(pair, names)) for pair in pairs]
    if "meaning" not in names:
        return [Inspection(checking.confirmed(pair, names)) for pair in pairs]
    rows = registry.compute(pairs, list(checking.features)).tolist()
    return [_with_risk(pair, row, names, checking) for pair, row in zip(pairs, rows, strict=True)]


def _with_risk(pair: Pair, values: list[float], names: Collection[str], checking: Checking) -> Inspection:
    from cnrc_sts.features.flags import FLAGS, Flag, meaning

    raised = checking.confirmed(pair, {*names, *checking.rules})
    flags = [flag for flag in raised if flag.name in names]
    if pair.is_empty:
        return Inspection(flags, 1.0)
    risk = checking.risk(values, {flag.name for flag in raised})
    if risk > checking.max_risk and (spans := meaning.locate(pair, [flag[1:] for flag in flags])):
        flags = sorted([*flags, Flag("meaning", *spans)], key=lambda flag: FLAGS.index(flag.name))
    return Inspection(flags, risk)
