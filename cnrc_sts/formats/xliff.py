"""XLIFF 1.2 and 2, with the dialects of Trados and memoQ. Each segment is a pair."""

import re
from collections.abc import Iterator

from lxml import etree

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import Locales, by_leaving_out, catalogue, unit_rows
from cnrc_sts.formats.inline_codes import code_contents, has_words, segment_text, subflows
from cnrc_sts.formats.rows import Layout, PairFile, Place, Row
from cnrc_sts.formats.xml_files import Element, name_of, root_of, text_of, without, write_document

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"

Segment = tuple[str, Element, Element | None]  # Its id within the unit, its source and its target.


def read(path: PathLike, layout: Layout) -> PairFile:
    """The segments of an XLIFF file."""
    root = root_of(path, "xliff")
    own = root.tag.removesuffix("xliff")
    units = list(root.iter(f"{own}trans-unit", f"{own}unit"))
    rows = [row for number, unit in enumerate(units) for row in _rows(str(path), number, unit)]

    def write(output: PathLike | None, unwanted: set[int]) -> None:
        copied = without(root, {units[number] for number in unwanted})
        for file in copied.iterfind(f"{own}file"):
            if not any(name_of(child) in ("unit", "group", "body") for child in file):
                etree.SubElement(file, f"{own}group", id="empty")  # XLIFF 2 needs one.
        write_document(output, copied)

    return catalogue([path], str(path), rows, by_leaving_out(rows, write))


def _rows(name: str, number: int, unit: Element) -> Iterator[Row]:
    key = unit.get("resname") or unit.get("name") or unit.get("id", "")
    data = {each.get("id"): text_of(each) for each in unit.iterfind("{*}originalData/{*}data")}
    whole = list(_segments(unit))
    segments = [segment for segment in whole if has_words(segment[1])]
    parts = [(f"#{own_id}" if segments[1:] else "", source, target) for own_id, source, target in segments]
    inner = (texts for _, source, target in whole for texts in subflows(source, target, "id"))
    parts += [(f"#sub{index}", *texts) for index, texts in enumerate(inner, 1)]
    for ending, source, target in parts:
        texts = _texts(source, target, data)
        if _inherited(unit, "translate") == "no" and texts[1] in ("", texts[0]):
            continue
        place = Place(name, (source if ending else unit).sourceline, key + ending)
        state = _inherited(source if target is None else target, "state") or ""
        yield from unit_rows(_locales(source, target).unit(place, number, state), texts[:1], texts[1:])


def _texts(source: Element, target: Element | None, data: dict[str, str]) -> list[str]:
    """A code shows what it stands for only where the translation has changed that."""
    contents = code_contents(source, "id", data), code_contents(target, "id", data)
    changed = [code for code in contents[0] if contents[1].get(code, contents[0][code]) != contents[0][code]]
    # A pc may be written as an sc and an ec. Then it is so on both sides, as it is if its data changed.
    starts = (each for side in (source, target) if side is not None for each in side.iterfind(".//{*}sc"))
    split = {each.get("id") for each in starts} | {code.partition('"')[2][:-1] for code in changed}
    texts = [segment_text(side if has_words(side) else None, "id", split=split) for side in (source, target)]
    for code in changed:
        for side in (0, 1):
            shown = re.sub('[<>"&]', "", contents[side][code])
            texts[side] = texts[side].replace(f"<{code}/>", f'<{code} code="{shown}"/>')
    return texts


def _segments(unit: Element) -> Iterator[Segment]:
    if name_of(unit) == "unit":
        for number, segment in enumerate(unit.iterfind("{*}segment"), 1):
            yield segment.get("id", str(number)), segment.find("{*}source"), segment.find("{*}target")
        return
    sources, targets = (
        unit.findall(f"{{*}}{side}//{{*}}mrk[@mtype='seg']") for side in ("seg-source", "target")
    )
    by_id = [{mark.get("mid"): mark for mark in side if mark.get("mid")} for side in (sources, targets)]
    if sources and targets and list(map(len, by_id)) == [len(sources), len(targets)]:
        yield from ((own_id, source, by_id[1].get(own_id)) for own_id, source in by_id[0].items())
    elif sources and len(sources) == len(targets):  # Without ids, they go by their order.
        yield from (
            (str(number), *marks) for number, marks in enumerate(zip(sources, targets, strict=True), 1)
        )
    else:
        yield "", unit.find("{*}source"), unit.find("{*}target")


def _inherited(element: Element | None, *attributes: str) -> str | None:
    ancestry = () if element is None else (element, *element.iterancestors())
    return next((each.get(name) for each in ancestry for name in attributes if each.get(name)), None)


def _locales(source: Element, target: Element | None) -> Locales:
    own = _inherited(source, "target-language", "trgLang") or (
        None if target is None else target.get(_LANGUAGE)
    )
    return Locales(_inherited(source, "source-language", "srcLang") or "", own or "")
