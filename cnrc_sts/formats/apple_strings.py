"""Apple's .strings files: `"key" = "text";`, with comments."""

import re
from collections.abc import Hashable, Iterator

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats import messages
from cnrc_sts.formats.catalogues import Conventions, Locales
from cnrc_sts.formats.contents import Content, malformed
from cnrc_sts.formats.messages import Entry, Messages, indexed
from cnrc_sts.formats.originals import tag_in_path
from cnrc_sts.formats.rows import Layout, PairFile
from cnrc_sts.languages.codes import ENGLISH

CONVENTIONS = Conventions(likely=["apple"])

_GAP = r"(?:\s++|//[^\r\n]*+|/\*(?:[^*]++|\*(?!/))*+\*/)*+"
_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_STRING = rf"{_QUOTED}|'[^']*+'|[\w$:/.-]++"
_BEFORE = re.compile(_GAP)
_ENTRY = re.compile(rf"(?s)(?P<key>{_STRING}){_GAP}(?:={_GAP}(?P<text>{_STRING}){_GAP})?;")
_ESCAPE = re.compile(r"(?s)\\(?:[Uu]([\dA-Fa-f]{1,4})|([0-7]{1,3})|(.))")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_FROM_STORYBOARD = re.compile(rf'(?s)Class = "\w+"; [^=;]+ = ({_QUOTED}); ObjectID = ')


def parse(path: PathLike, tag: str, layout: Layout, original: Messages | None) -> Messages:
    """The texts of a .strings file."""
    content = Content(path, layout.encoding)
    entries = indexed(path, ((entry.key, entry) for entry, _ in _entries(content)))
    return Messages(path, entries, content.write_without, CONVENTIONS)


def read(path: PathLike, layout: Layout) -> PairFile:
    """A translation that has no original file. Its keys are the originals, or a storyboard's comments are."""
    content, originals = Content(path, layout.encoding), dict[Hashable, Entry]()
    for entry, comments in _entries(content):
        noted = _FROM_STORYBOARD.search(comments)
        originals[entry.key] = entry._replace(pattern=[_unescaped(noted[1]) if noted else entry.key])
    if not tag_in_path(path) or messages.are_identifiers(originals):
        raise InputError(
            f"{path} holds one language, and no original was found for it in en.lproj or Base.lproj"
        )
    source = Messages(path, originals, content.write_without, CONVENTIONS)
    return messages.matched(source, parse(path, "", layout, source), Locales(ENGLISH, tag_in_path(path)))


def _entries(content: Content) -> Iterator[tuple[Entry, str]]:
    """Each entry, with the comments before it."""
    text, at = content.text, 0
    while (gap := _BEFORE.match(text, at)) and gap.end() < len(text):
        line = content.line_at(gap.end())
        if not (entry := _ENTRY.match(text, gap.end())):
            raise malformed(
                content.path, line, 'this is not "key" = "text"; is a quote or a semicolon missing?'
            )
        own = _unescaped(entry["text"] or entry["key"])
        yield Entry(_unescaped(entry["key"]), line, [own], entry.span()), gap[0]
        at = entry.end()


def _unescaped(string: str) -> str:
    def character(match: re.Match[str]) -> str:
        if match[3]:
            return _CONTROLS.get(match[3], match[3])
        return chr(int(match[1], 16) if match[1] else int(match[2], 8))

    text = _ESCAPE.sub(character, string[1:-1]) if string[0] in "\"'" else string
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
