"""Features from static vectors and the lexicon: no network runs on a sentence."""

import math

from cnrc_sts.base.word_cache import for_each_word
from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.features.analysis.links import content_weights, paraphrase_links, with_links
from cnrc_sts.features.analysis.mapping import mapped, mapped_similarity
from cnrc_sts.features.analysis.matching import CONTENT_WORD, LONGEST, BestMatches, best_matches
from cnrc_sts.features.registry import feature
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.translation.further_lexicons import FurtherLexicon

static_feature = feature("static", needs=("word_weights", "lexicon", "vectors"))
_reliability = for_each_word(FurtherLexicon.reliability)


def _importance(sentence: Sentence) -> Floats:
    resources, language = sentence.resources, sentence.language
    rows, starts = mapped(sentence)
    importance = content_weights(sentence) * resources.vectors.salience_at(rows.take(starts))
    if language != ENGLISH and isinstance(lexicon := resources.lexicon_of(language), FurtherLexicon):
        importance *= list(map(_reliability(lexicon), sentence.forms))
    return importance


@once
def _matches(pair: Pair) -> BestMatches:
    similarity = with_links(mapped_similarity(pair), pair)
    matches = best_matches(similarity, _importance(pair.source), _importance(pair.target))
    if isinstance(pair.lexicon, FurtherLexicon) and pair.target.language == ENGLISH:
        # So that one output layer and one cut-off serve every language.
        return matches._replace(
            coverage=tuple(min(each / pair.lexicon.coverage, 1) for each in matches.coverage)
        )
    return matches


@static_feature
def static_alignment_low(pair: Pair) -> float:
    """How well the words of the less covered side find a match, by static vectors."""
    return min(_matches(pair).coverage)


@static_feature
def static_alignment_high(pair: Pair) -> float:
    """How well the words of the better covered side find a match, by static vectors."""
    return max(_matches(pair).coverage)


@static_feature
def static_sharpest_difference(pair: Pair) -> float:
    """Whether each side has a weighty word with no counterpart, by static vectors."""
    return min(_matches(pair).sharpest)


@feature("static", needs=("word_weights", "lexicon"))
def shared_content(pair: Pair) -> float:
    """How much content the lexicon finds on both sides.

    ln(1 + n), for the summed idf of a side's linked content words in tens; the lower of the two.
    """
    linked = paraphrase_links(pair)
    shared = min(float(side.weights @ (linked.any(axis) & side.is_content)) for axis, side in pair.sides)
    return math.log1p(min(shared / CONTENT_WORD, LONGEST))
