"""The numbers of a text that its translation lacks."""

from cnrc_sts.languages.numbers.number import Certainty, Number

_MOST_CONVERTED = 100  # Numbers in a pair: each is tried against each.


def unmatched_numbers(first: list[Number], second: list[Number]) -> tuple[list[Number], list[Number]]:
    """The numbers of each side that the other side lacks."""
    if not first and not second:
        return [], []
    left, right = _absent(first, second), _absent(second, first)
    if any(number.metric for number in left + right):
        left, right = unconverted(left, first + second), unconverted(right, first + second)
    if left and right:
        return left, right
    left, right = ([n for n in side if n.certainty == Certainty.SURE] for side in (left, right))
    return left, right


def _absent(numbers: list[Number], others: list[Number]) -> list[Number]:
    pool = {value for other in others for value in other.values}
    return [number for number in numbers if number.certainty and number.values.isdisjoint(pool)]


def unconverted(numbers: list[Number], everything: list[Number]) -> list[Number]:
    """Those that are not a rounded conversion to or from one of the others."""
    if len(everything) > _MOST_CONVERTED:
        return numbers

    def converts(imperial: Number, other: Number) -> bool:
        return any(
            abs(value - each) <= 0.08 * abs(each) for each in imperial.metric for value in other.values
        )

    return [n for n in numbers if not any(converts(n, other) or converts(other, n) for other in everything)]
