"""Reading XML safely, and the inline codes of XLIFF and TMX."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import open_binary

Element = Any

_ENCLOSING = ("g", "pc")
_STANDING_ALONE = ("x", "bx", "ex", "ph", "bpt", "ept", "it", "ut", "sc", "ec")


def closed_elements(path: PathLike, root: str) -> Iterator[Element]:
    """Each element as it ends, the root last.

    Nothing outside the file is loaded, and libxml2 bounds the growth of the entities that it declares.
    """
    # huge_tree, because Trados keeps the whole original document in one element.
    parser = etree.XMLPullParser(resolve_entities="internal", no_network=True, huge_tree=True)  # type: ignore[arg-type, unused-ignore]
    is_checked = False
    with open_binary(path) as file:
        try:
            while block := file.read(2**16):
                parser.feed(block)
                for _, element in parser.read_events():
                    is_checked = is_checked or _has_root(path, element, root)
                    yield element
            parser.close()
        except etree.XMLSyntaxError as error:
            raise InputError(f"{path} is not readable XML: {error.msg}") from error


def _has_root(path: PathLike, element: Element, root: str) -> bool:
    if (found := name_of(element.getroottree().getroot())) != root:
        raise InputError(f"{path} is not {root.upper()}: it starts with <{found}>")
    return True


def name_of(element: Element) -> str:
    """Without its namespace. Empty for a comment."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def code_contents(segment: Element | None) -> dict[str, str]:
    """What each of XLIFF's inline codes stands for, by its name and id, where it says."""
    codes = (each for each in (() if segment is None else segment.iter()) if name_of(each) in _STANDING_ALONE)
    return {f"{name_of(each)}{_id(each, 'id')}": each.text for each in codes if each.text and not len(each)}


def segment_text(segment: Element | None, identity: str, shows_codes: bool = True) -> str:
    """Its text, each inline code as a plain tag whose id is the attribute `identity`."""
    if segment is None:
        return ""
    parts, walk = [], etree.iterwalk(segment, events=("start", "end", "comment", "pi"))
    for event, element in walk:
        name = name_of(element)
        if event != "start":
            parts += [f"</{name}>" * (shows_codes and name in _ENCLOSING)]
            parts += [(element.tail or "") * (element is not segment)]
        elif name in _STANDING_ALONE or element.get("mtype") == "x-sdl-deleted":
            walk.skip_subtree()
            parts += [f"<{name}{_id(element, identity)}/>" * (shows_codes and name != "mrk")]
        else:
            parts += [f"<{name}{_id(element, identity)}>" * (shows_codes and name in _ENCLOSING)]
            parts += [" " if name == "cp" else element.text or ""]  # cp is a control character.
    return "".join(parts)


def _id(element: Element, identity: str) -> str:
    own = element.get(identity) or element.get("startRef")
    return f' id="{own}"' if own else ""


def has_words(segment: Element | None) -> bool:
    return bool(segment_text(segment, "id", shows_codes=False).strip())
