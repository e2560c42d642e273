"""Record what the shipped networks met: `python -m experiments.models.fingerprints`.

It also records the years that public sets were translated from, and prints the share of each named set that
each model has met.
"""

from collections.abc import Iterator

import numpy as np

from cnrc_sts.assessment.datasets import read_datasets, unscored_sets
from cnrc_sts.assessment.exclusion import ORIGINALS
from cnrc_sts.assessment.named_sets import known_sets
from cnrc_sts.fitting.met import CROSS_ENCODER_MET, met_by, tuned_networks
from cnrc_sts.networks.fingerprints import (
    SHIPPED_FINGERPRINTS,
    Fingerprints,
    fingerprints_of,
    save_fingerprints,
    shares_a_sentence,
)
from cnrc_sts.networks.tuned import COMPARER, MET, describe_tuned, tuned_named
from cnrc_sts.scoring.loading import FITTED_MODELS, load
from experiments.assessment.reporting import print_table
from experiments.common import STS
from experiments.comparer import corpora, curriculum, marked, taught
from experiments.models.train import training_of


def sentences(data: object) -> Iterator[str]:
    return (text for pairs in unscored_sets(data) for pair in pairs for text in pair)


def met_by_the_comparer() -> Iterator[str]:
    """The sentences of each pair that people scored or labelled in its curriculum, with translations."""
    yield from (text for texts, _ in curriculum.scored_by_people() for text in texts)
    for english, translations in corpora.benchmark_translations().items():
        yield from (english, *translations.values())
    yield from (text for texts, _ in marked.paraphrases(False) for pair in texts.values() for text in pair)
    yield from (text for row in taught.machine_translations() for text in (*row["foreign"], *row["english"]))
    yield from (text for row in taught.crawled() for text in row["texts"])
    for collections in curriculum.marked_by_people().values():
        yield from (text for examples in collections for example in examples for text in example[:2])


def met_by_model(name: str) -> Fingerprints:
    """What its networks were tuned on, and what its output layer was fitted on."""
    model = load(name)
    by_networks = map(met_by, tuned_networks(model.selected, model.resources))
    return np.concatenate([fingerprints_of(sentences(training_of(name)[0])), *by_networks])


def path_of(name: str) -> str:
    entry = known_sets()[name]
    path = STS / entry.folder / next(iter(entry.files)) if len(entry.files) == 1 else STS / entry.folder
    return f"{path}:{entry.scale[0]}-{entry.scale[1]}"


if __name__ == "__main__":
    tuned = tuned_named(COMPARER)
    save_fingerprints(tuned.folder / MET, fingerprints_of(met_by_the_comparer()))
    describe_tuned(tuned.folder, tuned.content | {"records_met": True})
    SHIPPED_FINGERPRINTS.mkdir(exist_ok=True)
    save_fingerprints(CROSS_ENCODER_MET, fingerprints_of(sentences(path_of("stsbenchmark-train"))))
    for year in ORIGINALS:
        save_fingerprints(SHIPPED_FINGERPRINTS / f"{year}.npz", fingerprints_of(sentences(path_of(year))))
    met = {name: met_by_model(name) for name in FITTED_MODELS}
    rows = []
    for name in known_sets():
        pairs = [pair for each in read_datasets(path_of(name)) for pair in each.pairs]
        shares = (shares_a_sentence(pairs, fingerprints).mean() for fingerprints in met.values())
        rows.append([f"`{name}`", *(f"{share:.0%}" if share >= 0.005 else "" for share in shares)])
    print_table(["Set", *(f"`{name}`" for name in met)], rows)
