"""`meaning`, and the networks' word tags as a second opinion on the rules."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.analysis.affinity import rule_cosines
from cnrc_sts.features.analysis.comparison import NOT_WRONG, comparison
from cnrc_sts.features.comparer.head import Sides
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.text.preparation import Span

Spans = tuple[Sequence[Span], Sequence[Span]]  # In the source and in the target.

_UNRELATED = 1.5  # Below this similarity no word is more to blame than the rest.
_MARGIN = 1.5  # In log odds: a word that is this near to the worst one is shown with it.
_SPREAD = 2  # Words. The doubt about a wrong number or negation reaches its neighbours.


def doubt(pair: Pair, finding: Finding, wrong: Sides) -> float:
    """The highest log odds of being wrong among the words that a rule points at."""
    sides = zip((pair.source, pair.target), wrong, _spans_of(pair, finding), strict=True)
    return max(float(odds[side.words_within(own)].max(initial=NOT_WRONG)) for side, odds, own in sides)


def locate(
    pair: Pair, explained: Sequence[Finding], wrong: Sides, sound: Sequence[Finding] = ()
) -> Spans | None:
    """The words of a risky pair that say something else, unless other flags have `explained` them.

    The words of `sound` are never blamed, though their neighbours may be.
    """
    sides = pair.source, pair.target
    if comparison(pair).similarity < _UNRELATED:
        return sides[0].spans(range(len(sides[0].tokens))), sides[1].spans(range(len(sides[1].tokens)))
    odds = [each.copy() for each in wrong]
    for finding in explained:
        for side, own, whole, covered in zip(sides, odds, wrong, _spans_of(pair, finding), strict=True):
            for word in side.words_within(covered):
                own[_reached_from(word, whole)] = NOT_WRONG
    for finding in sound:
        for side, own, covered in zip(sides, odds, _spans_of(pair, finding), strict=True):
            own[side.words_within(covered)] = NOT_WRONG
    worst = max(each.max() for each in odds)
    if (explained or sound) and worst < max(0, max(each.max() for each in wrong) - _MARGIN):
        return None
    blamed = [
        (own >= worst - _MARGIN) | ((own >= 0) & side.is_content)
        for side, own in zip(sides, odds, strict=True)
    ]
    if not all(map(np.any, blamed)):
        # The blame for a replaced word often falls on one side. The reader needs its counterpart too.
        first, second = (own.argmax() for own in odds)
        cosines = rule_cosines(pair)
        if cosines[first].argmax() == second or cosines[:, second].argmax() == first:
            blamed[0][first] = blamed[1][second] = True
    return _spans(sides[0], blamed[0]), _spans(sides[1], blamed[1])


def _reached_from(word: int, odds: Floats) -> list[int]:
    """A word and its neighbours. One that is doubted more, beyond a sound word, is an error of its own."""

    def stands_apart(other: int) -> bool:
        between = odds[min(word, other) + 1 : max(word, other)]
        return bool(odds[other] > odds[word] > 0 and (between < 0).any())

    nearby = range(max(word - _SPREAD, 0), min(word + _SPREAD + 1, len(odds)))
    return [other for other in nearby if not stands_apart(other)]


def whole_texts(pair: Pair) -> Spans:
    """Both texts from end to end, for a model that cannot say which words are wrong."""
    return [(0, len(pair.source.prepared.original))], [(0, len(pair.target.prepared.original))]


def _spans_of(pair: Pair, finding: Finding) -> Spans:
    return pair.in_input_order(finding.first, finding.second)  # Exchanging them twice undoes it.


def _spans(side: Sentence, is_chosen: NDArray[np.bool_]) -> list[Span]:
    return side.spans(np.array(side.words)[is_chosen].tolist())
