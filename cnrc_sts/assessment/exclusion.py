"""Keeping a test set's sentences, and those that it was translated from, out of the training data."""

from collections.abc import Sequence

from cnrc_sts.assessment.datasets import Data, Dataset, unscored_sets, without_sentences
from cnrc_sts.assessment.years import role_and_set
from cnrc_sts.formats.rows import Layout
from cnrc_sts.networks.fingerprints import SHIPPED_FINGERPRINTS, read_fingerprints, shares_a_sentence
from cnrc_sts.text.cleaning import sentence_key

# Each public set that was translated from another year. That year's fingerprints ship, so it is not fetched.
ORIGINALS = {"multisource": "sts2016-en-test"}


def without_excluded(datasets: Sequence[Dataset], excluded: Data, layout: Layout) -> list[Dataset]:
    """The pairs that share no sentence with `excluded`, nor with the year that a set of it comes from."""
    kept = list(datasets)
    for name, pairs in unscored_sets(excluded, layout):
        keys = {sentence_key(text) for pair in pairs for text in pair} - {""}
        kept = [without_sentences(dataset, keys) for dataset in kept]
        _, official_name = role_and_set(name) or ("", "")
        if official_name in ORIGINALS:
            originals = read_fingerprints(SHIPPED_FINGERPRINTS / f"{ORIGINALS[official_name]}.npz")
            kept = [dataset.only(~shares_a_sentence(dataset.pairs, originals)) for dataset in kept]
    return kept
