"""Feature values of training sets, kept in the cache a column at a time. No text is stored.

The user's own features are never kept: there is no telling what files or variables they read.
"""

import importlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from cnrc_sts.base.storage import atomic_file, cache_folder, checksum, fingerprint, writing_to_cache
from cnrc_sts.base.version import VERSION
from cnrc_sts.features import registry
from cnrc_sts.features.registry import Matrix
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.expectation import DetectedLanguages, Expectation
from cnrc_sts.scoring.pipeline import Measured, Pipeline, Texts

_PACKAGES = ("base", "features", "languages", "networks", "relatedness", "text", "translation")


def cached_feature_matrix(
    pairs: Texts,
    names: Sequence[str],
    resources: Resources,
    expectation: Expectation,
    title: str = "Features",
) -> Matrix:
    """A row for each pair and a column for each feature, with only the new columns worked out."""
    folder = cache_folder() / "features" / fingerprint([VERSION, expectation, list(pairs)])[:24]
    paths = {
        name: folder
        / f"{name}-{fingerprint([code_checksum(), list(map(resources.identity, own.needs))])[:16]}.npy"
        for name in names
        if (own := registry.all_features()[name]).is_built_in
    }
    stored = {name: _stored(path, len(pairs)) for name, path in paths.items()}
    columns = {name: column for name, column in stored.items() if column is not None}
    if missing := [name for name in names if name not in columns]:
        columns |= zip(missing, _computed(pairs, missing, resources, expectation, title).T, strict=True)
        for name in paths.keys() & missing:
            with writing_to_cache(folder), atomic_file(paths[name]) as scratch:
                np.save(scratch, columns[name])
    return np.column_stack([columns[name] for name in names])


def _computed(
    pairs: Texts, names: Sequence[str], resources: Resources, expectation: Expectation, title: str
) -> Matrix:
    """Every pair is read in the expected languages, so that a column does not depend on the others."""
    detected = DetectedLanguages()

    def noted(measured: Measured) -> Matrix:
        for pair in measured.pairs:
            detected.add(pair.detected_languages)
        return measured.values

    rows = list(
        Pipeline(resources, [names]).run(noted, pairs, expectation, reads_other_languages=False, title=title)
    )
    detected.warn_if_most()
    return np.array(rows)


def _stored(path: Path, length: int) -> Matrix | None:
    try:
        column: Matrix = np.load(path)
    except (OSError, ValueError, EOFError):
        return None
    return column if column.shape == (length,) else None


@cache
def code_checksum() -> str:
    """Of all the code that a feature's value can depend on."""
    folders = [Path(importlib.import_module(f"cnrc_sts.{name}").__path__[0]) for name in _PACKAGES]
    return fingerprint([checksum(file) for folder in folders for file in sorted(folder.rglob("*.py"))])
