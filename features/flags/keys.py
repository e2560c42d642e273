"""`placeholder`, where another key or shortcut is to be pressed."""

import re
from collections.abc import Sequence

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.keyboard import Key, Shortcut, keys_in, shortcuts_in

_PRESS = re.compile(r"\b(?:[Pp]ress|[Hh]old|[Hh]it|[Tt]ap|[Uu]se)(?:ing)? (?:down )?(?:the )?$")
_MAY_NAME_A_KEY = re.compile(r"\+|ress|old|[Hh]it|key|Ctrl|Shift|Esc")
_MOST = 20  # On a side.


def locate(pair: Pair) -> Finding | None:
    if not _MAY_NAME_A_KEY.search(pair.target.text):
        return None
    ours, theirs = _other_shortcuts(pair) or _other_keys(pair) or ((), ())
    if not ours:
        return None
    source, target = (
        [side.prepared.origin(*each.span) for each in found]
        for side, found in ((pair.source, ours), (pair.target, theirs))
    )
    return Finding("placeholder", *pair.in_input_order(source, target), note="another key is named")


def _other_shortcuts(pair: Pair) -> tuple[Sequence[Shortcut], Sequence[Shortcut]] | None:
    ours, theirs = (shortcuts_in(side.text)[:_MOST] for side in (pair.source, pair.target))
    source, target = (
        [each for each in own if not any(_may_be_same(each, other) for other in others)]
        for own, others in ((ours, theirs), (theirs, ours))
    )
    return (source, target) if source and target else None


def _may_be_same(first: Shortcut, second: Shortcut) -> bool:
    """An unknown key, or an action such as Drag, may stand for any other, and end the reading."""
    ours, theirs = set(first.keys), set(second.keys)
    return (None in theirs or ours - {None} <= theirs) and (None in ours or theirs - {None} <= ours)


def _other_keys(pair: Pair) -> tuple[Sequence[Key], Sequence[Key]] | None:
    """The target tells the reader to press a key that the source lacks, and the source has another."""
    ours, theirs = keys_in(pair.source.text), keys_in(pair.target.text)
    our_names, their_names = {key.name for key in ours}, {key.name for key in theirs}
    target = [key for key in theirs if key.name not in our_names and _is_pressed(key, pair.target)]
    source = [key for key in ours if key.name not in their_names and _has_capital(key, pair.source)]
    return (source, target) if source and target else None


def _has_capital(key: Key, side: Sentence) -> bool:
    initial = side.text[key.span[0]]
    is_english = side.text[slice(*key.span)].lower() == key.name
    return (
        key.is_unmistakable
        or not initial.isascii()
        or (initial.isupper() and (is_english or key.span[0] > 0))
    )


def _is_pressed(key: Key, side: Sentence) -> bool:
    start, end = key.span
    is_told = _PRESS.search(side.text[max(start - 24, 0) : start]) or side.text.startswith(" key", end)
    return side.text[start].isupper() and bool(is_told or (key.is_unmistakable and key.name != "shift"))
