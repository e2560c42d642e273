"""The numbers that only one side of a pair has."""

from cnrc_sts.features.analysis.pair import Pair, once
from cnrc_sts.languages.numbers.loose import Numbered, loosely_unmatched
from cnrc_sts.languages.numbers.matching import unmatched_numbers
from cnrc_sts.languages.numbers.number import Number


@once
def differing_numbers(pair: Pair) -> tuple[list[Number], list[Number]]:
    source, target = pair.source, pair.target
    if source.pack.number_words and target.pack.number_words:
        return unmatched_numbers(source.numbers, target.numbers)
    return loosely_unmatched(Numbered(source.tokens, source.numbers), Numbered(target.tokens, target.numbers))
