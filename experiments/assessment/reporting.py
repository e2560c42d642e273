"""Scores of frozen models on the report-only sets. Each is computed once and kept."""

import json
from functools import cache
from typing import Any

import numpy as np

import cnrc_sts
from cnrc_sts.assessment.datasets import Dataset, read_datasets
from cnrc_sts.base.storage import checksum, fingerprint
from cnrc_sts.fitting.feature_cache import code_checksum
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from cnrc_sts.scoring.saved import content_of
from experiments.assessment.peer import cached_cosines
from experiments.common import DATA, LABSE, MPNET, ROOT, STS, WORK

_FILES = {
    "News": ["sts2016-es-en-test/STS.input.news.txt"],
    "MultiSource": ["sts2016-es-en-test/STS.input.multisource.txt"],
    "2016": ["sts2016-es-en-test/STS.input.news.txt", "sts2016-es-en-test/STS.input.multisource.txt"],
    "4a": ["sts2017-test/STS.input.track4a.es-en.txt"],
    "4b": ["sts2017-test/STS.input.track4b.es-en.txt"],
    "2017 English": ["sts2017-test/STS.input.track5.en-en.txt"],
    "2015 English": ["sts2015-en-test"],
    "ar-en": ["sts2017-other-tracks/STS.input.track2.ar-en.txt"],
    "tr-en": ["sts2017-other-tracks/STS.input.track6.tr-en.txt"],
}
# By the end of a set's name.
_LANGUAGES = {"ar-en.txt": "ar+en", "tr-en.txt": "tr+en", "-de": "de+en", "-zh": "zh+en", "-es": "es+en"}
COSINES = {
    "MiniLM cosine": DEFAULT_ENCODER,
    "LaBSE cosine": LABSE,
    "mpnet cosine": MPNET,
}
PEER = "MiniLM cosine"


@cache
def test_sets(name: str) -> list[Dataset]:
    if name in _FILES:
        return read_datasets([STS / path for path in _FILES[name]])
    rows = [line.split("\t") for line in read_lines(DATA / "benchmarks" / f"{name}.tsv")]
    return [Dataset(name, [(row[0], row[1]) for row in rows], np.array([row[2] for row in rows], float))]


shipped = cache(cnrc_sts.load)


@cache
def _frozen(system: str) -> str:
    """It changes with the model, its resources or the code that scores."""
    scoring = sorted((ROOT / "cnrc_sts" / "scoring").glob("*.py"))
    return fingerprint([content_of(shipped(system)), code_checksum(), list(map(checksum, scoring))])[:12]


def verdicts(system: str, dataset: Dataset, with_flags: bool = True) -> list[dict[str, Any]]:
    name = f"{system}-{_frozen(system)}-{dataset.name.replace('/', '-')}{'-flags' if with_flags else ''}.json"
    if not (path := WORK / "scores" / name).exists():
        model = shipped(system)
        languages = next((each for end, each in _LANGUAGES.items() if dataset.name.endswith(end)), "auto")
        if with_flags:
            results = model.check(dataset.pairs, languages=languages)
        else:
            results = [{"score": score} for score in model.predict(dataset.pairs, languages=languages)]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(results))
    return json.loads(path.read_text())


def scores(system: str, dataset: Dataset) -> np.ndarray:
    if system in COSINES:  # Onto the scale; correlations do not change.
        return (cached_cosines(dataset.pairs, COSINES[system]) + 1) * 2.49
    return np.array([each["score"] for each in verdicts(system, dataset, with_flags=False)])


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
