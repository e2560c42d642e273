"""The two or three main reasons for a result, in plain words."""

import textwrap
from collections.abc import Mapping, Sequence

from cnrc_sts.features.flags.rules import RULES

_MOST_REASONS, _MOST_WORDS = 3, 4
_UNRELATED, _CLOSE = 1.5, 4.5  # Scores.
_ORDINALS = ("first", "second")


def side_by_side(words: Sequence[Sequence[str]]) -> str:
    """The words of a flag, on one line."""
    return " / ".join(", ".join(map(shortened, side)) or "(nothing)" for side in words)


def shortened(text: str, width: int = 80) -> str:
    """The text on one line of at most `width` characters."""
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return line if len(line) <= width else f"{textwrap.wrap(line, width - 1)[0]}…"


def reasons(
    score: float, flags: Mapping[str, Sequence[Sequence[str]]], lone_words: Sequence[Sequence[str]]
) -> list[str]:
    """The main reasons for a score and its `flags`, each of which has its words on the two sides.

    `lone_words` are each side's content words that have no counterpart, the weightiest first.
    """
    found = [_of_flag(name, words) for name, words in flags.items()]
    if score < _UNRELATED and "empty" not in flags:
        found.insert(0, "The texts have little in common.")
    elif score < _CLOSE:
        found += [
            f"The {other} text has no close match for {_quoted(words[:_MOST_WORDS])}."
            for other, words in zip(_ORDINALS[::-1], lone_words, strict=True)
            if words
        ]
    if found:
        return found[:_MOST_REASONS]
    if score >= _CLOSE:
        return ["The texts are close in meaning, and no check finds a difference."]
    return ["The words have counterparts, but some are only loosely alike."]


def _of_flag(name: str, words: Sequence[Sequence[str]]) -> str:
    what = RULES[name].meaning.capitalize()
    if all(words) and words[0] != words[1]:
        return f"{what}: {_quoted(words[0])} against {_quoted(words[1])}."
    if all(words):
        return f"{what}: {_quoted(words[0])}."
    where = (f"{_quoted(own)} in the {side} text" for side, own in zip(_ORDINALS, words, strict=True) if own)
    return ": ".join([what, *where]) + "."


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f"“{shortened(word)}”" for word in words[:_MOST_WORDS])
