"""JSON messages: plain or nested, i18next's, FormatJS's, a browser extension's, and Flutter's ARB."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import Conventions
from cnrc_sts.formats.contents import Content, NoCatalogueError
from cnrc_sts.formats.json_files import read_tree, write_without
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.messages import Entry, Messages, indexed
from cnrc_sts.formats.rows import Layout
from cnrc_sts.formats.trees import Entries, Route, Text, Tree
from cnrc_sts.text import icu, templates
from cnrc_sts.text.choices import texts_in
from cnrc_sts.text.message import Fault

_TEXT_FIELDS = ("message", "defaultMessage")  # Beside a description, in browser extensions and FormatJS.
_NOTE_FIELDS = ("description", "developer_comment", "placeholders", "context", "meaning", "example", "id")
_BARE_ARGUMENT = re.compile(r"(?<![$%{])\{\w++\}")
_TYPED_ARGUMENT = re.compile(r"(?<!\{)\{\w+, ?(?:number|date|time)\b")


def parse(path: PathLike, tag: str, layout: Layout, original: Messages | None) -> Messages:
    """The messages of a JSON or ARB file."""
    content = Content(path, layout.encoding)
    tree = read_tree(content)
    if not isinstance(tree, dict):
        raise NoCatalogueError(f"{path}, line 1: this is not an object of keys and texts")
    is_arb = format_ending(path) == ".arb"
    own = {key: value for key, value in tree.items() if not _is_note(key, tree, is_arb)}
    is_extension = "_locales" in Path(path).absolute().parts
    described = original.details if original else (own if _is_described(own, is_extension) else None)
    if described is None:
        entries = indexed(path, Tree(tag, original.entries if original else None).entries(own))
    else:
        entries = indexed(path, _described(own, described))

    def write(output: PathLike | None, parts: Collection[tuple[Route, ...]]) -> None:
        routes = {route for part in parts for route in part}
        notes = {(f"@{route[0]}",) for route in routes if len(route) == 1 and f"@{route[0]}" not in own}
        write_without(content, output, routes | notes)

    messages = Messages(path, entries, write, details=described)
    return replace(messages, conventions=_conventions(messages, is_arb, is_extension))


def _is_note(key: str, tree: dict[str, Any], is_arb: bool) -> bool:
    """ARB's notes start with @. Elsewhere such a key is a note only if it is an object on another key."""
    is_about_another = key[1:] in tree and isinstance(tree[key], dict)
    return key in ("$schema", "@metadata", "@@locale") or (key[:1] == "@" and (is_arb or is_about_another))


def _is_described(tree: dict[str, Any], is_extension: bool) -> bool:
    """Whether every member is a message with notes, as opposed to a section that has a key `message`."""

    def is_message(value: Any) -> bool:
        has_text = isinstance(value, dict) and any(isinstance(value.get(name), Text) for name in _TEXT_FIELDS)
        return has_text and (is_extension or value.keys() <= {*_TEXT_FIELDS, *_NOTE_FIELDS})

    return bool(tree) and all(map(is_message, tree.values()))


def _described(tree: dict[str, Any], originals: dict[str, Any]) -> Entries:
    for name, value in tree.items():
        fields = value if isinstance(value, dict) else {"message": value}
        for field in _TEXT_FIELDS:
            if isinstance(text := fields.get(field), Text):
                entry, original = (
                    Entry(f"{name}.{field}", text.line, [text.text], ((name,),)),
                    originals.get(name, {}),
                )
                if (own := _arguments(fields)) and own.keys() == (theirs := _arguments(original)).keys():
                    # Each language may call an argument what it likes.
                    yield (
                        name,
                        entry._replace(optional=tuple(sorted(set().union(*own.values(), *theirs.values())))),
                    )
                else:
                    yield name, entry._replace(faults=tuple(_undefined(text.text, fields, original)))
                break


def _arguments(fields: dict[str, Any]) -> dict[str, set[str]]:
    """What an extension's message shows, such as $1, and the names for each. Empty if a name is undefined."""
    text, names = fields.get("message"), defaultdict(set)
    definitions = {str(number): f"${number}" for number in range(1, 10)} | _definitions(fields)
    for piece in templates.chrome(text.text if isinstance(text, Text) else ""):
        if piece.kind == "placeholder":
            names[definitions.get(piece.key.strip("$"), "")].add(piece.key)
    return {} if "" in names else names


def _undefined(text: str, fields: dict[str, Any], original: dict[str, Any]) -> Iterator[Fault]:
    """Each language of an extension says for itself what its placeholders stand for."""
    own = _definitions(fields)
    for name, content in _definitions(original).items():
        if f"${name}$" not in text.upper():
            continue
        if name not in own:
            yield Fault("placeholder", f"${name}$ is not defined under placeholders")
        elif re.findall(r"\$\d", own[name]) != re.findall(r"\$\d", content):
            yield Fault("placeholder", f"${name}$ stands for another argument than in the original")


def _definitions(fields: dict[str, Any]) -> dict[str, str]:
    listed = fields.get("placeholders")
    contents = (
        (name, each.get("content"))
        for name, each in (listed.items() if isinstance(listed, dict) else ())
        if isinstance(each, dict)
    )
    return {name.upper(): content.text for name, content in contents if isinstance(content, Text)}


def _conventions(messages: Messages, is_arb: bool, is_extension: bool) -> Conventions:
    """One choice shows that a whole file is ICU's, in which an apostrophe may quote a brace."""
    if is_arb:
        return Conventions(["icu" if _uses_escaping(messages.path) else "flutter"])
    texts = [text for entry in messages.entries.values() for text in texts_in(entry.pattern)]
    is_icu = any(icu.CHOICE.search(text) or _TYPED_ARGUMENT.search(text) for text in texts)
    stated = ["icu"] if is_icu else []
    if messages.details and (is_extension or any(map(_definitions, messages.details.values()))):
        stated.append("chrome")
    # Beside {name}, the dollar sign of ${price} is a currency's.
    has_braces = any(_BARE_ARGUMENT.search(text) for text in texts)
    return Conventions(stated, ["ruby-names", "i18next", "braces"] if has_braces else [])


def _uses_escaping(path: PathLike) -> bool:
    """To Flutter an apostrophe is a letter, unless its l10n.yaml says otherwise."""
    files = (folder / "l10n.yaml" for folder in Path(path).absolute().parents[:4])
    settings = next((file.read_bytes() for file in files if file.is_file()), b"")
    return bool(re.search(rb"(?m)^use-escaping: *true", settings))
