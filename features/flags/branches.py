"""The plural forms of an ICU message that was given whole. Only `other` is compared for meaning."""

import re

from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.text import icu
from cnrc_sts.text.choices import choices_in, texts_in
from cnrc_sts.text.preparation import Span

_MOST = 50  # Forms on a side.
_WORD = re.compile(r"(?<![\w{%$])[^\W\d_]{3,}+(?![\w}])")


def locate_empty(pair: Pair) -> Finding | None:
    """`plural`: a form is empty, though none is on the other side. One for zero may well say nothing."""
    if not (_forms(pair.source) and _forms(pair.target)):
        return None
    source, target = (
        [selector for selector, text in _forms(side) if not text.strip() and selector not in ("=0", "zero")]
        for side in (pair.source, pair.target)
    )
    has_blanks = [any(not text.strip() for _, text in _forms(side)) for side in (pair.source, pair.target)]
    if (
        not (source or target)
        or all(has_blanks)
        or not _is_whole_message(pair.source if source else pair.target)
    ):
        return None
    spans = _places(pair.source, source), _places(pair.target, target)
    return Finding("plural", *pair.in_input_order(*spans), note=f"the form {(source or target)[0]} is empty")


def locate_copied(pair: Pair) -> Finding | None:
    """`untranslated`: a form with a few words is the same on both sides, though the message is translated."""
    if pair.is_copy or not (_forms(pair.source) and _forms(pair.target)):
        return None
    theirs = {text: selector for selector, text in _forms(pair.target)}
    for selector, text in _forms(pair.source):
        if text in theirs and sum(word.islower() for word in _WORD.findall(text)) >= 2:
            spans = _places(pair.source, [selector]), _places(pair.target, [theirs[text]])
            return Finding(
                "untranslated", *pair.in_input_order(*spans), note=f"the form {selector} is a copy"
            )
    return None


@once
def _forms(side: Sentence) -> list[tuple[str, str]]:
    """Each selector, with its text. A message that ICU refuses has none."""
    if not (side.prepared.marks and icu.CHOICE.search(side.prepared.original)):
        return []
    try:
        choices = choices_in(icu.parse(side.prepared.original, "icu"))
    except icu.MessageError:
        return []
    plurals = (choice for choice in choices if choice.kind != "select")
    forms = [
        (name, "".join(texts_in(each.pattern)))
        for choice in plurals
        for name, each in choice.branches.items()
    ]
    return forms[:_MOST]


def _is_whole_message(side: Sentence) -> bool:
    """A plural inside a text may only add an ending: file{n, plural, one {} other {s}}."""
    return not re.search(r"[^\W\d_]\{\s*+[\w.]++\s*+,", side.prepared.original)


def _places(side: Sentence, selectors: list[str]) -> list[Span]:
    found = (
        re.search(rf"(?<![\w=]){re.escape(each)}(?=\s*+\{{)", side.prepared.original) for each in selectors
    )
    return sorted({match.span() for match in found if match})
