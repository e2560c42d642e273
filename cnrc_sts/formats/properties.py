"""Java's .properties files."""

import re
from collections.abc import Hashable, Iterator

import javaproperties

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import Conventions
from cnrc_sts.formats.contents import Content, malformed
from cnrc_sts.formats.messages import Entry, Messages, indexed
from cnrc_sts.formats.rows import Layout

_MOST_LINES = 2000  # In one value. The parser's time grows with their square.
_CONTINUED = re.compile(r"(?:\\\r?\n[^\n]*(?=\\\r?\n))++")


def parse(path: PathLike, tag: str, layout: Layout, original: Messages | None) -> Messages:
    """The messages of a resource bundle's file."""
    try:
        content = Content(path, layout.encoding)
    except InputError as error:
        if layout.encoding or not isinstance(error.__cause__, UnicodeDecodeError):
            raise
        content = Content(path, "latin-1")  # That is the rule of Java's PropertyResourceBundle.
    entries = indexed(path, _entries(content))
    # MessageFormat needs its apostrophes doubled. An original with single ones is for something else.
    formats = [text for entry in entries.values() if re.search(r"\{\d", text := str(entry.pattern[0]))]
    single = sum(
        bool(re.search(r"'", text.replace("''", "").replace("'{'", "").replace("'}'", "")))
        for text in formats
    )
    is_message_format = single <= sum("''" in text for text in formats)
    likely = ["expressions", "java", "java-printf"] if is_message_format else ["java-printf"]
    return Messages(path, entries, content.write_without, Conventions(likely=likely))


def _entries(content: Content) -> Iterator[tuple[Hashable, Entry]]:
    for long in _CONTINUED.finditer(content.text):
        if long[0].count("\n") > _MOST_LINES:
            problem = f"a value has more than {_MOST_LINES:,} lines, which is the limit"
            raise malformed(content.path, content.line_at(long.start()), problem)
    at = 0
    try:
        for element in javaproperties.parse(content.text):
            span = at, at + len(element.source)
            if isinstance(element, javaproperties.KeyValue):
                yield element.key, Entry(element.key, content.line_at(at), [element.value], span)
            at = span[1]
    except javaproperties.InvalidUEscapeError as error:
        raise malformed(content.path, content.line_at(at), f"{error.escape} is no \\uXXXX escape") from error
