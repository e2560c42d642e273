"""What raised or lowered a score, in plain words. Features that measure one thing are added up."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from cnrc_sts.features.registry import Feature, all_features

_LEAST_POINTS = 0.05


class Influence(TypedDict):
    """Something about a pair in a `sentence`, and the `points` that it adds to an average pair's score."""

    sentence: str
    points: float


class Aspect(NamedTuple):
    """What to say when some features lower a score, and when they raise it."""

    lowered: str
    raised: str


_CEILING = Aspect("Something important seems to differ, which limits the score.", "")
_WHOLE = Aspect("Read as a whole, the texts differ in meaning.", "Read as a whole, the texts are alike.")
# Each with the features, and the groups of features, that measure it. The first that names one has it.
_ASPECTS = {
    Aspect("The numbers differ.", "No number differs."): "number_mismatch",
    Aspect("Only one text is negated.", "No negation is lost or added."): "negation_mismatch",
    Aspect("One text says more than the other.", "The texts say about as much."): "length_mismatch",
    Aspect("There are signs of a wrong word or phrase.", "There is little sign of a wrong word or phrase."): (
        "compared_error worst_word wrong_amount joint_error joint_worst_word joint_wrong_amount "
        "contradiction inferred_error inferred_amount tagged_error"
    ),
    Aspect("Who did what is not the same.", "Who did what is the same."): (
        "role_mismatch lost_verbs xmeant mt1_meant mt2_meant roles mt1_roles mt2_roles"
    ),
    Aspect("The wording is unusual.", "The wording is natural."): "fluency",
    Aspect(
        "Some words have no close match in the other text.", "Many words have a match in the other text."
    ): ("alignment plain content static faithfulness yisi phrase mt1_phrase mt2_phrase"),
}


def influences(features: Sequence[str], points: Sequence[float], by_ceiling: float) -> list[Influence]:
    """What the features' points come to, from what lowered the score most to what raised it most."""
    totals: dict[Aspect, float] = defaultdict(float, {_CEILING: min(by_ceiling, 0)})
    for name, own in zip(features, points, strict=True):
        totals[_aspect_of(all_features()[name])] += own
    return [
        {"sentence": aspect.lowered if total < 0 else aspect.raised, "points": total}
        for aspect, total in sorted(totals.items(), key=lambda each: each[1])
        if abs(total) >= _LEAST_POINTS
    ]


def _aspect_of(feature: Feature) -> Aspect:
    if not feature.is_built_in:
        own = f"{feature.name}: {feature.description}" if feature.description else f"{feature.name}."
        return Aspect(own, own)
    names = {feature.name, *feature.groups}
    return next((aspect for aspect, own in _ASPECTS.items() if names.intersection(own.split())), _WHOLE)
