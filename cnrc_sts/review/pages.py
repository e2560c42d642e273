"""Explanations as self-contained HTML. Jinja escapes all of the user's text."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from cnrc_sts.base.storage import PathLike
from cnrc_sts.base.wording import counted
from cnrc_sts.features.flags.rules import RULES
from cnrc_sts.features.roles.frames import ROLES
from cnrc_sts.formats.writers import text_output
from cnrc_sts.languages.codes import name_of
from cnrc_sts.scoring.explanation import RUBRIC, Explanation, Outline


class Piece(NamedTuple):
    """A stretch of a text that has one look."""

    text: str
    link: str  # The numbers of the alignment links that it takes part in.
    difference: str  # And of the differences.
    nearest: str  # And of the pairs of words that are only likest to each other.
    is_lone: bool  # A content word with no partner.
    is_mark: bool  # A placeholder, tag or the like.


def pieces(outline: Outline, side: int) -> list[Piece]:
    """One side's text, cut wherever its alignment or its differences change."""
    text = outline["sides"][side]["text"]

    def labels(spans_of_each: Iterable[Sequence[Sequence[int]]]) -> list[str]:
        """For each character, the numbers of the things whose spans hold it."""
        found = [""] * len(text)
        for number, spans in enumerate(spans_of_each):
            for start, end in spans:
                found[start:end] = [f"{earlier} {number}".strip() for earlier in found[start:end]]
        return found

    looks = zip(
        labels([link["spans"][side]] for link in outline["aligned"]),
        labels(difference["spans"][side] for difference in outline["differences"]),
        labels([link["spans"][side]] for link in outline["nearest"]),
        map(bool, labels([outline["sides"][side]["lone_spans"]])),
        map(bool, labels([outline["sides"][side]["mark_spans"]])),
        strict=True,
    )
    runs = groupby(zip(text, looks, strict=True), key=lambda each: each[1])
    return [Piece("".join(character for character, _ in run), *look) for look, run in runs]


@cache
def direction(language: str) -> str:
    """A language's direction, for HTML. Its first letter would not do: Arabic may begin with a Latin name."""
    locale = _locale(language)
    return locale.text_direction if locale else "auto"


@cache
def language_name(tag: str) -> str:
    """A language in English, with its script or region."""
    locale = _locale(tag) if "-" in tag else None
    return (locale and locale.english_name) or name_of(tag)


def _locale(tag: str) -> Any:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(tag, sep="-")
    except (ValueError, UnknownLocaleError):
        return None


def quotations(sentence: str) -> list[str]:
    """A sentence cut so that every second part is a quotation, which has a direction of its own."""
    return re.split("(?<=“)([^“”]+)(?=”)", sentence)


def frame_rows(explanation: Explanation) -> list[list[tuple[str, ...]]]:
    """The frames whose actions are aligned, as (role, first side, second side).

    One with a blank in most rows shows only that the labeller read the sides differently, and is left out.
    """
    aligned = {tuple(link["words"]) for link in explanation["aligned"]}
    firsts, seconds = (list(side["frames"]) for side in explanation["sides"])
    tables = []
    for first in firsts:
        second = next((each for each in seconds if (first["action"][0], each["action"][0]) in aligned), None)
        if second:
            seconds.remove(second)
            roles = [role for role in ROLES if role in first or role in second]
            if len(first.keys() & second.keys()) > max(1, 0.6 * len(roles)):
                tables.append(
                    [(role, *(" | ".join(f.get(role, ())) for f in (first, second))) for role in roles]
                )
    return tables


@cache
def _environment() -> Any:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("cnrc_sts.review"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        pieces=pieces, frame_rows=frame_rows, direction=direction, rules=RULES, rubric=RUBRIC
    )
    environment.filters.update(counted=counted, language_name=language_name, quotations=quotations)
    return environment


def write_page(path: PathLike, template: str, **content: Any) -> None:
    """Write a template of `templates/` with this content."""
    with text_output(path) as file:
        for part in _environment().get_template(template).generate(**content):
            file.write(re.sub("[\ud800-\udfff]", "\ufffd", part))
