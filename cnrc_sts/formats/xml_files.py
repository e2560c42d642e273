"""Reading XML safely, and writing it back without some of its elements."""

import copy
import io
from collections import deque
from collections.abc import Collection, Iterator
from typing import IO, Any

from lxml import etree

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.contents import MAX_DEPTH, NoCatalogueError, malformed, read_whole, too_deep
from cnrc_sts.formats.writers import text_output

Element = Any


def closed_elements(path: PathLike, file: IO[bytes] | io.BufferedIOBase, root: str) -> Iterator[Element]:
    """Each element as it ends, the root last.

    Nothing outside the file is loaded, and libxml2 bounds the growth of the entities that it declares.
    """
    # huge_tree, because Trados keeps the whole original document in one element.
    options: dict[str, Any] = {"resolve_entities": "internal", "no_network": True, "huge_tree": True}
    parser = etree.XMLPullParser(("start", "end"), strip_cdata=False, **options)
    depth = 0
    try:
        while block := file.read(2**16):
            parser.feed(block)
            element: Element
            for event, element in parser.read_events():
                if event == "end":
                    depth -= 1
                    yield element
                    continue
                if not depth and name_of(element) != root:
                    problem = f"it starts with <{name_of(element)}>, and not with <{root}>"
                    raise NoCatalogueError(f"{path}, line {element.sourceline}: {problem}")
                if (depth := depth + 1) > MAX_DEPTH:
                    raise too_deep(path, element.sourceline)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise malformed(path, error.lineno or 1, f"this is not readable XML: {error.msg}") from error


def root_of(path: PathLike, name: str) -> Element:
    """The root element of a file that is read whole, which must have this name."""
    return deque(closed_elements(path, io.BytesIO(read_whole(path)), name), maxlen=1)[0]


def name_of(element: Element) -> str:
    """Without its namespace. Empty for a comment."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def text_of(element: Element | None) -> str:
    """All the text within an element, but not that of comments."""
    return "" if element is None else str(element.xpath("string()"))


def without(root: Element, unwanted: Collection[Element]) -> Element:
    """The root of a copy of the document that lacks these elements."""
    copied = copy.deepcopy(root.getroottree()).getroot()
    twins = [twin for element, twin in zip(root.iter(), copied.iter(), strict=True) if element in unwanted]
    for twin in twins:
        parent, previous = twin.getparent(), twin.getprevious()
        if previous is None:  # What follows it keeps its own indentation.
            parent.text = twin.tail
        else:
            previous.tail = twin.tail
        parent.remove(twin)
    return copied


def write_document(output: PathLike | None, root: Element) -> None:
    """Write the whole document that a root belongs to."""
    with text_output(output) as file:
        content = etree.tostring(root.getroottree(), encoding="unicode")
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{content}\n')
