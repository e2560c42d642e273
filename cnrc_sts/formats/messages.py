"""Files that hold one language each. A translation is matched with its original by key."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import Conventions, Locales, by_leaving_out, catalogue, unit_rows
from cnrc_sts.formats.rows import Layout, PairFile, Place, Row
from cnrc_sts.text.choices import Pattern, texts_in
from cnrc_sts.text.message import Fault

_IDENTIFIER = re.compile(r"(?=.*(?:[a-z][A-Z]|[._-]\w))\S+")


class Entry(NamedTuple):
    """One message of a file."""

    key: str
    line: int
    pattern: Pattern  # Empty for one that is not to be translated.
    part: Hashable  # What is cut from the file with it. The items of a list share theirs.
    faults: tuple[Fault, ...] = ()
    optional: tuple[str, ...] = ()  # The keys of placeholders that it is free to use or not.


@dataclass
class Messages:
    """The entries of one file, by what identifies them in every language."""

    path: PathLike
    entries: Mapping[Hashable, Entry]
    write: Callable[[PathLike | None, Collection[Any]], None]  # A copy without some of its parts.
    conventions: Conventions = field(default_factory=Conventions)
    elsewhere: Callable[[], Mapping[Hashable, Entry]] = dict  # Its language's entries in other files.
    details: Any = None  # What its format needs to know of an original in order to read a translation.
    unwritable: str = ""  # Why no part can be cut from it, if none can.


# It is given the path, the language's tag and, for a translation, the original.
Parser = Callable[[PathLike, str, Layout, Messages | None], Messages]


def indexed(path: PathLike, entries: Iterable[tuple[Hashable, Entry]]) -> dict[Hashable, Entry]:
    """Entries by their identities. Of two that share one, the last counts, as it does for their programs."""
    index: dict[Hashable, Entry] = {}
    for identity, entry in entries:
        if identity in index:
            warn_of_repeat(path, entry.line, entry.key)
        index[identity] = entry
    return index


def warn_of_repeat(path: PathLike, line: int, key: str) -> None:
    """Say that a key hides an earlier one."""
    warn(f"{path}, line {line}: the key {key!r} is repeated, and only the last one counts")


def are_identifiers(entries: Mapping[Hashable, Entry]) -> bool:
    """Whether most of their texts are names such as login.title, which cannot serve as originals."""
    found = [_IDENTIFIER.fullmatch(str(each.pattern[0])) for each in entries.values()]
    return 2 * sum(map(bool, found)) > len(found)


def read(
    parse: Parser, original: PathLike, translation: PathLike, locales: Locales, layout: Layout
) -> PairFile:
    """The units of a translation, in the order of its original."""
    source = parse(original, locales.source, layout, None)
    return matched(source, parse(translation, locales.target, layout, source), locales)


def read_absent(
    parse: Parser,
    original: PathLike,
    translation: PathLike,
    beside: PathLike | None,
    locales: Locales,
    layout: Layout,
) -> PairFile:
    """The units of a translation that has no file yet, but for those in a file `beside` it or its fellows."""
    source, target = parse(original, locales.source, layout, None), Messages(translation, {}, lambda *_: None)
    if beside:
        other = parse(beside, locales.target, layout, source)
        target.elsewhere = lambda: {**other.elsewhere(), **other.entries}
    return matched(source, target, locales)


def matched(source: Messages, target: Messages, locales: Locales) -> PairFile:
    """The units of two parsed files."""
    originals = dict(source.entries)
    if lacking := [each for each in target.entries if each not in originals]:
        elsewhere = source.elsewhere()
        originals |= {each: elsewhere[each] for each in lacking if each in elsewhere}
    surplus = [entry.key for each, entry in target.entries.items() if each not in originals and entry.pattern]
    if surplus and not originals.keys() & target.entries.keys():
        raise InputError(f"{source.path} and {target.path} have no key in common")
    if surplus:
        warn(f"{source.path} lacks {len(surplus):,} of the keys of {target.path}, such as {surplus[0]!r}")
    if untranslated := originals.keys() - target.entries.keys():
        with suppress(InputError):  # A broken file is reported in its own turn.
            for each in untranslated & target.elsewhere().keys():
                del originals[each]
    numbers: dict[Hashable, int] = {}
    parts: dict[int, list[Hashable]] = {}
    rows: list[Row] = []
    for identity, original in originals.items():
        own = target.entries.get(identity)
        if not any(map(str.strip, texts_in(original.pattern))) or (own and not own.pattern):
            continue
        number = numbers.setdefault(original.part, len(numbers))
        if own:
            parts.setdefault(number, []).append(own.part)
        own = own or Entry(original.key, 1, [""], None)
        unit = locales.unit(Place(str(target.path), own.line, own.key), number)
        rows += unit_rows(unit, original.pattern, own.pattern, source.conventions, own.faults, own.optional)

    def write(output: PathLike | None, unwanted: set[int]) -> None:
        target.write(output, {part for number in unwanted for part in parts.get(number, ())})

    file = catalogue([source.path, target.path], str(target.path), rows, by_leaving_out(rows, write))
    file.unwritable = target.unwritable
    return file
