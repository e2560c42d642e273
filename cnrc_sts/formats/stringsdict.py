"""Apple's .stringsdict files: property lists of formats, with the plural forms of their variables."""

from collections.abc import Collection

from lxml import etree

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.apple_plurals import VariableError, expanded
from cnrc_sts.formats.apple_strings import CONVENTIONS
from cnrc_sts.formats.contents import malformed
from cnrc_sts.formats.messages import Entry, Messages, indexed
from cnrc_sts.formats.rows import Layout
from cnrc_sts.formats.xml_files import Element, root_of, text_of, without, write_document
from cnrc_sts.text.choices import Branch, Choice, Pattern
from cnrc_sts.text.message import Fault

_FORMAT, _RULE = "NSStringLocalizedFormatKey", "NSStringFormatSpecTypeKey"


def parse(path: PathLike, tag: str, layout: Layout, original: Messages | None) -> Messages:
    """The messages of a .stringsdict file."""
    root = root_of(path, "plist")
    members = [member for top in root.iterfind("dict") for member in _members(path, top)]
    entries = (_entry(path, key, value) for key, value in members)

    def write(output: PathLike | None, parts: Collection[tuple[Element, Element]]) -> None:
        write_document(output, without(root, {element for part in parts for element in part}))

    return Messages(path, indexed(path, ((entry.key, entry) for entry in entries)), write, CONVENTIONS)


def _members(path: PathLike, dictionary: Element) -> list[tuple[Element, Element]]:
    children = list(dictionary.iterchildren(etree.Element))
    for index, child in enumerate(children):
        if (child.tag == "key") != (index % 2 == 0) or (child.tag == "key" and child is children[-1]):
            raise malformed(path, child.sourceline, "a <dict> must have a value after each <key>")
    return list(zip(children[::2], children[1::2], strict=True))


def _fields(path: PathLike, dictionary: Element) -> dict[str, Element]:
    return {text_of(key): value for key, value in _members(path, dictionary)}


def _entry(path: PathLike, key: Element, value: Element) -> Entry:
    fields = _fields(path, value)

    def lookup(name: str) -> tuple[Choice, None] | None:
        choice = _choice(_fields(path, fields[name])) if name in fields else None
        return (choice, None) if choice else None

    pattern: Pattern
    faults: tuple[Fault, ...] = ()
    if _FORMAT in fields:
        try:
            pattern = expanded(text_of(fields[_FORMAT]), lookup)
        except VariableError as error:
            pattern, faults = [text_of(fields[_FORMAT])], (Fault("placeholder", str(error)),)
    else:  # Its text varies by the width of the screen, or by the device.
        choices = (_choice(_fields(path, each)) for each in fields.values())
        pattern = [choice for choice in choices if choice] or [text_of(value).strip()]
    return Entry(text_of(key), key.sourceline, pattern, (key, value), faults)


def _choice(fields: dict[str, Element]) -> Choice | None:
    texts = {name: each for name, each in fields.items() if not name.startswith("NSString")}
    branches = {name: Branch([text_of(each)], each.sourceline) for name, each in texts.items()}
    if text_of(fields.get(_RULE)) == "NSStringPluralRuleType":
        return Choice("plural", branches, has_own_zero=True) if branches else None
    return Choice("select", branches, needs_other=False) if branches else None
