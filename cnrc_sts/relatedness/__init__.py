"""ESA, LSA and SSA, averaged across languages: Hassan, Banea and Mihalcea (2012)."""

from cnrc_sts.relatedness.building import build_space
from cnrc_sts.relatedness.evaluation import evaluate_relatedness
from cnrc_sts.relatedness.multilingual import score_relatedness
from cnrc_sts.relatedness.space import METHODS, Space

__all__ = ["METHODS", "Space", "build_space", "evaluate_relatedness", "score_relatedness"]
