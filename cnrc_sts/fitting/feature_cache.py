"""Feature values of training sets, kept in the cache a column at a time. No text is stored."""

import ast
import inspect
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from cnrc_sts.base.storage import atomic_file, cache_folder, fingerprint
from cnrc_sts.base.version import VERSION
from cnrc_sts.features import registry
from cnrc_sts.features.registry import Matrix
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.expectation import Expectation, Surprises
from cnrc_sts.scoring.pipeline import Measured, Pipeline, Texts


def cached_feature_matrix(
    pairs: Texts,
    names: Sequence[str],
    resources: Resources,
    expectation: Expectation,
    title: str = "Features",
) -> Matrix:
    folder = cache_folder() / "features" / fingerprint([VERSION, expectation, list(pairs)])[:24]
    paths = {}
    for name in names:
        feature = registry.all_features()[name]
        key = fingerprint([_code(feature.module), [resources.identity(kind) for kind in feature.needs]])
        paths[name] = folder / f"{name}-{key[:16]}.npy"
    columns = {name: column for name in names if (column := _stored(paths[name], len(pairs))) is not None}
    if missing := [name for name in names if name not in columns]:
        columns |= zip(missing, _computed(pairs, missing, resources, expectation, title).T, strict=True)
        folder.mkdir(parents=True, exist_ok=True)
        for name in missing:
            with atomic_file(paths[name]) as scratch:
                np.save(scratch, columns[name])
    return np.column_stack([columns[name] for name in names])


def _computed(
    pairs: Texts, names: Sequence[str], resources: Resources, expectation: Expectation, title: str
) -> Matrix:
    """Every pair is read in the expected languages, so that a column does not depend on the others."""
    surprises = Surprises()

    def noted(measured: Measured) -> Matrix:
        for pair in measured.pairs:
            surprises.add(pair.surprise)
        return measured.values

    rows = list(
        Pipeline(resources, [names]).run(noted, pairs, expectation, reads_strangers=False, title=title)
    )
    surprises.warn_if_most()
    return np.array(rows)


def _stored(path: Path, length: int) -> Matrix | None:
    try:
        column: Matrix = np.load(path)
    except (OSError, ValueError, EOFError):
        return None
    return column if column.shape == (length,) else None


@cache
def _code(module: str) -> str:
    return ast.dump(ast.parse(inspect.getsource(sys.modules[module])))
