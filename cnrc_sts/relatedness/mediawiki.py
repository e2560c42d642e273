"""Articles and redirects of a MediaWiki XML dump, as running text with its links."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.optional import require_library
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import open_binary
from cnrc_sts.languages.tokens import word_set
from cnrc_sts.relatedness.article import Article, Link

# A link into one of these shows no text. Every wiki accepts these names besides those in its dump's header.
_HIDDEN, _HIDDEN_KEYS = {"category", "file", "image", "media"}, ("-2", "6", "14")
_PICTURE = re.compile(r"\.(jpe?g|png|svg|gif|tiff?|og[gv]|webm)$", re.IGNORECASE)
_OTHER_WIKI = re.compile(r"[a-z][a-z-]*:\S")
_NOT_PROSE = word_set(
    "categorytree ce chem gallery graph hiero imagemap inputbox mapframe maplink math ref references score "
    "source syntaxhighlight table templatedata timeline"
)
_EMPHASIS_OR_SWITCH = re.compile(r"'{2,}|__[A-Z]+__")


def read_dump(path: PathLike) -> Iterator[Article]:
    namespaces = dict.fromkeys(_HIDDEN, False)  # Whether each one's links show their text.
    with open_binary(path) as file:
        try:
            events = ElementTree.iterparse(file, ("start", "end"))
            _, root = next(events)
            if _name(root) != "mediawiki":
                raise InputError(f"{path} is XML but not a MediaWiki dump: it starts with <{_name(root)}>")
            for event, element in events:
                if event == "end" and _name(element) == "namespace" and element.text:
                    namespaces.setdefault(element.text.lower(), element.get("key") not in _HIDDEN_KEYS)
                elif event == "end" and _name(element) == "page":
                    if element.findtext("{*}ns", "0").strip() == "0":
                        yield _read_page(element, namespaces)
                    root.clear()
        except ElementTree.ParseError as error:
            raise InputError(f"the dump {path} is truncated or malformed ({error}): get it again") from error


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _read_page(page: ElementTree.Element, namespaces: dict[str, bool]) -> Article:
    title = page.findtext("{*}title", "")
    redirect = page.find("{*}redirect")
    if redirect is not None:
        return Article(title, "", redirect=redirect.get("title", ""))
    revisions = page.findall("{*}revision/{*}text")
    return parse_markup(title, (revisions[-1].text or "") if revisions else "", namespaces)


def parse_markup(title: str, markup: str, namespaces: dict[str, bool]) -> Article:
    require_library("mwparserfromhell", "reading a MediaWiki dump")  # It has no wheel for Python 3.14.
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


def _prose(code: Any, namespaces: dict[str, bool]) -> Iterator[tuple[str, str | None]]:
    """Each piece of visible text, with its target if it is a link. Templates and comments have none."""
    from mwparserfromhell import nodes

    for node in code.nodes:
        if isinstance(node, nodes.Wikilink):
            yield from _link(node, namespaces)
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


def _link(node: Any, namespaces: dict[str, bool]) -> Iterator[tuple[str, str | None]]:
    """Only an article of this wiki is a target. A link to another kind of page gives its text alone."""
    title = node.title.strip_code().strip()
    target, text = title.lstrip(":"), (node.text or node.title).strip_code()
    prefix = target.partition(":")[0].strip().lower() if ":" in target else None
    is_hidden = namespaces.get(prefix or "") is False or _PICTURE.search(target)
    if not (is_hidden or prefix in namespaces or _OTHER_WIKI.match(target)):
        yield text, target
    elif node.text and (title.startswith(":") or not is_hidden):
        yield text, None
