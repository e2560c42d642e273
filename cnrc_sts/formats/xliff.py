"""XLIFF 1.2 and 2, with the dialects of Trados and memoQ. Each segment is a pair."""

import copy
import re
from collections import deque
from collections.abc import Iterator

from lxml import etree

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import by_leaving_out, catalogue, declared, unit_row
from cnrc_sts.formats.rows import Layout, PairFile, Place, Row, Unit
from cnrc_sts.formats.writers import text_output
from cnrc_sts.formats.xml_files import (
    Element,
    closed_elements,
    code_contents,
    has_words,
    name_of,
    segment_text,
)
from cnrc_sts.languages.expectation import LanguagePair

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"

Segment = tuple[str, Element, Element | None]  # Its id within the unit, its source and its target.


def read(path: PathLike, layout: Layout) -> PairFile:
    (root,) = deque(closed_elements(path, "xliff"), maxlen=1)
    rows = [row for number, unit in enumerate(_units(root)) for row in _rows(str(path), number, unit)]

    def write(output: PathLike | None, unwanted: set[int]) -> None:
        tree = copy.deepcopy(root.getroottree())
        for number, unit in enumerate(_units(tree.getroot())):
            if number in unwanted:
                _remove(unit)
        with text_output(output) as file:
            file.write(
                f'<?xml version="1.0" encoding="UTF-8"?>\n{etree.tostring(tree, encoding="unicode")}\n'
            )

    return catalogue([path], str(path), rows, by_leaving_out(rows, write))


def _units(root: Element) -> list[Element]:
    own = root.tag.removesuffix("xliff")
    return list(root.iter(f"{own}trans-unit", f"{own}unit"))


def _remove(unit: Element) -> None:
    parent = unit.getparent()
    parent.remove(unit)
    if name_of(parent) == "file" and not any(name_of(child) in ("unit", "group") for child in parent):
        etree.SubElement(parent, parent.tag.removesuffix("file") + "group", id="empty")  # XLIFF 2 needs one.


def _rows(name: str, number: int, unit: Element) -> Iterator[Row]:
    key = unit.get("resname") or unit.get("name") or unit.get("id", "")
    segments = [segment for segment in _segments(unit) if has_words(segment[1])]
    for own_id, source, target in segments:
        texts = _texts(source, target)
        if _inherited(unit, "translate") == "no" and texts[1] in ("", texts[0]):
            continue
        place = Place(name, unit.sourceline, key)
        if len(segments) > 1:
            place = Place(name, source.sourceline, f"{key}#{own_id}")
        state = _inherited(source if target is None else target, "state") or ""
        yield unit_row(Unit(place, number, _languages(source, target), state), *texts)


def _texts(source: Element, target: Element | None) -> tuple[str, str]:
    """A code shows what it stands for only where the translation has changed that."""
    texts = [segment_text(source, "id"), segment_text(target, "id") if has_words(target) else ""]
    contents = code_contents(source), code_contents(target)
    for code in sorted(contents[0].keys() & contents[1].keys()):
        for side in (0, 1) if contents[0][code] != contents[1][code] else ():
            shown = re.sub('[<>"&]', "", contents[side][code])
            texts[side] = texts[side].replace(f"<{code}/>", f'<{code} code="{shown}"/>')
    return texts[0], texts[1]


def _segments(unit: Element) -> Iterator[Segment]:
    if name_of(unit) == "unit":
        for number, segment in enumerate(unit.iterfind("{*}segment"), 1):
            yield segment.get("id", str(number)), segment.find("{*}source"), segment.find("{*}target")
        return
    sources, targets = (
        {mark.get("mid"): mark for mark in unit.iterfind(f"{{*}}{side}//{{*}}mrk[@mtype='seg']")}
        for side in ("seg-source", "target")
    )
    if sources and targets:
        yield from ((own_id, source, targets.get(own_id)) for own_id, source in sources.items())
    else:
        yield "", unit.find("{*}source"), unit.find("{*}target")


def _inherited(element: Element | None, *attributes: str) -> str | None:
    ancestry = () if element is None else (element, *element.iterancestors())
    return next((each.get(name) for each in ancestry for name in attributes if each.get(name)), None)


def _languages(source: Element, target: Element | None) -> LanguagePair | None:
    return declared(
        _inherited(source, "source-language", "srcLang"),
        _inherited(source, "target-language", "trgLang")
        or (None if target is None else target.get(_LANGUAGE)),
    )
