"""Android's string resources: strings, plurals and arrays."""

import re
from collections.abc import Collection, Hashable, Iterator
from functools import cache
from pathlib import Path
from xml.sax.saxutils import quoteattr

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import Conventions
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.messages import Entry, Messages, indexed
from cnrc_sts.formats.rows import Layout
from cnrc_sts.formats.xml_files import Element, name_of, root_of, without, write_document
from cnrc_sts.text.choices import Branch, Choice
from cnrc_sts.text.message import Fault

_SPECIAL = re.compile(r'(?s)\\u[\dA-Fa-f]{4}|\\.|"|[ \t\r\n]+|\ue000[^\ue000]*\ue000')
_TAG_EDGE = "\ue000"  # A tag's own quotes and spaces are not Android's to read.
_REFERENCE = re.compile(r"\s*(?:[@?]\*?(?:[\w.]+:)?\w+/[\w.]+|@null|@empty)\s*")


def parse(path: PathLike, tag: str, layout: Layout, original: Messages | None) -> Messages:
    """The strings of a file in a `values` folder. An original's may be in any file of its folder."""
    is_default = original is None and Path(path).parent.name == "values"
    root = root_of(path, "resources") if Path(path).exists() or not is_default else None
    entries = indexed(path, _entries(root)) if root is not None else {}

    @cache
    def elsewhere() -> dict[Hashable, Entry]:
        others = sorted(Path(path).parent.iterdir()) if is_default else []
        files = (each for each in others if format_ending(each) == ".xml" and each != Path(path))
        return dict(entry for file in files for entry in _entries(root_of(file, "resources")))

    if original:
        entries |= _lost_items(entries, original)

    def write(output: PathLike | None, parts: Collection[Element]) -> None:
        write_document(output, without(root, parts))

    return Messages(path, entries, write, Conventions(likely=["java-printf", "carets"]), elsewhere)


def _entries(root: Element) -> Iterator[tuple[Hashable, Entry]]:
    for element in root.iterchildren("string", "plurals", "string-array"):
        key, line, items = element.get("name", ""), element.sourceline, element.findall("item")
        if (product := element.get("product", "default")) != "default":
            key = f"{key}#{product}"
        is_translated = "false" not in (element.get("translatable"), root.get("translatable"))
        if element.tag == "string":
            yield ("string", key), Entry(key, line, _pattern(element) if is_translated else [], element)
        elif element.tag == "plurals":
            forms = {item.get("quantity", ""): Branch(_pattern(item), item.sourceline) for item in items}
            pattern = [Choice("plural", forms)] if forms and is_translated else []
            yield ("plurals", key), Entry(key, line, pattern, element)
        else:
            for index, item in enumerate(items):
                own = _pattern(item) if is_translated else []
                yield ("array", key, index), Entry(f"{key}[{index}]", item.sourceline, own, element)


def _lost_items(entries: dict[Hashable, Entry], original: Messages) -> dict[Hashable, Entry]:
    """A translated array replaces the whole original, so the program finds nothing past its end."""
    lost: dict[Hashable, Entry] = {}
    fault = Fault("empty", "the array is shorter than the original")
    others = original.elsewhere() if entries.keys() - original.entries.keys() else {}
    for identity, entry in {**others, **original.entries}.items():
        assert isinstance(identity, tuple)
        if identity not in entries and (first := entries.get((*identity[:2], 0))):
            lost[identity] = Entry(entry.key, first.line, [""], first.part, (fault,))
    return lost


def _pattern(element: Element) -> list[str]:
    """Its text as Android shows it. A reference to another resource has none."""
    raw, is_quoted = _marked_up(element), False

    def read(match: re.Match[str]) -> str:
        nonlocal is_quoted
        if match[0] == '"':
            is_quoted = not is_quoted
            return ""
        if match[0][0] == "\\":
            own = match[0][1:]
            return chr(int(own[1:], 16)) if own[1:] else {"n": "\n", "t": "\t"}.get(own, own)
        return match[0].strip(_TAG_EDGE) if is_quoted or match[0][0] == _TAG_EDGE else " "

    text = _SPECIAL.sub(read, raw.strip(" \t\r\n"))
    return (
        []
        if _REFERENCE.fullmatch(raw)
        else [text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")]
    )


def _marked_up(element: Element) -> str:
    """With the tags that style it. <xliff:g> only tells translators what to leave alone."""
    parts = [element.text or ""]
    for child in element:
        name = name_of(child)
        if name == "g":
            parts.append(_marked_up(child))
        elif name:
            opening = " ".join([name, *(f"{key}={quoteattr(value)}" for key, value in child.items())])
            inside = _marked_up(child)
            tags = (f"<{opening}>", f"</{name}>") if inside else (f"<{opening}/>", "")
            parts.append(inside.join(f"{_TAG_EDGE}{each}{_TAG_EDGE}" for each in tags))
        parts.append(child.tail or "")
    return "".join(parts)
