"""`placeholder`: a placeholder, tag, piece of code or address is lost, added, changed or unbalanced."""

import re
from collections import Counter
from collections.abc import Sequence

from cnrc_sts.features.analysis import Pair
from cnrc_sts.text.marks import Mark
from cnrc_sts.text.preparation import Prepared, Span

# Prose may say "it" where it has just named the thing.
_MAY_REPEAT = ("code", "literal", "address", "choice")

_EXPRESSION = re.compile(r"""[(\[{*=%'"]|\w\.\w""")
# Any name but that of a function, an option or a special attribute.
_STAND_IN = re.compile(r"(?<![\w-])(?!__)[^\W\d]\w*(?: [^\W\d]\w*)*(?![\w(])")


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
        if mark.kind == "literal" and _is_reworded(mark.key, other):
            return False
        if mark.kind == "accelerator" and own.original[mark.start] == "_" and "_" in other.text:
            return False  # In "Guardar co_mo" it cannot be told from a part of a name.
        if mark.kind in _MAY_REPEAT:
            return not theirs[mark.key]
        return ours[mark.key] * other.forms > theirs[mark.key] * own.forms

    return list(filter(is_surplus, own.marks))


def _is_reworded(literal: str, other: Prepared) -> bool:
    """A manual's translator may mark up a word or not, and translate the stand-in names of an example."""
    theirs = [mark.key for mark in other.marks if mark.kind == "literal"]
    if re.search(rf"(?<!\w){re.escape(literal)}(?!\w)", other.text):
        return True
    return bool(_EXPRESSION.search(literal)) and _shape(literal) in map(_shape, theirs)


def _shape(example: str) -> str:
    return _STAND_IN.sub("_", example)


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
