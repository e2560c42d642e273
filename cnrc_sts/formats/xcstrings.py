"""Xcode's string catalogues, which hold every language in one JSON file."""

from collections.abc import Iterator
from typing import Any

from cnrc_sts.base.errors import argument
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.apple_plurals import VariableError, expanded
from cnrc_sts.formats.apple_strings import CONVENTIONS
from cnrc_sts.formats.catalogues import Locales, OtherLanguagesError, by_leaving_out, catalogue, unit_rows
from cnrc_sts.formats.contents import Content, malformed
from cnrc_sts.formats.json_files import read_tree, write_without
from cnrc_sts.formats.locales import tag_of
from cnrc_sts.formats.rows import Layout, PairFile, Place, Row
from cnrc_sts.formats.trees import Route, Text
from cnrc_sts.text.choices import Branch, Choice, Pattern, texts_in
from cnrc_sts.text.message import Fault


def read(path: PathLike, layout: Layout) -> PairFile:
    """The translations into each language in turn. A key is the language, a bar and the string's own key."""
    content = Content(path, layout.encoding)
    tree = read_tree(content)
    source = _text(tree, "sourceLanguage")
    if not source or not isinstance(tree.get("strings"), dict):
        raise malformed(path, 1, "a string catalogue must have a sourceLanguage and strings")
    strings = {key: _section(each, "localizations") for key, each in tree["strings"].items()}
    found = sorted({tag for each in strings.values() for tag in each} - {source.text})
    if not tag_of(source.text) or tag_of(source.text) in map(tag_of, found):
        raise malformed(path, source.line, f"{source.text!r} is not how a language is spelled in this file")
    tags = [tag for tag in found if Locales(source.text, tag).are_wanted(layout)]
    if found and not tags and layout.languages:
        languages = ", ".join([source.text, *found])
        raise OtherLanguagesError(f"{path} has {languages}: choose two of those with {argument('languages')}")
    rows: list[Row] = []
    routes: list[Route] = []
    for tag in tags:
        for key, own in strings.items():
            if _field(tree["strings"][key], "shouldTranslate") is not False:
                unit = Place(str(path), 1, f"{tag}|{key}"), len(routes)
                rows += _rows(Locales(source.text, tag), *unit, key, own)
                routes.append(("strings", key, "localizations", tag))

    def write(output: PathLike | None, unwanted: set[int]) -> None:
        write_without(content, output, {routes[number] for number in unwanted})

    return catalogue([path], str(path), rows, by_leaving_out(rows, write))


def _rows(locales: Locales, place: Place, number: int, key: str, texts: dict[str, Any]) -> Iterator[Row]:
    source, _ = _message(texts.get(locales.source), key)
    target, faults = _message(texts.get(locales.target), "")
    first = _first_unit(texts.get(locales.target))
    value, state = _text(first, "value"), _text(first, "state")
    own = state.text if state and state.text != "translated" else ""
    unit = locales.unit(place._replace(line=value.line if value else 1), number, own)
    if any(map(str.strip, texts_in(source))):
        yield from unit_rows(unit, source, target, CONVENTIONS, faults)


def _message(localization: Any, default: str) -> tuple[Pattern, list[Fault]]:
    try:
        return _pattern(localization, _section(localization, "substitutions")) or [default], []
    except VariableError as error:
        value = _text(_first_unit(localization), "value")
        return [value.text if value else default], [Fault("placeholder", str(error))]


def _pattern(node: Any, substitutions: dict[str, Any]) -> Pattern:
    def lookup(name: str) -> tuple[Choice, int | None] | None:
        own = substitutions.get(name)
        specifier, place = _text(own, "formatSpecifier"), _field(own, "argNum")
        branches = {
            form: Branch([text.text.replace("%arg", f"%{specifier.text if specifier else 'lld'}")], text.line)
            for form, each in _section(_field(own, "variations"), "plural").items()
            if (text := _text(_first_unit(each), "value"))
        }
        choice = Choice("plural", branches, has_own_zero=True)
        return (choice, int(place) if place in range(1, 100) else None) if branches else None

    for name in _section(node, "variations"):  # By plural, or by device.
        branches = {
            form: Branch(_pattern(each, substitutions), text.line)
            for form, each in _section(node["variations"], name).items()
            if (text := _text(_first_unit(each), "value"))
        }
        if branches and name == "plural":
            return [Choice("plural", branches, "1", has_own_zero=True)]
        if branches:
            return [Choice("select", branches, needs_other=False)]
    if isinstance(values := _field(_field(node, "stringSet"), "values"), list):  # Siri's phrases.
        branches = {
            str(at): Branch([each.text], each.line)
            for at, each in enumerate(values)
            if isinstance(each, Text)
        }
        return [Choice("select", branches, needs_other=False)] if branches else []
    value = _text(_field(node, "stringUnit"), "value")
    return expanded(value.text, lookup) if value else []


def _first_unit(node: Any) -> Any:
    """The first stringUnit at or under a node."""
    if not isinstance(node, dict):
        return None
    return node.get("stringUnit") or next(filter(None, map(_first_unit, node.values())), None)


def _field(node: Any, name: str) -> Any:
    return node.get(name) if isinstance(node, dict) else None


def _section(node: Any, name: str) -> dict[str, Any]:
    return own if isinstance(own := _field(node, name), dict) else {}


def _text(node: Any, name: str) -> Text | None:
    return own if isinstance(own := _field(node, name), Text) else None
