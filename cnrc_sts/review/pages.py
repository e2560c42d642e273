"""Explanations as self-contained HTML. Jinja escapes all of the user's text."""

import re
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.flags.rules import RULES
from cnrc_sts.features.roles.frames import ROLES
from cnrc_sts.formats.writers import text_output
from cnrc_sts.scoring.explanation import Explanation


class Piece(NamedTuple):
    text: str
    links: str  # The numbers of the alignment links that it takes part in.
    flags: str
    is_unaligned: bool


def pieces(explanation: Explanation, side: int) -> list[Piece]:
    """One side's text, cut wherever its alignment or flags change."""
    text = explanation["sides"][side]["text"]
    links, flags = [""] * len(text), [""] * len(text)
    marks = [(links, str(number), link["spans"][side]) for number, link in enumerate(explanation["aligned"])]
    marks += [(flags, flag["name"], span) for flag in explanation["flags"] for span in flag["spans"][side]]
    for labels, label, (start, end) in marks:
        labels[start:end] = [f"{earlier} {label}".strip() for earlier in labels[start:end]]
    looks = [
        (link, flag, not link and character.isalnum())
        for character, link, flag in zip(text, links, flags, strict=True)
    ]
    runs = groupby(zip(text, looks, strict=True), key=lambda each: each[1])
    return [Piece("".join(character for character, _ in run), *look) for look, run in runs]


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
    environment.globals.update(pieces=pieces, frame_rows=frame_rows, rules=RULES)
    return environment


def write_page(path: PathLike, template: str, **content: Any) -> None:
    with text_output(path) as file:
        for part in _environment().get_template(template).generate(**content):
            file.write(re.sub("[\ud800-\udfff]", "\ufffd", part))
