"""`number`: a number, time or date differs, in its value, sign, unit or place."""

import copy
import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import pairwise, permutations, product

from cnrc_sts.features.analysis import Concerned, Pair, Sentence, once
from cnrc_sts.features.analysis.links import lexical_links
from cnrc_sts.features.analysis.numbers import differing_numbers
from cnrc_sts.languages.numbers.number import Certainty, Number
from cnrc_sts.languages.numbers.reading import Reading
from cnrc_sts.languages.numbers.rereading import reread
from cnrc_sts.languages.numbers.units import is_same_quantity, units_of
from cnrc_sts.languages.numbers.words import MONTH
from cnrc_sts.languages.tokens import is_word

_MOST_COMPARED = 12  # Numbers a side; a table has too many for their nouns to tell them apart.
_MOST_MATCHED = 100  # Each is tried against each.
_DASHES = ("-", "−", "–")
_CURRENCY_SIGNS = ("$", "€", "£")

Wrong = tuple[list[Number], list[Number]]


def check(pair: Pair) -> Concerned:
    """What is still wrong, or only then, when both sides' numbers are read more closely."""
    if not (pair.source.numbers or pair.target.numbers):
        return None
    pair = _reread(pair) or pair
    if suspect(pair):
        return None if _are_unlike_words(differing_numbers(pair)) else suspect(pair)
    return _tokens(_exchanges(pair).get(1, ([], [])))


def equal_when_reread(pair: Pair) -> Concerned:
    """Numbers that look unlike and are not, such as 八折 and 20% off. The networks doubt them."""
    if not (pair.source.numbers or pair.target.numbers) or not (closer := _reread(pair)):
        return None
    ours, theirs = (side.numbers[:_MOST_MATCHED] for side in (closer.source, closer.target))
    equal = [
        (own, other)
        for own, other in product(ours, theirs)
        if own.values & other.values
        and (own not in pair.source.numbers or other not in pair.target.numbers)
        and (_has_digits(pair.source, own) or _has_digits(pair.target, other))
    ]
    return _tokens(([own for own, _ in equal], [other for _, other in equal]))


def _has_digits(side: Sentence, number: Number) -> bool:
    return any(token.text[0].isdigit() for token in side.tokens[number.start : number.end])


@once
def _reread(pair: Pair) -> Pair | None:
    """None if the closer reading changes nothing."""
    sides = pair.source, pair.target
    first, second = (Reading(side.text, side.tokens, side.numbers, side.language) for side in sides)
    numbers = reread(first, second), reread(second, first)
    if numbers == (first.numbers, second.numbers):
        return None
    source, target = map(_with_numbers, sides, numbers)
    return Pair(source, target, pair.swapped, pair.expected)


def _with_numbers(side: Sentence, numbers: list[Number]) -> Sentence:
    changed = copy.copy(side)
    changed.numbers, changed.memo = numbers, {}
    return changed


def _are_unlike_words(wrong: Wrong) -> bool:
    """A day or a month has not taken the place of "first"."""
    ours, theirs = ({abs(number.least) <= 12 * MONTH for number in numbers} for numbers in wrong)
    is_doubtful = all(number.certainty < Certainty.SURE for numbers in wrong for number in numbers)
    return is_doubtful and bool(ours and theirs) and ours.isdisjoint(theirs)


@once
def suspect(pair: Pair) -> Concerned:
    if not (pair.source.numbers or pair.target.numbers):
        return None
    rules = (_other_value, _other_unit, _other_sign, _repeated, _exchanged, _backwards)
    return next(filter(None, (_tokens(rule(pair)) for rule in rules)), None)


def _tokens(wrong: Wrong) -> Concerned:
    first, second = ([index for n in numbers for index in range(n.start, n.end)] for numbers in wrong)
    return (first, second) if any(wrong) else None


def _other_value(pair: Pair) -> Wrong:
    return _with_signs(pair, differing_numbers(pair))


def _with_signs(pair: Pair, wrong: Wrong) -> Wrong:
    """A minus is taken in with its number."""
    first, second = (
        [each._replace(start=each.start - _is_negative(side, each)) for each in numbers]
        for side, numbers in zip((pair.source, pair.target), wrong, strict=True)
    )
    return first, second


def _matches(pair: Pair) -> Iterator[tuple[Number, list[Number]]]:
    """Each of the source's numbers, with the target's that have its value."""
    for number in pair.source.numbers[:_MOST_MATCHED]:
        same = [other for other in pair.target.numbers[:_MOST_MATCHED] if number.values & other.values]
        if number.certainty and same:
            yield number, same


