"""Which pairs a tuned network has met, so that no figure is taken from them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from cnrc_sts.base.errors import warn
from cnrc_sts.features import registry
from cnrc_sts.features.resources import Resources
from cnrc_sts.fitting.selection import Mask
from cnrc_sts.networks.fingerprints import (
    SHIPPED_FINGERPRINTS,
    Fingerprints,
    read_fingerprints,
    shares_a_sentence,
)
from cnrc_sts.networks.tuned import COMPARER, tuned_named

CROSS_ENCODER_MET = SHIPPED_FINGERPRINTS / "cross-encoder.npz"

_FEWEST_PAIRS = 30


def tuned_networks(names: Sequence[str], resources: Resources) -> frozenset[str]:
    """The networks behind these features that were tuned on scored pairs: comparers, and "cross_encoder"."""
    needs, networks = registry.needs_of(names), set()
    may_use_the_encoder = "encoder" in needs or any(
        registry.all_features()[name].is_users_code for name in names
    )
    if "comparer" in needs or (may_use_the_encoder and tuned_named(resources.name("encoder"))):
        networks.add(resources.comparer_name)
    if {"entailment_head", "joint_encoder"}.intersection(needs):  # They learned from its scored pairs.
        networks.add(COMPARER)
    if "cross_encoder" in needs:
        networks.add("cross_encoder")
    return frozenset(networks)


def met_by(network: str) -> Fingerprints | None:
    """The sentences of the scored pairs that it was tuned on, or None if it has no record."""
    if network == "cross_encoder":
        return read_fingerprints(CROSS_ENCODER_MET)
    tuned = tuned_named(network)
    return tuned.met() if tuned else None


class Unmet:
    """Finds, among some pairs, those that share no sentence with a scored pair that a network has met."""

    def __init__(self, pairs: Sequence[Sequence[str]]) -> None:
        self._pairs = pairs
        self._by_network = cache(self._by)

    def by(self, networks: frozenset[str]) -> Mask:
        """For each pair, whether it is new to all these networks."""
        unmet = np.ones(len(self._pairs), bool)
        for network in sorted(networks):
            unmet &= self._by_network(network)
        return unmet

    def _by(self, network: str) -> Mask:
        met = met_by(network)
        if met is None:
            warn(
                f"the comparer {network} has no record of the pairs that it met, so no figure is given: "
                "build it again"
            )
            return np.zeros(len(self._pairs), bool)
        return ~shares_a_sentence(self._pairs, met)


def gives_a_figure(unmet: Mask) -> bool:
    """Whether enough pairs are left for a correlation to mean something."""
    return bool(unmet.all() or unmet.sum() >= _FEWEST_PAIRS)
