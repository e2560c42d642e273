"""Features from one pass of the multilingual encoder: the sentence cosine, and words aligned in context."""

import numpy as np

from cnrc_sts.features.analysis import Pair, once
from cnrc_sts.features.analysis.links import paraphrase_links, word_similarity
from cnrc_sts.features.analysis.matching import (
    BestMatches,
    allowance,
    best_matches,
    has_counterpart,
    phrase_similarity,
    weighted_mean,
)
from cnrc_sts.features.analysis.reversal import reversed_roles
from cnrc_sts.features.registry import feature

# Reversed roles are sought only in pairs this short and this well aligned. Elsewhere the check is slow and
# mostly raises false alarms on loose paraphrases.
_ONE_CLAUSE = 18
_SAME_WORDS = 0.8

word_feature = feature("encoder", "alignment", needs=("encoder", "word_weights", "lexicon"))


@once
def _matches(pair: Pair) -> BestMatches:
    return best_matches(word_similarity(pair), pair.source.weights, pair.target.weights)


@feature("encoder", "sentence", needs=("encoder",))
def cosine(pair: Pair) -> float:
    """The cosine between the two sentence vectors."""
    return float(pair.source.encoding.vector @ pair.target.encoding.vector)


@feature("encoder", "sentence", needs=("encoder",))
def cosine_squared(pair: Pair) -> float:
    """The square of the cosine, which spreads out the close pairs."""
    return max(cosine(pair), 0) ** 2


@word_feature
def alignment_low(pair: Pair) -> float:
    """How well the words of the less covered side find a match."""
    return min(_matches(pair).coverage)


@word_feature
def alignment_high(pair: Pair) -> float:
    """How well the words of the better covered side find a match."""
    return max(_matches(pair).coverage)


@word_feature
def matched_share(pair: Pair) -> float:
    """How many words of the better covered side have a counterpart at all, however loose."""
    similarity = word_similarity(pair)
    return max(
        weighted_mean(has_counterpart(similarity.max(axis)), side.weights) for axis, side in pair.sides
    )


@word_feature
def one_to_one(pair: Pair) -> float:
    """How well the words match when each may be used only once."""
    return phrase_similarity(word_similarity(pair), pair.source.weights, pair.target.weights)


@word_feature
def length_allowance(pair: Pair) -> float:
    """Room for loose wording, which grows with the length of the texts."""
    weights = pair.source.weights, pair.target.weights
    return allowance(max(best_matches(pair.contextual_similarity, *weights).coverage), *weights)


@word_feature
def sharpest_difference(pair: Pair) -> float:
    """Whether each side has a weighty word with no counterpart, as when one replaces another."""
    linked, cosines = paraphrase_links(pair), pair.contextual_similarity
    return min(best_matches(np.where(linked, 1, cosines), pair.source.weights, pair.target.weights).sharpest)


@feature(
    "encoder",
    needs=("encoder", "word_weights", "lexicon", "roles"),
    speaks=lambda pack: pack.grammar is not None,
)
def role_mismatch(pair: Pair) -> float:
    """Whether the same words are there, but who did what to whom is reversed.

    Always 0 with an encoder that the role labeller was not trained on, to spare a second pass.
    """
    return float(
        len(pair.target.words) <= _ONE_CLAUSE
        and alignment_high(pair) >= _SAME_WORDS
        and pair.resources.roles.encoder_name == pair.resources.name("encoder")
        and reversed_roles(pair) is not None
    )