def _other_unit(pair: Pair) -> Wrong:
    """5 mg and 5 g. The unit is taken in with its number."""

    def units(side: Sentence, number: Number) -> set[str]:
        return units_of(number, _lower_tokens(side), side.pack.number_vocabulary)

    for number, same in _matches(pair):
        own = units(pair.source, number)
        theirs = [(other, units(pair.target, other)) for other in same if own]
        if theirs and all(each and not is_same_quantity(number, own, other, each) for other, each in theirs):
            return [_with_unit(pair.source, number)], [_with_unit(pair.target, same[0])]
    return [], []


def _with_unit(side: Sentence, number: Number) -> Number:
    if number.start and unicodedata.category(side.tokens[number.start - 1].text[0]) == "Sc":
        return number._replace(start=number.start - 1)
    is_joined = side.tokens[number.start].text[0].isdigit() and side.tokens[number.start].text[-1].isalpha()
    return number if is_joined else number._replace(end=min(number.end + 1, len(side.tokens)))


def _other_sign(pair: Pair) -> Wrong:
    for number, same in _matches(pair):
        is_negative = _is_negative(pair.source, number)
        if all(_is_negative(pair.target, other) != is_negative for other in same):
            plain, unsigned = (pair.target, same[0]) if is_negative else (pair.source, number)
            if not _may_be_negative(plain, unsigned):
                return _with_signs(pair, ([number], same[:1]))
    return [], []


def _is_negative(side: Sentence, number: Number) -> bool:
    """A dash is a sign if it leans on the number alone, and opens neither a list's item nor an aside."""
    words, vocabulary = ["", "", *_lower_tokens(side)], side.pack.number_vocabulary
    earlier, before = words[number.start : number.start + 2]
    if before in vocabulary.minus:
        return earlier in vocabulary.before_minus
    if before in _CURRENCY_SIGNS and number.start > 1:  # -$45
        return _is_negative_price(side, number)
    if before not in _DASHES or side.tokens[number.start - 1].end != side.tokens[number.start].start:
        return False
    at = side.tokens[number.start - 1].start
    stands_apart = (
        side.text[at - 1 : at] in (" ", "(", "=", ":", *_CURRENCY_SIGNS) and not earlier[-1:].isdigit()
    )
    closes_later = re.search(rf"\S{before}(?!\w)", side.text[at + 1 :])
    return before == "−" or (
        words[number.start + 2][0].isdigit() and (stands_apart or not at) and not closes_later
    )


def _is_negative_price(side: Sentence, number: Number) -> bool:
    dash, sign = side.tokens[number.start - 2 : number.start]
    return dash.text in _DASHES and dash.end == sign.start and not side.text[: dash.start][-1:].strip()


def _may_be_negative(side: Sentence, number: Number) -> bool:
    nearby, vocabulary = (
        _lower_tokens(side)[max(number.start - 2, 0) : number.start],
        side.pack.number_vocabulary,
    )
    return any(word in (*_DASHES, "—", "(") for word in nearby) or any(
        w in vocabulary.negative for w in side.forms
    )


def _repeated(pair: Pair) -> Wrong:
    """A number that one side says twice in a row, and the other once."""

    def doubled(own: Sentence, other: Sentence) -> list[Number]:
        for first, second in pairwise(own.numbers):
            between = own.tokens[first.end : second.start]
            is_echo = (
                first.values == second.values
                and first.end <= second.start
                and not any(is_word(t.text) for t in between)
            )
            if (
                is_echo
                and first.certainty == Certainty.SURE
                and sum(bool(n.values & first.values) for n in other.numbers) == 1
            ):
                return (
                    [first, second] if own.tokens[first.start].text == own.tokens[second.start].text else []
                )
        return []

    return doubled(pair.source, pair.target), doubled(pair.target, pair.source)


@once
def _lower_tokens(side: Sentence) -> list[str]:
    return [token.text.lower() for token in side.tokens]


def _exchanged(pair: Pair) -> Wrong:
    return _exchanges(pair).get(2, ([], []))


@once
def _exchanges(pair: Pair) -> dict[int, Wrong]:
    """Two numbers that each count what the other should: 2 tablets every 8 hours, 8 tablets every 2 hours.

    They are listed by how many of the two nouns the lexicon knows.
    """
    source, target = pair.source.numbers, pair.target.numbers
    found: dict[int, Wrong] = {}
    if not (2 <= len(source) <= _MOST_COMPARED and 2 <= len(target) <= _MOST_COMPARED):
        return found
    counted = _counted(pair.target, target)
    matches = [
        (a, i, b, j) for a, i in _counted(pair.source, source) for b, j in counted if a.values & b.values
    ]
    for (a, i, b, j), (c, k, d, m) in permutations(matches, 2):
        if a.values.isdisjoint(c.values):
            linked = lexical_links(pair)
            if not linked[i, j] and not linked[k, m]:
                found.setdefault(int(linked[i, m]) + int(linked[k, j]), ([a, c], [b, d]))
    return found


def _backwards(pair: Pair) -> Wrong:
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
