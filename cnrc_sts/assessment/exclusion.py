"""Keeping a test set's sentences, and those that it was translated from, out of the training data."""

from collections.abc import Sequence

from cnrc_sts.assessment.datasets import Data, Dataset, unscored_sets, without_sentences
from cnrc_sts.formats.rows import Layout
from cnrc_sts.networks.fingerprints import (
    SHIPPED_FINGERPRINTS,
    Fingerprints,
    read_fingerprints,
    shares_a_sentence,
)
from cnrc_sts.text.cleaning import sentence_key

# The years that a public set was translated from: this one gave 2016's MultiSource. Their fingerprints ship,
# so they are not fetched.
ORIGINALS = ("sts2016-en-test",)


def without_excluded(datasets: Sequence[Dataset], excluded: Data, layout: Layout) -> list[Dataset]:
    """The pairs that share no sentence with `excluded`, nor with a year that it was translated from."""
    kept = list(datasets)
    years = [read_fingerprints(SHIPPED_FINGERPRINTS / f"{year}.npz") for year in ORIGINALS]
    for pairs in unscored_sets(excluded, layout):
        keys = {sentence_key(text) for pair in pairs for text in pair} - {""}
        kept = [without_sentences(dataset, keys) for dataset in kept]
        for year in (year for year in years if _is_translated_from(year, pairs)):
            kept = [dataset.only(~shares_a_sentence(dataset.pairs, year)) for dataset in kept]
    return kept


def _is_translated_from(year: Fingerprints, pairs: Sequence[Sequence[str]]) -> bool:
    """Whether most pairs have exactly one side from that year. So a copy is known under any name."""
    first, second = (shares_a_sentence(((pair[side], "") for pair in pairs), year) for side in (0, 1))
    return bool(2 * (first != second).sum() > len(pairs))
