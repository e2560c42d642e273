"""Sentences and pairs as measures and flags see them. Each analysis is made on first use, and once."""

from cnrc_sts.features.analysis.pair import Concerned, Pair, once
from cnrc_sts.features.analysis.sentence import Sentence

__all__ = ["Concerned", "Pair", "Sentence", "once"]
