"""`placeholder`: a placeholder, tag, piece of code or address is lost, added, changed or unbalanced."""

from collections import Counter
from collections.abc import Sequence

from cnrc_sts.base.markup import Mark
from cnrc_sts.base.preparation import Prepared, Span
from cnrc_sts.features.analysis import Pair

_MAY_REPEAT = ("code", "address")  # Prose may say "it" where it has just named the thing.


def locate(pair: Pair) -> tuple[list[Span], list[Span]] | None:
    source, target = pair.source.prepared, pair.target.prepared
    if not (source.marks or target.marks):
        return None
    wrong = _unmatched(source, target), _unmatched(target, source)
    if not any(wrong):
        wrong = _misnested(source.marks), _misnested(target.marks)
        if all(wrong):  # A fragment of a page is the same fragment on both sides.
            return None
    first, second = ([(mark.start, mark.end) for mark in sorted(marks, key=_place)] for marks in wrong)
    return (first, second) if first or second else None


def _unmatched(own: Prepared, other: Prepared) -> list[Mark]:
    """Each plural form has its marks, so those are counted by the form."""
    ours, theirs = (Counter(mark.key for mark in side.marks) for side in (own, other))

    def is_surplus(mark: Mark) -> bool:
        if mark.kind in _MAY_REPEAT:
            return not theirs[mark.key]
        return ours[mark.key] * other.forms > theirs[mark.key] * own.forms

    return list(filter(is_surplus, own.marks))


def _misnested(marks: Sequence[Mark]) -> list[Mark]:
    opened: list[Mark] = []
    for mark in sorted(marks, key=_place):
        if mark.kind != "tag" or mark.key.endswith("/>"):
            continue
        if not mark.key.startswith("</"):
            opened.append(mark)
        elif opened and opened[-1].key.strip("<>").split()[0] == mark.key.strip("</>"):
            opened.pop()
        else:
            return [mark]
    return opened


def _place(mark: Mark) -> int:
    return mark.start
