"""The sets that tuning is judged by. None is report-only, and none is tuned on."""

import csv
import random
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from cnrc_sts.assessment.datasets import read_datasets
from cnrc_sts.base.correlation import pearson
from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.text.cleaning import clean
from experiments.common import STS
from experiments.comparer import corpora, marked
from experiments.comparer.corpora import detokenised, kept_on_disk
from experiments.comparer.held_out import UNTUNED_SETS, is_unreported

Labelled = list[tuple[str, str, float]]

_MOST = 400  # Pairs of a set.


def _sample(rows: list[Any], count: int = _MOST) -> list[Any]:
    return random.Random(0).sample(rows, min(len(rows), count))


def translated_benchmark(language: str) -> Labelled:
    """STS Benchmark's development split, the first sentence in translation."""
    return [
        (clean(row["sentence1"]), clean(english["sentence2"]), float(row["score"]))
        for row, english in zip(corpora.benchmark_rows(language), corpora.benchmark_rows("en"), strict=True)
        if row["split"] == "dev" and is_unreported(english["sentence1"], english["sentence2"])
    ]


def _year(*names: str) -> Labelled:
    paths = [
        f"{STS / path}{':0-4' if '-es-test' in path else ''}"
        for path in UNTUNED_SETS
        if path.split(".")[-2] in names
    ]
    return [
        (*map(detokenised, pair), float(gold))
        for dataset in read_datasets(paths)
        for pair, gold in zip(dataset.pairs, dataset.gold, strict=True)
        if is_unreported(*pair)
    ]


def _answers() -> Labelled:
    with (STS / "mohler2011" / "mohler_dataset_edited.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [
        (clean(row["desired_answer"]), clean(row["student_answer"]), float(row["score_avg"])) for row in rows
    ]


@kept_on_disk
def similarity_sets() -> dict[str, Labelled]:
    sets = {
        f"{language}-en": _sample(translated_benchmark(language), 600)
        for language in ("es", "zh", "nl", "pl")
    }
    sets["Spanish news"] = _sample(_year("news", "newswire"))
    sets["tweets"] = _sample(_year("tweet-news"))
    sets["definitions"] = _year("FNWN")
    sets["answers"] = _sample(_answers())
    return sets


def matched(examples: list[Example], count: int = _MOST) -> Labelled:
    matches = _sample(marked.matched_by_length(examples), count // 2)
    return [(each.first, each.second, float(each.error >= 0.5)) for match in matches for each in match]


def _strings(language: str) -> Labelled:
    """Interface strings that were held out, with their own translation or the next in length's."""
    pairs = [p for p in corpora.plain_strings(language) if corpora.is_development(p[1].lower())]
    pairs = sorted(_sample([p for p in pairs if is_unreported(*p)], 300), key=lambda pair: len(pair[1]))
    return [
        (foreign, pairs[at - wrong][1], wrong) for at, (foreign, _) in enumerate(pairs) for wrong in (0, 1)
    ]


@kept_on_disk
def error_sets() -> dict[str, Labelled]:
    others = [
        each
        for d in ("de-en", "ru-en", "en-it", "zh-en", "en-de")
        for each in matched(marked.biomedical(True, d), 160)
    ]
    return {
        "biomedical es": matched(marked.biomedical(True, "*es*")),
        "biomedical others": others,
        "general zh": matched(marked.general_mqm()),
        "hallucinations de": matched(marked.hallucinations()),
        "assessed et": matched(marked.assessed("et-en", "dev"), 300),
        "critical cs": matched(marked.critical("cs")),
        "reordered es": [(t["es"][0], t["en"][1], float(not same)) for t, same in marked.paraphrases(True)],
        "strings es": _strings("es"),
        "strings tr": _strings("tr"),
    }


def figures(judge: Any) -> dict[str, dict[str, float]]:
    """Pearson on each similarity set and the area under the ROC curve on each error set.

    `judge` gives a row for each pair: its similarity, its error, its worst tag and its cosine.
    """
    results: dict[str, dict[str, float]] = {}
    for name, rows in similarity_sets().items():
        outputs, gold = judge([row[:2] for row in rows]), [row[2] for row in rows]
        results[name] = {"similarity": pearson(outputs[:, 0], gold), "cosine": pearson(outputs[:, 3], gold)}
    for name, rows in error_sets().items():
        outputs = judge([row[:2] for row in rows]) * np.array([-1, 1, 1, -1])
        areas = [float(roc_auc_score([row[2] for row in rows], column)) for column in outputs.T]
        results[name] = dict(zip(("similarity", "error", "tags", "cosine"), areas, strict=True))
    return results
