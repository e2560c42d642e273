"""Scored pairs that no network was tuned on, for the output layers of the models on the comparer."""

import random

import numpy as np

from cnrc_sts.assessment.datasets import Dataset, read_datasets, sentences_of, without_sentences
from experiments.common import STS
from experiments.comparer import corpora
from experiments.comparer.corpora import detokenised
from experiments.comparer.development import error_sets
from experiments.comparer.held_out import UNTUNED_SETS, is_unreported
from experiments.models.data import by_domain, forum, minimal_pairs, purged, translated_benchmark, trial


def peoples_scores() -> list[Dataset]:
    """Nor was the cross-encoder: they share no sentence with STS Benchmark train."""
    seen = sentences_of(STS / "stsbenchmark" / "sts-train.csv")
    paths = [f"{STS / path}{':0-4' if '-es-test' in path else ''}" for path in UNTUNED_SETS[:5]]
    years = [
        Dataset(each.name, [tuple(map(detokenised, pair)) for pair in each.pairs], each.gold)
        for each in read_datasets(paths)
    ]
    sets = [*translated_benchmark(["dev"], avoid=seen), *years, *trial()]
    return [
        each for each in by_domain(purged(without_sentences(s, seen) for s in sets)) if len(each.pairs) >= 30
    ]


def by_construction() -> list[Dataset]:
    """A translation is 5, a neighbour in its article 1, and an unrelated line 0."""
    lines = [pair for pair in corpora.read_parallel("flores-devtest", "es") if is_unreported(*pair)]
    kinds = [(0, 5.0), (1, 1.0), (0, 5.0), (len(lines) // 2, 0.0)]
    prose = [
        ((lines[row][0], lines[(row + kinds[row // 5 % 4][0]) % len(lines)][1]), kinds[row // 5 % 4][1])
        for row in range(0, len(lines), 5)
    ]
    strings = [(row[:2], 5.0 - 5 * row[2]) for row in error_sets()["strings es"][::3]]
    return [
        Dataset(name, [tuple(pair) for pair, _ in rows], [gold for _, gold in rows])
        for name, rows in (("parallel prose", prose), ("interface strings", strings))
    ]


def untuned_sets(most: int) -> list[Dataset]:
    """At most so many pairs of each domain."""
    sets = [*peoples_scores(), *forum(), *minimal_pairs(), *by_construction()]
    orders = (random.Random(0).sample(range(len(each.pairs)), len(each.pairs)) for each in sets)
    return [each.only(np.array(order) < most) for each, order in zip(sets, orders, strict=True)]
