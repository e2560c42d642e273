"""`placeholder`: a placeholder, tag, piece of code or address is lost, added, changed or unbalanced."""

import re
from collections import Counter
from collections.abc import Sequence

from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.text.marks import Mark
from cnrc_sts.text.markup import is_html
from cnrc_sts.text.preparation import Prepared

# Prose may say "it" where it has just named the thing.
_MAY_REPEAT = ("code", "literal", "address", "choice", "reference", "invalid")

_ENDING = re.compile(r"""\S['"]:[a-z]""")  # Finnish joins a case to a quotation by a colon: '%s':lle.
_EXPRESSION = re.compile(r"""[(\[{*=%'"]|\w\.\w""")
# Any name but that of a function, an option or a special attribute.
_STAND_IN = re.compile(r"(?<![\w-])(?!__)[^\W\d]\w*(?: [^\W\d]\w*)*(?![\w(])")


def locate(pair: Pair) -> Finding | None:
    """The marks that differ. It is an error if the program will fail, or will leave out or garble a value."""
    sides = pair.in_input_order(pair.source.prepared, pair.target.prepared)
    if not (sides[0].marks or sides[1].marks):
        return None
    wrong = _unmatched(*sides), _unmatched(*sides[::-1])
    misnested = _misnested(sides[0].marks), _misnested(sides[1].marks)
    if all(misnested):  # A fragment of a page is the same fragment on both sides.
        misnested = [], []
    is_certain = any(
        _any_certain(marks, own, other) or (unbalanced and not _is_original(own))
        for marks, unbalanced, own, other in zip(wrong, misnested, sides, sides[::-1], strict=True)
    )
    if not any(wrong):
        wrong = misnested
    if not any(wrong):
        return None
    first, second = (sorted({(mark.start, mark.end) for mark in marks if mark.end}) for marks in wrong)
    notes = dict.fromkeys(mark.key for marks in wrong for mark in marks if mark.kind == "invalid")
    return Finding("placeholder", first, second, "error" if is_certain else "warning", "; ".join(notes))


def _is_original(side: Prepared) -> bool:
    return side.facts is not None and not side.facts.is_translation


def _any_certain(unmatched: Sequence[Mark], own: Prepared, other: Prepared) -> bool:
    theirs = {mark.key for mark in other.marks}

    def is_certain(mark: Mark) -> bool:
        if mark.kind == "tag":  # Bold type may be given up, but not a link or what a program looks for.
            name = re.split("[ />]", mark.key.lstrip("</"))[0]
            return not is_html(name) or (name == "a" and "</a>" not in theirs)
        if mark.kind == "reference":  # A translation may refer to messages of its own.
            return _is_original(own)
        if mark.kind == "variable":  # In a translation alone, it may be prose.
            return mark.key not in theirs and not (own.facts and own.facts.is_translation)
        return mark.kind in ("placeholder", "choice", "invalid") and mark.key not in theirs

    return any(map(is_certain, unmatched))


def _unmatched(own: Prepared, other: Prepared) -> list[Mark]:
    """Each plural form has its marks, so those are counted by the form."""
    ours, theirs = (Counter(mark.key for mark in side.marks) for side in (own, other))
    optional = {key for side in (own, other) if side.facts for key in side.facts.optional}
    may_repeat = bool(own.facts and own.facts.is_translation and own.facts.syntax)

    def is_surplus(mark: Mark) -> bool:
        if mark.key in optional or (mark.kind == "invalid" and _is_original(own)):
            return False
        if mark.kind == "literal" and _is_reworded(mark.key, other):
            return False
        if mark.kind == "variable" and re.search(rf"{re.escape(mark.key)}(?![A-Za-z_\d])", other.text):
            return False  # Where words are not spaced, it cannot be told by its looks.
        if mark.kind == "variable" and _ENDING.match(own.original, max(mark.start - 2, 0)):
            return False
        if mark.kind == "accelerator" and own.original[mark.start] == "_" and "_" in other.text:
            return False  # In "Guardar co_mo" it cannot be told from a part of a name.
        if mark.kind in _MAY_REPEAT or (mark.kind == "placeholder" and may_repeat):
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
