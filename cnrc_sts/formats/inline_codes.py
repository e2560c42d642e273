"""The text of a segment in XLIFF or TMX, whose inline codes stand for another format's markup."""

from collections import Counter
from collections.abc import Collection, Iterator

from lxml import etree

from cnrc_sts.formats.xml_files import Element, name_of

_ENCLOSING = ("g", "pc")
_STANDING_ALONE = ("x", "bx", "ex", "ph", "bpt", "ept", "it", "ut", "sc", "ec")
_REFERENCES = {"dataRef": "", "dataRefStart": "sc", "dataRefEnd": "ec"}


def segment_text(
    segment: Element | None, identity: str, shows_codes: bool = True, split: Collection[str] = ()
) -> str:
    """Its text, each inline code as a plain tag whose id is the attribute `identity`.

    A `pc` whose id is in `split` is written as the `sc` and `ec` that it equals.
    """
    if segment is None:
        return ""
    parts, walk = [], etree.iterwalk(segment, events=("start", "end", "comment", "pi"))
    for event, element in walk:
        name = name_of(element)
        if shows_codes and (name in _ENCLOSING or (name in _STANDING_ALONE and event == "start")):
            parts.append(_tag(element, identity, event == "start", element.get("id") in split))
        if event != "start":
            parts.append("" if element is segment else element.tail or "")
        elif name in _STANDING_ALONE or element.get("mtype") == "x-sdl-deleted":
            walk.skip_subtree()
        else:
            parts.append(" " if name == "cp" else element.text or "")  # cp is a control character.
    return "".join(parts)


def _tag(code: Element, identity: str, opens: bool, is_split: bool) -> str:
    name, own = name_of(code), _id(code, identity)
    if name == "pc" and is_split:
        return f"<{'sc' if opens else 'ec'}{own}/>"
    if name in _ENCLOSING:
        return f"<{name}{own}>" if opens else f"</{name}>"
    return f"<{name}{own}/>"


def _id(element: Element, identity: str) -> str:
    own = element.get(identity) or element.get("startRef")
    return f' id="{own}"' if own else ""


def has_words(segment: Element | None) -> bool:
    """Whether it has any text beside its codes."""
    return bool(segment_text(segment, "id", shows_codes=False).strip())


def code_contents(segment: Element | None, identity: str, data: dict[str, str]) -> dict[str, str]:
    """What each inline code stands for, by its name and id: its text, or the `data` that it points at."""
    contents = {}
    for code in () if segment is None else segment.iter(etree.Element):
        if name_of(code) in _STANDING_ALONE and code.text and not len(code):
            contents[f"{name_of(code)}{_id(code, identity)}"] = code.text
        for attribute, name in _REFERENCES.items():
            if code.get(attribute) in data:
                contents[f"{name or name_of(code)}{_id(code, identity)}"] = data[code.get(attribute)]
    return contents


def subflows(
    source: Element | None, target: Element | None, identity: str
) -> Iterator[tuple[Element, Element | None]]:
    """Each text within a code of the source, such as a footnote, with its translation."""
    targets = _subflows(target, identity)
    return (
        (each, targets.get(place)) for place, each in _subflows(source, identity).items() if has_words(each)
    )


def _subflows(segment: Element | None, identity: str) -> dict[tuple[str, int], Element]:
    seen, found = Counter[str](), {}
    for subflow in () if segment is None else segment.iterfind(".//{*}sub"):
        code = _id(subflow.getparent(), identity)
        seen[code] += 1
        found[code, seen[code]] = subflow
    return found
