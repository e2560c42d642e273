"""JSON read with the line of each text, and written back without some of its members."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.contents import MAX_DEPTH, Content, malformed, too_deep
from cnrc_sts.formats.messages import warn_of_repeat
from cnrc_sts.formats.trees import Route, Text, key_of

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')


class _Members(list[tuple[str, Any]]):
    """An object's members in order, repeats included."""


def read_tree(content: Content) -> Any:
    """The file's value, with each string as a `Text`."""
    # The parser keeps no lines, but a walk meets the strings in the order of the file.
    lines, depth = [], 0
    for token in _TOKEN.finditer(content.text):
        if token[0][0] == '"':
            lines.append(content.line_at(token.start()))
        elif (depth := depth + (1 if token[0] in "[{" else -1)) > MAX_DEPTH:
            raise too_deep(content.path, content.line_at(token.start()))
    try:
        tree = json.loads(content.text, object_pairs_hook=_Members, parse_int=float)
    except json.JSONDecodeError as error:
        raise malformed(content.path, error.lineno, f"this is not valid JSON: {error.msg}") from error
    return _with_lines(content.path, tree, (), iter(lines))


def _with_lines(path: PathLike, value: Any, route: Route, lines: Iterator[int]) -> Any:
    if isinstance(value, str):
        return Text(value, next(lines))
    if isinstance(value, _Members):
        members = {}
        for key, member in value:
            line = next(lines)
            if key in members:
                warn_of_repeat(path, line, key_of((*route, key)))
            members[key] = _with_lines(path, member, (*route, key), lines)
        return members
    if isinstance(value, list):
        return [_with_lines(path, item, (*route, index), lines) for index, item in enumerate(value)]
    return value


def write_without(content: Content, output: PathLike | None, routes: Collection[Route]) -> None:
    """Copy the file without these members, indented and spaced as it was."""
    indent = re.search(r'\n([ \t]+)"', content.text)
    colon = " : " if re.match(r'\s*\{\s*"[^"]*" :', content.text) else ": "  # As Xcode writes it.
    kept = _without(routes, json.loads(content.text), ())
    text = json.dumps(kept, indent=indent[1] if indent else 2, separators=(",", colon), ensure_ascii=False)
    text = re.sub("[\ud800-\udfff]", lambda half: f"\\u{ord(half[0]):04x}", text) + "\n"
    content.write(output, text.replace("\n", "\r\n") if "\r\n" in content.text else text)


def _without(routes: Collection[Route], value: Any, route: Route) -> Any:
    if not isinstance(value, dict):
        return value
    return {
        key: _without(routes, each, (*route, key))
        for key, each in value.items()
        if (*route, key) not in routes
    }
