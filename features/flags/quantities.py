"""The numbers and placeholders that both sides of a pair have, and where each stands."""

from collections import defaultdict
from collections.abc import Hashable

from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.languages.numbers.number import Certainty
from cnrc_sts.text.preparation import Span

_MOST = 30  # Of each on a side.


@once
def shared_quantities(pair: Pair) -> list[tuple[list[Span], list[Span]]]:
    """For each value or placeholder, its places in the user's own source and target."""
    if not any(side.numbers or side.prepared.marks for side in (pair.source, pair.target)):
        return []
    source, target = _places(pair.source), _places(pair.target)
    return [(spans, target[key]) for key, spans in source.items() if key in target]


def _places(side: Sentence) -> dict[Hashable, list[Span]]:
    places: dict[Hashable, list[Span]] = defaultdict(list)
    for mark in side.prepared.marks[:_MOST]:
        if mark.kind in ("placeholder", "variable", "choice") and mark.end:
            places[mark.key].append((mark.start, mark.end))
    for number in () if side.prepared.is_markup_alone else side.numbers[:_MOST]:
        if number.certainty == Certainty.HINT:
            continue
        first, last = side.tokens[number.start], side.tokens[number.end - 1]
        joined = last.text.lstrip("0123456789.,") if last.text[0].isdigit() else ""  # The mg of 15mg.
        places[number.least].append(side.prepared.origin(first.start, last.end - len(joined) or last.end))
    return places
