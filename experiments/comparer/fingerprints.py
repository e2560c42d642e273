"""Record what the shipped networks met: `python -m experiments.comparer.fingerprints`.

It also records the years that public sets were translated from, and prints the share of each named set that
each network has met.
"""

from collections.abc import Iterator

from cnrc_sts.assessment.datasets import read_datasets, unscored_sets
from cnrc_sts.assessment.exclusion import ORIGINALS
from cnrc_sts.assessment.named_sets import known_sets
from cnrc_sts.fitting.met import CROSS_ENCODER_MET, Unmet
from cnrc_sts.networks.fingerprints import SHIPPED_FINGERPRINTS, fingerprints_of, save_fingerprints
from cnrc_sts.networks.tuned import COMPARER, MET, describe_tuned, tuned_named
from experiments.assessment.reporting import print_table
from experiments.common import STS
from experiments.comparer import corpora, curriculum, marked, taught


def sentences(data: object) -> Iterator[str]:
    return (text for _, pairs in unscored_sets(data) for pair in pairs for text in pair)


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
    for year in ORIGINALS.values():
        save_fingerprints(SHIPPED_FINGERPRINTS / f"{year}.npz", fingerprints_of(sentences(path_of(year))))
    rows = []
    for name in known_sets():
        unmet = Unmet([pair for each in read_datasets(path_of(name)) for pair in each.pairs])
        shares = (1 - unmet.by(frozenset([network])).mean() for network in (COMPARER, "cross_encoder"))
        rows.append([f"`{name}`", *(f"{share:.0%}" for share in shares)])
    print_table(["Set", "The comparer", "The cross-encoder"], rows)
