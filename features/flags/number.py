"""`number`: a number, time or date differs, or two numbers have changed places."""

from collections.abc import Collection
from itertools import pairwise, permutations

from cnrc_sts.features.analysis import Concerned, Pair, Sentence
from cnrc_sts.features.analysis.links import lexical_links
from cnrc_sts.features.analysis.numbers import differing_numbers
from cnrc_sts.languages.numbers.number import Certainty, Number

_MOST_COMPARED = 12  # Numbers a side; a table has too many for their nouns to tell them apart.


def check(pair: Pair) -> Concerned:
    wrong = differing_numbers(pair)
    if not any(wrong):
        wrong = _exchanged(pair, pair.source.numbers, pair.target.numbers)
    if not any(wrong):
        wrong = _backwards(pair)
    first, second = ([index for n in numbers for index in range(n.start, n.end)] for numbers in wrong)
    return (first, second) if first or second else None


def _exchanged(pair: Pair, source: list[Number], target: list[Number]) -> tuple[list[Number], list[Number]]:
    """Two numbers that each count what the other should: 2 tablets every 8 hours, 8 tablets every 2 hours."""
    if not (2 <= len(source) <= _MOST_COMPARED and 2 <= len(target) <= _MOST_COMPARED):
        return [], []
    counted = _counted(pair.target, target)
    matches = [
        (a, i, b, j) for a, i in _counted(pair.source, source) for b, j in counted if a.values & b.values
    ]
    for (a, i, b, j), (c, k, d, m) in permutations(matches, 2):
        if a.values.isdisjoint(c.values):
            linked = lexical_links(pair)
            if linked[i, m] and linked[k, j] and not linked[i, j] and not linked[k, m]:
                return [a, c], [b, d]
    return [], []


def _backwards(pair: Pair) -> tuple[list[Number], list[Number]]:
    """A range or a change that runs the other way: del 4 % al 6 %, from 6% to 4%."""
    source, target = _ranges(pair.source), _ranges(pair.target)
    if len(source) == len(target) == 1:
        (a, b), (c, d) = source[0], target[0]
        if a.values & d.values and b.values & c.values and a.values.isdisjoint(c.values):
            return [a, b], [c, d]
    return [], []


def _ranges(side: Sentence) -> list[tuple[Number, Number]]:
    vocabulary = side.pack.number_vocabulary

    def follows(number: Number, words: Collection[str]) -> bool:
        return number.start > 0 and side.tokens[number.start - 1].text.lower() in words

    return [
        (first, second)
        for first, second in pairwise(side.numbers)
        if follows(first, vocabulary.range_starts) and follows(second, vocabulary.range_ends)
    ]


def _counted(side: Sentence, numbers: list[Number]) -> list[tuple[Number, int]]:
    """Each sure number that has a content word right after it, and that word."""
    word_at = {token: word for word, token in enumerate(side.words) if side.is_content[word]}
    return [(n, word_at[n.end]) for n in numbers if n.certainty == Certainty.SURE and n.end in word_at]
