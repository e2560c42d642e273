"""Scores of frozen models on the report-only sets. Each is computed once and kept."""

import hashlib
from functools import cache
from typing import Any

import numpy as np

import cnrc_sts
from cnrc_sts.assessment.datasets import Dataset, read_datasets
from experiments.assessment.peer import cached_cosines
from experiments.common import RESOURCES, STS, WORK

_FILES = {
    "News": ["sts2016-es-en-test/STS.input.news.txt"],
    "MultiSource": ["sts2016-es-en-test/STS.input.multisource.txt"],
    "2016": ["sts2016-es-en-test/STS.input.news.txt", "sts2016-es-en-test/STS.input.multisource.txt"],
    "4a": ["sts2017-test/STS.input.track4a.es-en.txt"],
    "4b": ["sts2017-test/STS.input.track4b.es-en.txt"],
    "2017 English": ["sts2017-test/STS.input.track5.en-en.txt"],
    "2015 English": ["sts2015-en-test"],
}


@cache
def test_sets(name: str) -> list[Dataset]:
    return read_datasets([STS / path for path in _FILES[name]])


shipped = cache(cnrc_sts.load)


def scores(system: str, dataset: Dataset) -> np.ndarray:
    if system == "peer":
        return (cached_cosines(dataset.pairs) + 1) * 2.49  # Onto the scale; correlations do not change.
    frozen = hashlib.sha256((RESOURCES / "models" / system / "model.json").read_bytes()).hexdigest()[:12]
    path = WORK / "scores" / f"{system}-{frozen}-{dataset.name.replace('/', '-')}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, shipped(system).predict(dataset.pairs))
    return np.load(path)


def correlation(system: str, name: str) -> str:
    result = cnrc_sts.evaluate(*((each.gold, scores(system, each)) for each in test_sets(name)))
    return f"{result['weighted_pearson']:.3f} {interval(result['weighted_pearson_interval'])}"


def lead(first: str, second: str, name: str) -> str:
    sets = ((each.gold, scores(first, each), scores(second, each)) for each in test_sets(name))
    result = cnrc_sts.compare(*sets)
    chance = "p < 0.001" if result["p_value"] < 0.001 else f"p = {result['p_value']:.3f}"
    return f"{result['difference']:+.3f}, {chance}"


def interval(ends: list[float]) -> str:
    return f"({ends[0]:.3f}-{ends[1]:.3f})".replace("0.", ".")


def print_table(header: list[str], rows: list[list[Any]]) -> None:
    for cells in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|")
    print(flush=True)
