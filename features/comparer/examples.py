"""What the comparer is taught from: a pair of texts, and whatever is known about it."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import regex

Span = tuple[int, int]
Range = tuple[float, float]

TRANSLATION: Range = (4.85, 5.0)  # The similarity of a sound one.

# Scripts without spaces are compared a character at a time.
_UNIT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\w--\p{Han}\p{Hiragana}\p{Katakana}]+", regex.V1)


class Example(NamedTuple):
    """None stands for what is not known, and teaches nothing."""

    first: str
    second: str
    similarity: Range | None = None  # The lowest and the highest right score, from 0 to 5.
    error: float | None = None  # The chance of a serious error of meaning.
    wrong_in_first: Sequence[Span] | None = None  # The words that the other side does not say.
    wrong_in_second: Sequence[Span] | None = None


def sound(first: str, second: str) -> Example:
    return Example(first, second, TRANSLATION, 0.0, (), ())


def scored(first: str, second: str, score: float) -> Example:
    """On the SemEval scale something important differs at 3, and nothing does at 5."""
    error = 1.0 if score <= 3.2 else 0.0 if score >= 4.7 else None
    wrong = () if error == 0 else None
    return Example(first, second, (score, score), error, wrong, wrong)


def word_spans(text: str) -> list[Span]:
    return [match.span() for match in _UNIT.finditer(text)]


def differences(first: str, second: str) -> tuple[list[Span], list[Span]]:
    """The words of each text that the other lacks at that place, case aside."""
    spans = word_spans(first), word_spans(second)
    matcher = SequenceMatcher(
        None,
        [first[start:end].lower() for start, end in spans[0]],
        [second[start:end].lower() for start, end in spans[1]],
        autojunk=False,
    )
    changes = [change for change in matcher.get_opcodes() if change[0] != "equal"]
    return (
        [span for _, start, end, _, _ in changes for span in spans[0][start:end]],
        [span for _, _, _, start, end in changes for span in spans[1][start:end]],
    )
