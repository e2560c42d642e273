"""The table of features. Everything that lists, computes or explains features reads it."""

import difflib
import importlib
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.errors import InputError
from cnrc_sts.features.analysis import Pair
from cnrc_sts.languages.pack import LanguagePack

Matrix = NDArray[np.float64]
PairFunction = Callable[[Pair], float]

_MODULES = (
    "contextual",
    "plain",
    "content",
    "static",
    "mismatches",
    "meant",
    "translated",
    "quality",
    "relatedness",
)


class Feature(NamedTuple):
    name: str
    groups: tuple[str, ...]
    needs: tuple[str, ...]  # Kinds of resource.
    description: str
    compute: Callable[[Sequence[Pair]], Iterable[float]]
    module: str  # Where it is defined. Cached values lapse when that code changes.
    speaks: Callable[[LanguagePack], bool] | None = None  # Whether a language has the rules that it needs.


_registered: dict[str, Feature] = {}


def register(feature: Feature) -> None:
    _registered[feature.name] = feature


def feature(
    *groups: str, needs: Sequence[str] = (), speaks: Callable[[LanguagePack], bool] | None = None
) -> Callable[[PairFunction], PairFunction]:
    """Register a function of one pair under its own name. Its docstring's first line is shown to users.

    `needs` names the kinds of resource that it uses. `speaks` is for a feature that only some languages have
    the rules for. A pair that lacks either is scored without the feature.
    """

    def decorate(function: PairFunction) -> PairFunction:
        description = (function.__doc__ or "").strip().partition("\n")[0]
        of_each = partial(map, function)
        register(
            Feature(
                function.__name__, groups, tuple(needs), description, of_each, function.__module__, speaks
            )
        )
        return function

    return decorate


@cache
def all_features() -> dict[str, Feature]:
    for module in _MODULES:
        importlib.import_module(f"cnrc_sts.features.measures.{module}")
    return _registered


def in_group(group: str) -> list[str]:
    return [name for name, each in all_features().items() if group in each.groups]


def resolve(names: Iterable[str] | str) -> list[str]:
    """Feature names without repeats, a group's name standing for its features."""
    resolved: list[str] = []
    for name in map(str.strip, names.split(",") if isinstance(names, str) else names):
        found = [name] if name in all_features() else in_group(name)
        if name and not found:
            groups = sorted({group for each in all_features().values() for group in each.groups})
            close = difflib.get_close_matches(name, [*all_features(), *groups])
            hint = f"did you mean {' or '.join(close)}? " if close else ""
            raise InputError(
                f"there is no feature or group named {name!r}: {hint}The groups: {', '.join(groups)}"
            )
        resolved += found
    if not resolved:
        raise InputError("name at least one feature")
    return list(dict.fromkeys(resolved))


def needs_of(names: Iterable[str]) -> list[str]:
    return sorted({kind for name in names for kind in all_features()[name].needs})


def compute(pairs: Sequence[Pair], names: Sequence[str]) -> Matrix:
    """A row for each pair and a column for each feature. A pair with an empty side gets zeros."""
    matrix = np.zeros((len(pairs), len(names)))
    rows = [index for index, pair in enumerate(pairs) if not pair.is_empty]
    if whole := [pairs[index] for index in rows]:
        for column, name in enumerate(names):
            matrix[rows, column] = list(all_features()[name].compute(whole))
    return matrix
