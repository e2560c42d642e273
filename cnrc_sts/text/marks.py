"""A piece of a text that is no prose, and that its translation must have too."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cnrc_sts.text.traced import Traced


class Mark(NamedTuple):
    """A tag, placeholder or the like, and where it stands.

    Its kind is tag, placeholder, choice (a part of an ICU message), reference (to another message), variable
    (which prose may resemble), lookalike (which may be no placeholder), invalid (whose key says why), code,
    literal (reST's code), address or accelerator.
    """

    kind: str
    key: str  # What its counterpart must share with it.
    start: int  # In the user's text.
    end: int


def taken(
    text: Traced,
    pattern: re.Pattern[str],
    kind: str,
    key_of: Callable[[re.Match[str]], str | None],
    gap_of: Callable[[re.Match[str]], str] = lambda _: " ",
) -> list[Mark]:
    """Take a pattern's matches out of the text, and return their marks.

    Each gives way to its group `text`, or else to a gap. One whose key is None is prose and stays. One whose
    key is empty need not have a counterpart.
    """
    marks, changes = [], []
    for match in pattern.finditer(text.text):
        if (key := key_of(match)) is None:
            continue
        if key:
            marks.append(Mark(kind, key, *text.origin(*match.span())))
        if match.groupdict().get("text"):
            changes += [(match.start(), match.start("text"), ""), (match.end("text"), match.end(), "")]
        else:
            changes.append((*match.span(), gap_of(match)))
    text.replace(changes)
    return marks
