"""Qt Linguist's .ts files."""

import re
from collections.abc import Iterator

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats import plurals
from cnrc_sts.formats.catalogues import Conventions, Locales, by_leaving_out, catalogue, unit_rows
from cnrc_sts.formats.contents import malformed
from cnrc_sts.formats.locales import tag_of
from cnrc_sts.formats.originals import tag_in_path
from cnrc_sts.formats.rows import Layout, PairFile, Place, Row
from cnrc_sts.formats.xml_files import Element, root_of, text_of, without, write_document
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.text.choices import Branch, Choice, Pattern
from cnrc_sts.text.message import Fault

_CONVENTIONS = Conventions(likely=["qt", "mnemonics"])
# The fewest forms that Qt has had for the languages whose forms are not CLDR's, or not in its order.
_OWN_RULES = {"cy": 5, "fa": 1, "fil": 2, "ga": 3, "gv": 3, "he": 2, "hu": 1, "hy": 1, "lv": 3, "mk": 2}
_OWN_RULES |= {"mt": 4, "br": 2, "kw": 2, "om": 1, "tl": 2, "tr": 1, "tt": 1}


def read(path: PathLike, layout: Layout) -> PairFile:
    """The messages that are in use. A key is `context|source`, or the message's id."""
    root = root_of(path, "TS")
    locales = Locales(
        tag_of(root.get("sourcelanguage", "")) or ENGLISH, root.get("language") or tag_in_path(path)
    )
    messages = [
        (text_of(context.find("name")), message)
        for context in root.iter("context")
        for message in context.iterfind("message")
    ]
    if messages and not any(text_of(message.find("source")) for _, message in messages):
        raise malformed(path, messages[0][1].sourceline, "its messages have ids, and no original texts")
    rows = [row for number, each in enumerate(messages) for row in _rows(str(path), locales, number, *each)]

    def write(output: PathLike | None, unwanted: set[int]) -> None:
        write_document(output, without(root, {messages[number][1] for number in unwanted}))

    return catalogue([path], str(path), rows, by_leaving_out(rows, write))


def _rows(name: str, locales: Locales, number: int, context: str, message: Element) -> Iterator[Row]:
    source, translation = text_of(message.find("source")), message.find("translation")
    state = "" if translation is None else translation.get("type", "")
    if state in ("obsolete", "vanished") or not source.strip():
        return
    key = message.get("id") or "|".join(filter(None, (context, source, text_of(message.find("comment")))))
    unit = locales.unit(
        Place(name, (message if translation is None else translation).sourceline, key), number, state
    )
    forms = [] if translation is None else translation.findall("numerusform")
    # Turkish writes 5% as %5, which Qt leaves alone if there is no such argument.
    percentages = [
        f"%{each}" for each in re.findall(r"(?<![%\d])(\d\d?) ?%", source) if f"%{each}" not in source
    ]
    if not forms:
        yield from unit_rows(unit, [source], _pattern(translation), _CONVENTIONS, optional=percentages)
        return
    numbers = list(plurals.categories(unit.tag).values())
    needed = _OWN_RULES.get(unit.tag.partition("-")[0], len(numbers))
    if (
        len(forms) != len(numbers) or unit.tag.partition("-")[0] in _OWN_RULES
    ):  # Any may then be for one number.
        numbers = [[1]] * (len(forms) - 1) + [plurals.NUMBERS]
    branches = {str(index): Branch(_pattern(form), form.sourceline) for index, form in enumerate(forms)}
    choice = Choice("plural", branches, count="%n", numbers=dict(zip(branches, numbers, strict=True)))
    faults = []
    if len(forms) < needed and text_of(translation).strip():
        faults.append(Fault("plural", f"it has {len(forms)} of the {needed} plural forms"))
    yield from unit_rows(unit, [source], [choice], _CONVENTIONS, faults, percentages)


def _pattern(element: Element | None) -> Pattern:
    """Its text, or its texts for several widths."""
    variants = [] if element is None else element.findall("lengthvariant")
    branches = {f"width{at}": Branch([text_of(each)], each.sourceline) for at, each in enumerate(variants, 1)}
    return [Choice("select", branches, needs_other=False) if branches else text_of(element)]
