"""The pairs and texts that a program passes in."""

from collections.abc import Iterable, Sequence
from typing import Any

from cnrc_sts.base.errors import InputError
from cnrc_sts.formats.frames import is_frame, is_table, open_table
from cnrc_sts.formats.rows import Layout, WithCells
from cnrc_sts.languages.expectation import option_for
from cnrc_sts.languages.limits import length_problem

Columns = str | Sequence[str | int] | None


def checked_pairs(pairs: Iterable[Any]) -> list[tuple[str, str]]:
    """A list of pairs from any iterable of them, or from an array of two columns."""
    checked: list[tuple[str, str]] = []
    for number, pair in enumerate(pairs, 1):
        texts = list(pair) if isinstance(pair, Iterable) and not isinstance(pair, str | dict | set) else []
        if len(texts) != 2 or not all(isinstance(text, str) for text in texts):
            raise InputError(f"pair {number} is not two strings: {str(pair)[:60]!r}")
        if problem := length_problem(*texts):
            raise InputError(f"pair {number}: {problem}")
        checked.append(pair if isinstance(pair, WithCells) else (str(texts[0]), str(texts[1])))
    return checked


def given_pairs(data: Any, languages: str, columns: Columns = None) -> tuple[list[tuple[str, str]], str]:
    """The pairs of an iterable, a data frame or dicts; and `languages`, with what column names add to it."""
    data = data if is_frame(data) else list(data)
    if not is_table(data):
        return checked_pairs(data), languages
    file = open_table(data, Layout.of(columns, None, None, languages))
    return list(map(file.with_cells, file)), option_for(languages, file.languages)


def checked_texts(texts: Iterable[Any]) -> list[str]:
    """A list of strings that are within the limits of length."""
    if isinstance(texts, str):
        raise InputError("give a list of texts, not one string")
    checked = list(texts)
    for number, text in enumerate(checked, 1):
        if problem := length_problem(text) if isinstance(text, str) else f"{str(text)[:60]!r} is no string":
            raise InputError(f"text {number}: {problem}")
    return checked
