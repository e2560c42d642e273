"""Feature values of training sets, kept in the cache a column at a time. No text is stored."""

import ast
import inspect
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import atomic_file, cache_folder, fingerprint
from cnrc_sts.base.version import VERSION
from cnrc_sts.features import registry
from cnrc_sts.features.analysis import analyse
from cnrc_sts.features.registry import Matrix
from cnrc_sts.features.resources import Resources
from cnrc_sts.scoring.batching import batches, tuned_for_a_batch

Texts = Sequence[tuple[str, str]]


def feature_matrix(
    pairs: Texts, names: Sequence[str], resources: Resources, languages: str = "auto", title: str = "Features"
) -> Matrix:
    parts = []
    for batch in track(list(batches(pairs, lambda pair: pair)), title, unit="batch"):
        with tuned_for_a_batch():
            parts.append(registry.compute(analyse(batch, resources, languages), names))
    return np.concatenate(parts) if parts else np.empty((0, len(names)))


def cached_feature_matrix(
    pairs: Texts, names: Sequence[str], resources: Resources, languages: str = "auto", title: str = "Features"
) -> Matrix:
    folder = cache_folder() / "features" / fingerprint([VERSION, languages, list(pairs)])[:24]
    checksums = {kind: resources.identity(kind)["checksum"] for kind in registry.needs_of(names)}
    paths = {}
    for name in names:
        feature = registry.all_features()[name]
        key = fingerprint([_code(feature.module), [checksums[kind] for kind in feature.needs]])
        paths[name] = folder / f"{name}-{key[:16]}.npy"
    columns = {name: column for name in names if (column := _stored(paths[name], len(pairs))) is not None}
    if missing := [name for name in names if name not in columns]:
        columns |= zip(missing, feature_matrix(pairs, missing, resources, languages, title).T, strict=True)
        folder.mkdir(parents=True, exist_ok=True)
        for name in missing:
            with atomic_file(paths[name]) as scratch:
                np.save(scratch, columns[name])
    return np.column_stack([columns[name] for name in names])


def _stored(path: Path, length: int) -> Matrix | None:
    try:
        column: Matrix = np.load(path)
    except (OSError, ValueError, EOFError):
        return None
    return column if column.shape == (length,) else None


@cache
def _code(module: str) -> str:
    return ast.dump(ast.parse(inspect.getsource(sys.modules[module])))
