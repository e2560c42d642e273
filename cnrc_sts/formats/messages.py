"""JSON message files, one for each language, matched by key. Nested keys are joined with dots."""

import json
import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import by_leaving_out, catalogue, declared, unit_row
from cnrc_sts.formats.lines import open_binary
from cnrc_sts.formats.rows import Layout, PairFile, Place, Unit
from cnrc_sts.formats.writers import text_output
from cnrc_sts.languages.codes import ENGLISH, language_of

ENDINGS = (".json", ".arb")

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_TAG_IN_NAME = re.compile(
    r"(?:(?:^|(?<=[._-]))[a-z]{2}(?:[-_](?:[A-Z]{2}|[A-Z][a-z]{3}|\d{3}))*"
    r"|(?:^|(?<=[._]))[a-z]{2}-[a-z]{2})(?=\.json|\.arb)"
)
_PLURAL_ENDING = re.compile(r"_(?:zero|one|two|few|many)$")  # i18next's.
_TEXT_FIELDS = ("message", "defaultMessage")  # Beside a description, in browser extensions and FormatJS.
_NOTE_FIELDS = ("description", "developer_comment")
_COUNTS = {"_zero": "0", "_one": "1", "_two": "2"}

Route = tuple[str | int, ...]


class _Message(NamedTuple):
    line: int
    text: str
    route: Route


class _Members(list[tuple[str, Any]]):
    """An object's members in order, repeats included."""


def read(original: PathLike, translation: PathLike, layout: Layout) -> PairFile:
    sources, _ = _messages(original, layout.encoding)
    targets, content = _messages(translation, layout.encoding)
    if sources and targets and not sources.keys() & targets.keys():
        raise InputError(f"{original} and {translation} have no key in common")
    for key in targets.keys() - sources.keys():
        if plural := sources.get(_PLURAL_ENDING.sub("_other", key)):
            sources[key] = plural
    if surplus := [key for key in targets if key not in sources]:
        warn(f"{original} lacks {len(surplus):,} of the keys of {translation}, such as {surplus[0]!r}")
    languages, keys = declared(_tag_of(original)[0], _tag_of(translation)[0]), list(sources)
    rows = []
    for number, key in enumerate(keys):
        target = targets.get(key)
        place = Place(str(translation), target.line if target else 1, key)
        if sources[key].text.strip():
            text = target.text if target else ""
            rows.append(unit_row(Unit(place, number, languages), _source(key, sources[key].text, text), text))

    def write(output: PathLike | None, unwanted: set[int]) -> None:
        routes = {targets[keys[number]].route for number in unwanted if keys[number] in targets}
        with text_output(output) as file:
            file.write(json.dumps(_without(routes, json.loads(content)), indent=2, ensure_ascii=False) + "\n")

    return catalogue([original, translation], str(translation), rows, by_leaving_out(rows, write))


def _source(key: str, source: str, target: str) -> str:
    """The form for one number may spell it out. That number then takes the placeholder's place."""
    count = next((count for ending, count in _COUNTS.items() if key.endswith(ending)), None)
    return source.replace("{{count}}", count) if count and target and "{{" not in target else source


def original_of(path: PathLike, layout: Layout) -> Path | None:
    """For es.json, app_es.arb or es/common.json, the file of the same name in the original language."""
    tag, before, after = _tag_of(path)
    own = language_of(tag)
    wanted = next((each for each in layout.languages or () if each != own), ENGLISH)
    if own in (None, wanted) or (layout.languages and own not in layout.languages):
        return None
    folder = Path(before + "x").parent
    found = (each for pattern in ("*", "*/*") for each in sorted(folder.glob(pattern)))
    for other in found:
        other_tag, *rest = _tag_of(other)
        if rest == [before, after] and language_of(other_tag) == wanted:
            return other
    return None


def _is_tagged(path: PathLike) -> bool:
    return bool(_TAG_IN_NAME.search(Path(path).name))


def _tag_of(path: PathLike) -> tuple[str, str, str]:
    """The language tag in a file's name or its folder's, and the parts of the path around it."""
    path = Path(
        path if Path(path).parent.name not in ("", "..") or _is_tagged(path) else os.path.abspath(path)
    )
    whole = str(path)
    if (tag := _TAG_IN_NAME.search(path.name)) and language_of(tag[0]):
        start = len(whole) - len(path.name) + tag.start()
        return tag[0], whole[:start], whole[start + len(tag[0]) :]
    if language_of(folder := path.parent.name):
        start = len(whole) - len(path.name) - 1 - len(folder)
        return folder, whole[:start], whole[start + len(folder) :]
    return "", whole, ""


def _messages(path: PathLike, encoding: str | None) -> tuple[dict[str, _Message], str]:
    with open_binary(path) as file:
        raw = file.read()
    try:
        content = raw.decode(encoding or json.detect_encoding(raw)).removeprefix("\ufeff")
        tree = json.loads(content, object_pairs_hook=_Members)
        if not isinstance(tree, _Members):
            raise ValueError("it is not an object of keys and texts")
        # The parser keeps no lines, but the walk meets the strings in the order of the file.
        ends = list(accumulate(len(line) + 1 for line in content.split("\n")))
        lines = (bisect_right(ends, match.start()) + 1 for match in _STRING.finditer(content))
        found = list(_walk(tree, (), lines))
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"cannot decode {path} ({error}): name its encoding with {argument('encoding')}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a JSON message file: {error}") from error
    described = {message.route[:-1] for message in found if _is_described(message.route)}
    messages: dict[str, _Message] = {}
    for message in found:
        route = message.route
        if any(str(step).startswith("@") for step in route):  # ARB's notes.
            continue
        if route[:-1] in described and route[-1] in _NOTE_FIELDS:
            continue
        if route[:1] in described and route[1:2] == ("placeholders",):
            continue
        key = ".".join(map(str, route))
        if key in messages:
            warn(f"{path}, line {message.line}: the key {key!r} is repeated, and the last one counts")
        messages[key] = message
    return messages, content


def _is_described(route: Route) -> bool:
    return len(route) == 2 and route[1] in _TEXT_FIELDS


def _walk(value: Any, route: Route, lines: Iterator[int]) -> Iterator[_Message]:
    if isinstance(value, str):
        yield _Message(next(lines), value, route)
    elif isinstance(value, _Members):
        for key, member in value:
            next(lines)
            yield from _walk(member, (*route, key), lines)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _walk(item, (*route, index), lines)


def _without(routes: set[Route], value: Any, route: Route = ()) -> Any:
    """An item of a list is emptied, so that the others keep their places."""
    if isinstance(value, dict):
        kept = (key for key in value if (*route, key) not in routes)
        return {key: _without(routes, value[key], (*route, key)) for key in kept}
    if isinstance(value, list):
        return [_without(routes, item, (*route, index)) for index, item in enumerate(value)]
    return "" if route in routes else value
