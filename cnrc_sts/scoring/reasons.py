"""The main reasons for a result, in plain words."""

import textwrap
from collections.abc import Sequence

from cnrc_sts.features.flags.rules import RULES
from cnrc_sts.languages.codes import name_of
from cnrc_sts.scoring.differences import Difference
from cnrc_sts.scoring.result import Result

_MOST_WORDS = 4
_UNRELATED, _ROUGHLY_EQUIVALENT, _CLOSE = 1.5, 3.0, 4.5  # Scores.
_ORDINALS = ("first", "second")
_LITTLE_IN_COMMON = "The texts seem to have little in common."


def side_by_side(words: Sequence[Sequence[str]]) -> str:
    """The words of a flag, on one line."""
    return " / ".join(", ".join(map(shortened, side)) or "(nothing)" for side in words)


def shortened(text: str, width: int = 80) -> str:
    """The text on one line of at most `width` characters."""
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return line if len(line) <= width else f"{textwrap.wrap(line, width - 1)[0]}…"


def reasons(
    result: Result, differences: Sequence[Difference], lone_words: Sequence[Sequence[str]]
) -> list[str]:
    """A sentence for each of a result's differences, errors first, and for a score that they leave open.

    `lone_words` are each side's content words that have no counterpart, the weightiest first.
    """
    sides = _names_of_sides(result)
    unmatched = [
        f"The {other} text has no close match for {_quoted(words)}."
        for other, words in zip(sides[::-1], lone_words, strict=True)
        if words
    ]
    if differences:
        ordered = sorted(differences, key=lambda each: each["severity"] != "error")
        is_unexplained = (
            result.score < _ROUGHLY_EQUIVALENT and not result.has_error and "meaning" not in result.flags
        )
        return [*(_of_difference(each, sides) for each in ordered), *(unmatched if is_unexplained else ())]
    if result.score < _UNRELATED:
        return [_LITTLE_IN_COMMON]
    if result.score >= _CLOSE:
        return ["The texts are close in meaning, and no check finds a difference."]
    return unmatched or ["The words have counterparts, but some are only loosely alike."]


def _names_of_sides(result: Result) -> Sequence[str]:
    if result.languages is None or result.languages[0] == result.languages[1]:
        return _ORDINALS
    return list(map(name_of, result.languages))


def _of_difference(difference: Difference, sides: Sequence[str]) -> str:
    words, note = difference["words"], difference["note"]
    what = RULES[difference["flag"]].meaning.capitalize()
    if difference["flag"] == "meaning" and not any(words):
        return _LITTLE_IN_COMMON
    if note:
        return f"{what}: {note}."
    if all(words) and words[0] != words[1]:
        return f"{what}: {_quoted(words[0])} against {_quoted(words[1])}."
    if all(words):
        return f"{what}: {_quoted(words[0])}."
    where = (f"{_quoted(own)} in the {side} text" for side, own in zip(sides, words, strict=True) if own)
    return ": ".join([what, *where]) + "."


def _quoted(words: Sequence[str]) -> str:
    listed = ", ".join(f"“{shortened(word)}”" for word in words[:_MOST_WORDS])
    return f"{listed} and more" if len(words) > _MOST_WORDS else listed
