"""Articles and redirects of a MediaWiki XML dump, as running text with its links."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import open_binary
from cnrc_sts.relatedness.article import Article, Link

# Every wiki accepts these besides the names in its dump's header.
_NAMESPACES = {"category", "file", "image", "media"}
_OTHER_WIKI_OR_PICTURE = re.compile(r"^[a-z][a-z-]*:\S|(?i:\.(jpe?g|png|svg|gif|tiff?|og[gv]|webm))$")
_NOT_PROSE = {"ref", "references", "table", "gallery", "math", "timeline", "imagemap", "score", "source"}
_EMPHASIS_OR_SWITCH = re.compile(r"'{2,}|__[A-Z]+__")


def read_dump(path: PathLike) -> Iterator[Article]:
    namespaces = set(_NAMESPACES)
    with open_binary(path) as file:
        try:
            events = ElementTree.iterparse(file, ("start", "end"))
            _, root = next(events)
            if _name(root) != "mediawiki":
                raise InputError(f"{path} is XML but not a MediaWiki dump: it starts with <{_name(root)}>")
            for event, element in events:
                if event == "end" and _name(element) == "namespace" and element.text:
                    namespaces.add(element.text.lower())
                elif event == "end" and _name(element) == "page":
                    if element.findtext("{*}ns", "0").strip() == "0":
                        yield _read_page(element, namespaces)
                    root.clear()
        except ElementTree.ParseError as error:
            raise InputError(f"the dump {path} is truncated or malformed ({error}): get it again") from error


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _read_page(page: ElementTree.Element, namespaces: set[str]) -> Article:
    title = page.findtext("{*}title", "")
    redirect = page.find("{*}redirect")
    if redirect is not None:
        return Article(title, "", redirect=redirect.get("title", ""))
    revisions = page.findall("{*}revision/{*}text")
    return parse_markup(title, (revisions[-1].text or "") if revisions else "", namespaces)


def parse_markup(title: str, markup: str, namespaces: set[str]) -> Article:
    import mwparserfromhell

    # Emphasis goes first: when unbalanced, it makes the parser give up on what surrounds it.
    code = mwparserfromhell.parse(_EMPHASIS_OR_SWITCH.sub("", markup))
    pieces, links, length = [], [], 0
    for text, target in _prose(code, namespaces):
        if target:
            links.append(Link(length, length + len(text), target))
        pieces.append(text)
        length += len(text)
    return Article(title, "".join(pieces), links)


def _prose(code: Any, namespaces: set[str]) -> Iterator[tuple[str, str | None]]:
    """Each piece of visible text, with its target if it is a link. Templates and comments have none."""
    from mwparserfromhell import nodes

    for node in code.nodes:
        if isinstance(node, nodes.Wikilink):
            target = node.title.strip_code().strip().lstrip(":")
            prefix, colon, _ = target.partition(":")
            is_special = colon and prefix.strip().lower() in namespaces
            if not is_special and not _OTHER_WIKI_OR_PICTURE.search(target):
                yield (node.text or node.title).strip_code(), target
        elif isinstance(node, nodes.Tag):
            yield " ", None
            if node.contents and str(node.tag).lower() not in _NOT_PROSE:
                yield from _prose(node.contents, namespaces)
        elif isinstance(node, nodes.Heading | nodes.ExternalLink) and node.title:
            yield from _prose(node.title, namespaces)
        elif isinstance(node, nodes.HTMLEntity):
            yield node.normalize(), None
        elif isinstance(node, nodes.Text):
            yield node.value, None
        elif isinstance(node, nodes.Template):
            yield " ", None
