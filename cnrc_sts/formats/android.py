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
from cnrc_sts.formats.originals import main_values
from cnrc_sts.formats.rows import Layout
from cnrc_sts.formats.xml_files import Element, name_of, root_of, without, write_document
from cnrc_sts.text.choices import Branch, Choice
from cnrc_sts.text.message import Fault

_SPECIAL = re.compile(r'(?s)\\u[\dA-Fa-f]{4}|\\.|"|[ \t\r\n]+|\ue000[^\ue000]*\ue000')
_ESCAPED = re.compile(r'(?s)\\.|\ue000[^\ue000]*\ue000|"(?:[^"\\]|\\.)*+"?')
_TAG_EDGE = "\ue000"  # A tag's own quotes and spaces are not Android's to read.
_REFERENCE = re.compile(r"\s*(?:[@?]\*?(?:[\w.]+:)?\w+/[\w.]+|@null|@empty)\s*")


def parse(path: PathLike, tag: str, layout: Layout, original: Messages | None) -> Messages:
    """The strings of a file in a `values` folder. A language's may be in any file of its folder."""
    is_default = original is None and Path(path).parent.name == "values"
    root = root_of(path, "resources") if Path(path).exists() or not is_default else None
    entries = indexed(path, _entries(root)) if root is not None else {}

    @cache
    def elsewhere() -> dict[Hashable, Entry]:
        folders = [main_values(Path(path)), Path(path).parent] if is_default else [Path(path).parent]
        others = [
            each
            for folder in folders
            if folder.name.startswith("values")
            for each in sorted(folder.glob("*"))
        ]
        files = (each for each in others if format_ending(each) == ".xml" and each != Path(path))
        return dict(entry for file in files for entry in _entries(root_of(file, "resources")))

    if original:
        entries |= _lost_items(entries, original)
        if Path(path).absolute().parent.parent.name == "res":  # Compose's resources need no escapes.
            entries |= _with_bare_apostrophes(entries)

    def write(output: PathLike | None, parts: Collection[Element]) -> None:
        write_document(output, without(root, parts))

    return Messages(path, entries, write, Conventions(likely=["java-printf", "carets"]), elsewhere)


def _entries(root: Element) -> Iterator[tuple[Hashable, Entry]]:
    for element in root.xpath("string | item[@type='string'] | plurals | string-array"):
        key, line, items = element.get("name", ""), element.sourceline, element.findall("item")
        if (product := element.get("product", "default")) != "default":
            key = f"{key}#{product}"
        is_translated = "false" not in (element.get("translatable"), root.get("translatable"))
        if element.tag in ("string", "item"):
            yield ("string", key), Entry(key, line, _pattern(element) if is_translated else [], element)
        elif element.tag == "plurals":
            forms = {item.get("quantity", ""): Branch(_pattern(item), item.sourceline) for item in items}
            entry = Entry(key, line, [Choice("plural", forms)] if is_translated else [], element)
            if is_translated and not forms:
                entry = entry._replace(pattern=[""], faults=(Fault("plural", "it has no forms"),))
            yield ("plurals", key), entry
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


def _with_bare_apostrophes(entries: dict[Hashable, Entry]) -> dict[Hashable, Entry]:
    """The entries that Android's compiler refuses for an apostrophe, each with that fault."""
    fault = Fault("placeholder", "an apostrophe must be written \\' or stand between double quotes")
    firsts = {entry.part: identity for identity, entry in reversed(entries.items())}
    return {
        identity: entries[identity]._replace(faults=(*entries[identity].faults, fault))
        for element, identity in firsts.items()
        if any("'" in _ESCAPED.sub("", _marked_up(each)) for each in _texts_of(element))
    }


def _texts_of(element: Element) -> list[Element]:
    return element.findall("item") or [element]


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
