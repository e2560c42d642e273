"""The table of features. Everything that lists, computes or explains features reads it."""

import difflib
import importlib
import math
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.errors import InputError, ResourceError, StsError
from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.plugins import described, load_entry_points
from cnrc_sts.features.probes import code_checksum, still_hold
from cnrc_sts.features.resources import KINDS, Resources
from cnrc_sts.languages.pack import LanguagePack

Matrix = NDArray[np.float64]
PairFunction = Callable[[Pair], float]
Speaks = Callable[[LanguagePack], bool]

COLUMN = "column:"

_HOME = "cnrc_sts.features.measures."
_MODULES = (
    "compared",
    "joint",
    "contextual",
    "plain",
    "content",
    "static",
    "mismatches",
    "meant",
    "translated",
    "inferred",
    "quality",
    "relatedness",
)


class Feature(NamedTuple):
    """A named number for each pair, and what is needed to work it out."""

    name: str
    groups: tuple[str, ...]
    needs: tuple[str, ...]  # Kinds of resource.
    description: str
    compute: Callable[[Sequence[Pair]], Iterable[float]]
    module: str  # Where it is defined.
    speaks: Speaks | None = None  # Whether a language has the rules that it needs.
    code: str = ""  # The `code_checksum` of a user's function.

    @property
    def is_built_in(self) -> bool:
        return self.module.startswith(_HOME)

    @property
    def is_users_code(self) -> bool:
        """Whether it is neither built in nor a column of the input."""
        return not (self.is_built_in or self.name.startswith(COLUMN))


class _Table(dict[str, Feature]):
    """It lists no `column:NAME`, and has one for any name."""

    def __missing__(self, name: str) -> Feature:
        if not name.startswith(COLUMN):
            raise KeyError(name)
        read = partial(map, partial(_cell, name.removeprefix(COLUMN)))
        return Feature(name, (), (), "A column of the input.", read, __name__)


def _cell(column: str, pair: Pair) -> float:
    if pair.cells is None:
        raise InputError(f"{COLUMN}{column} is a feature of this model: give it a table that has that column")
    return pair.cells.number(column)


_registered = _Table()


def register(feature: Feature) -> None:
    """The user's own feature replaces an earlier one of its name, as when a notebook's cell is run again."""
    if not feature.is_built_in:
        built_in = [each for each in all_features().values() if each.is_built_in]
        names = {each.name for each in built_in}
        if taken := {feature.name, *feature.groups} & names or {feature.name} & _group_names(built_in):
            raise InputError(f"{min(taken)} is the name of a built-in feature or group: choose another")
    _registered[feature.name] = feature


def _group_names(features: Iterable[Feature]) -> set[str]:
    return {group for each in features for group in each.groups}


@overload
def feature(function: PairFunction, /) -> PairFunction: ...
@overload
def feature(
    *groups: str, needs: Sequence[str] = (), speaks: Speaks | None = None
) -> Callable[[PairFunction], PairFunction]: ...
def feature(*groups: Any, needs: Sequence[str] = (), speaks: Speaks | None = None) -> Any:
    """Register a function of one pair under its own name. Its docstring's first line is shown to users.

    Args:
        groups: Names by which it can be chosen together with others. With none, `@feature` is enough.
        needs: The kinds of resource that it uses, such as "encoder" or "lexicon".
        speaks: Whether a language's pack has the rules that it needs.

    A pair whose languages lack either is scored without the feature.
    """
    if groups and callable(groups[0]):
        return feature()(groups[0])
    if unknown := set(needs) - KINDS.keys():
        raise InputError(f"needs takes a list of {', '.join(KINDS)}; not {min(unknown)!r}")

    def decorate(function: PairFunction) -> PairFunction:
        name, description = function.__name__, (function.__doc__ or "").strip().partition("\n")[0]
        of_each = partial(map, function)
        own = Feature(name, groups, tuple(needs), description, of_each, function.__module__ or "", speaks)
        register(own if own.is_built_in else own._replace(code=code_checksum(function)))
        return function

    return decorate


@cache
def all_features() -> dict[str, Feature]:
    for module in _MODULES:
        importlib.import_module(f"{_HOME}{module}")
    return _registered


def is_known(name: str) -> bool:
    """Installed plugins are loaded by the first name that is not built in."""
    if name not in all_features() and not name.startswith(COLUMN) and not in_group(name):
        load_entry_points()
    return name in all_features() or name.startswith(COLUMN)


def in_group(group: str) -> list[str]:
    return [name for name, each in all_features().items() if group in each.groups]


def resolve(names: Iterable[str] | str) -> list[str]:
    """Feature names without repeats, a group's name standing for its features."""
    resolved: list[str] = []
    for name in map(str.strip, names.split(",") if isinstance(names, str) else names):
        found = [name] if name and is_known(name) else in_group(name)
        if name and not found:
            groups = sorted(_group_names(all_features().values()))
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
            own = all_features()[name]
            matrix[rows, column] = list(own.compute(whole)) if own.is_built_in else _checked(own, whole)
    return matrix


def check_unchanged(own: Feature, resources: Resources) -> None:
    """Refuse a user's feature that no longer gives the values that a model was fitted with."""
    probes = resources.probes.get(own.name)
    if probes and not resources.loaded_once(
        own.compute, lambda: still_hold(probes, own.compute, own.code, resources)
    ):
        raise ResourceError(
            f"the feature {own.name} has changed since this model was trained. "
            "Train the model again, or restore the feature"
        )


def _checked(own: Feature, pairs: Sequence[Pair]) -> list[float]:
    """The values of a feature that the user wrote."""
    check_unchanged(own, pairs[0].resources)
    values: list[float] = []
    try:
        for value in own.compute(pairs):
            if not math.isfinite(value):
                raise ValueError(f"it gave {value}")
            values.append(value)
    except StsError:
        raise
    except Exception as error:
        text = pairs[len(values)].source.text[:40]
        raise InputError(f"the feature {own.name} failed on {text!r}: {described(error)}") from error
    return values
