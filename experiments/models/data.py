"""The training sets of the shipped models, free of every sentence that the models are reported on."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Set
from functools import cache

import numpy as np

from cnrc_sts.assessment.datasets import Dataset, read_datasets, sentences_of, without_sentences
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.text.cleaning import sentence_key
from experiments.common import ROOT, STS
from experiments.translating.corpus import news

ENGLISH_YEARS = ("sts2012-en-train", "sts2012-en-test", "sts2013-en-test", "sts2014-en-test")
TRIAL = STS / "sts2016-es-en-trial" / "STS.input.crosslingual-trial.txt"


@cache
def reported_sentences() -> set[str]:
    # English 2016 is not reported on, but it holds the originals of the 2016 MultiSource pairs.
    folders = ("sts2016-es-en-test", "sts2017-test", "sts2015-en-test", "sts2016-en-test")
    return sentences_of([STS / folder for folder in folders])


def purged(datasets: Iterable[Dataset]) -> list[Dataset]:
    before = list(datasets)
    after = [without_sentences(dataset, reported_sentences()) for dataset in before]
    total, kept = (sum(len(dataset.pairs) for dataset in each) for each in (before, after))
    print(f"dropped {total - kept} of {total} pairs that share a sentence with a reported set")
    return after


def english() -> list[Dataset]:
    return read_datasets([STS / year for year in ENGLISH_YEARS])


def spanish() -> list[Dataset]:
    return read_datasets([f"{STS / folder}:0-4" for folder in ("sts2014-es-test", "sts2015-es-test")])


def trial() -> list[Dataset]:
    return read_datasets(TRIAL)


def translated_benchmark(
    splits: Iterable[str] = ("train", "dev"), avoid: Set[str] = frozenset()
) -> list[Dataset]:
    """STS Benchmark rows up to 2014 as crosslingual pairs: one side in machine-translated Spanish."""
    by_source: dict[str, list[tuple[tuple[str, str], float]]] = defaultdict(list)
    leaking, avoid = 0, reported_sentences() | avoid
    for split in splits:
        with (STS / "stsbenchmark-es" / f"stsb-es-{split}.csv").open(encoding="utf-8", newline="") as file:
            translations = list(csv.reader(file))
        originals = open_pairs(STS / "stsbenchmark" / f"sts-{split}.csv")
        for index, (row, translated) in enumerate(zip(originals, translations, strict=True)):
            _, source, year, _, score = row.values[:5]
            if int(year[:4]) > 2014:
                continue
            if not avoid.isdisjoint(map(sentence_key, row.texts)):
                leaking += 1
                continue
            side = index % 2
            by_source[source].append(((translated[side], row.texts[1 - side]), float(score)))
    print(f"dropped {leaking} translated pairs whose English originals must stay out")
    return [
        Dataset(
            f"stsbenchmark-es/STS.input.{source}.txt", [pair for pair, _ in rows], [gold for _, gold in rows]
        )
        for source, rows in by_source.items()
    ]


def domain_of(dataset: Dataset) -> str:
    """MSRpar, headlines and so on, whatever the year and the languages."""
    name = dataset.name.removesuffix(".txt").rpartition(".")[2]
    return "Spanish news" if dataset.name.startswith(("sts2014-es", "sts2015-es")) else name


def by_domain(datasets: Iterable[Dataset]) -> list[Dataset]:
    """One set a domain, so that holding out a set also holds out its other years and its translations."""
    groups = defaultdict(list)
    for dataset in datasets:
        groups[domain_of(dataset)].append(dataset)
    return [
        Dataset(
            name,
            [pair for each in group for pair in each.pairs],
            np.concatenate([each.gold for each in group]),
        )
        for name, group in groups.items()
    ]


def many_domains() -> list[Dataset]:
    return purged([*english(), *translated_benchmark(), *spanish()])


def minimal_pairs() -> list[Dataset]:
    """The model-labelled development contrasts: 5 if faithful, and 3 (something important differs) if broken.

    STS data has almost no pair that differs in its roles alone. These come as two sets, so that
    cross-validation can see what one half teaches about the other.
    """
    rows = [line.split("\t") for line in read_lines(ROOT / "experiments" / "contrasts" / "development.tsv")][
        1:
    ]
    rows = [row for row in rows if row[0] not in ("untranslated", "language")]
    halves = [[(row[1], english) for row in rows[half::2] for english in row[2:4]] for half in (0, 1)]
    return [
        Dataset(f"minimal pairs {n}", pairs, [5.0, 3.0] * (len(pairs) // 2))
        for n, pairs in enumerate(halves, 1)
    ]


def unseen_by_cross_encoder() -> list[Dataset]:
    """Pairs with no sentence in STS Benchmark train, which the cross-encoder was trained on.

    English pairs need no translation and would flatter it, so only a sample of the other domains joins in.
    """
    seen = sentences_of(STS / "stsbenchmark" / "sts-train.csv")
    translated = by_domain(purged([*translated_benchmark(["dev"], avoid=seen), *spanish()]))
    others = [each for each in by_domain(purged(english())) if each.name not in {t.name for t in translated}]
    unseen = [without_sentences(each, seen) for each in others]
    samples = [each.only(np.random.default_rng(0).permutation(len(each.pairs)) < 200) for each in unseen]
    return [each for each in [*translated, *samples] if len(each.pairs) >= 30]


def forum() -> list[Dataset]:
    """Model-labelled questions, advice and notices, where the wording is often shared but not the subject."""
    return purged(read_datasets(ROOT / "experiments" / "contrasts" / "forum.tsv"))


def parallel_news() -> list[Dataset]:
    """What a parallel corpus holds: translations (5), neighbours in one article (1) and unrelated lines (0).

    The labels follow from the construction. The lexicon and the translator were not trained on these lines.
    """
    lines = news(tuning=True)
    pairs, gold = [], []
    for row in range(0, len(lines) - 2, 3):
        distance, score = ((0, 5.0), (2, 1.0), (0, 5.0), (len(lines) // 2, 0.0))[row // 3 % 4]
        pairs.append((lines[row][0], lines[(row + distance) % len(lines)][1]))
        gold.append(score)
    return purged([Dataset("parallel news", pairs, gold)])


def model_labelled() -> list[Dataset]:
    """Kinds of pair that users bring and the STS years lack."""
    return [*forum(), *parallel_news()]
