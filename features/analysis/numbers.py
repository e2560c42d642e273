"""The numbers that only one side of a pair has."""

from cnrc_sts.features.analysis.pair import Pair, once
from cnrc_sts.features.analysis.sentence import Sentence
from cnrc_sts.languages.numbers.loose import Numbered, loosely_unmatched
from cnrc_sts.languages.numbers.matching import unmatched_numbers
from cnrc_sts.languages.numbers.number import Number
from cnrc_sts.languages.numbers.words import may_start_number


@once
def differing_numbers(pair: Pair) -> tuple[list[Number], list[Number]]:
    source, target = pair.source, pair.target
    if source.pack.number_words and target.pack.number_words:
        if _has_only_articles(source) and _has_only_articles(target):  # As most pairs have: un, una.
            return [], []
        return unmatched_numbers(source.numbers, target.numbers)
    return loosely_unmatched(Numbered(source.tokens, source.numbers), Numbered(target.tokens, target.numbers))


def _has_only_articles(side: Sentence) -> bool:
    """Of the words that can start a number."""
    vocabulary = side.pack.number_vocabulary
    return not any(map(may_start_number(vocabulary), set(side.forms).difference(vocabulary.articles)))
