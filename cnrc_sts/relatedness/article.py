"""What every kind of corpus is read into."""

from collections.abc import Sequence
from typing import NamedTuple


class Link(NamedTuple):
    start: int  # The anchor is text[start:end].
    end: int
    target: str


class Article(NamedTuple):
    title: str  # Empty for a document without one.
    text: str
    links: Sequence[Link] = ()
    redirect: str | None = None


def page_name(title: str) -> str:
    """A title or link target as MediaWiki files it: no section, no underscores, a capital first."""
    name = " ".join(title.partition("#")[0].replace("_", " ").split())
    return name[:1].upper() + name[1:]
