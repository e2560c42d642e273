"""Features from static vectors and the lexicon: no network runs on a sentence."""

from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.features.encoder import Floats, unit
from cnrc_sts.features.mapping import mapped, mapped_similarity
from cnrc_sts.features.matching import BestMatches, allowance, best_matches
from cnrc_sts.features.registry import feature

static_feature = feature("static", needs=("word_weights", "lexicon", "vectors"))


@once
def _importance(sentence: Sentence) -> Floats:
    return sentence.weights * sentence.resources.vectors.salience(mapped(sentence).likeliest)


@once
def _matches(pair: Pair) -> BestMatches:
    return best_matches(mapped_similarity(pair), _importance(pair.source), _importance(pair.target))


@static_feature
def static_cosine(pair: Pair) -> float:
    """The cosine between the weighted sums of each side's static vectors."""
    first, second = (
        unit(_importance(side) @ mapped(side).vectors[mapped(side).starts])
        for side in (pair.source, pair.target)
    )
    return float(first @ second)


@static_feature
def static_alignment_low(pair: Pair) -> float:
    """How well the words of the less covered side find a match, by static vectors."""
    return min(_matches(pair).coverage)


@static_feature
def static_alignment_high(pair: Pair) -> float:
    """How well the words of the better covered side find a match, by static vectors."""
    return max(_matches(pair).coverage)


@static_feature
def static_length_allowance(pair: Pair) -> float:
    """Room for loose wording, which grows with the length of the texts."""
    return allowance(static_alignment_high(pair), pair.source.weights, pair.target.weights)


@static_feature
def static_sharpest_difference(pair: Pair) -> float:
    """How weighty the worst matched words are, by static vectors."""
    return sum(_matches(pair).sharpest) / 2
