"""YAML message files, as Rails has them under a language's key, and as Symfony has them without one."""

import re
from collections.abc import Collection, Hashable, Iterator
from pathlib import Path
from typing import Any

import yaml

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import Conventions
from cnrc_sts.formats.contents import MAX_DEPTH, Content, NoCatalogueError, Span, malformed, too_deep
from cnrc_sts.formats.locales import is_known, language_in
from cnrc_sts.formats.messages import Entry, Messages, indexed, warn_of_repeat
from cnrc_sts.formats.originals import tag_in_path
from cnrc_sts.formats.rows import Layout
from cnrc_sts.formats.trees import Route, Text, Tree, key_of
from cnrc_sts.text.choices import texts_in

MAX_ALIASED = 100_000  # Values that a file's aliases may repeat, in all.
MAX_ALIASED_CHARACTERS = 10_000_000

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_VALIDATION = re.compile(r"(?:^|\.)errors\.(?:messages|models|attributes)\.")
_MERGE = "tag:yaml.org,2002:merge"
_NO_TEXTS = tuple(f"tag:yaml.org,2002:{name}" for name in ("null", "int", "float", "binary", "timestamp"))


def parse(path: PathLike, tag: str, layout: Layout, original: Messages | None) -> Messages:
    """The messages of a YAML file."""
    content = Content(path, layout.encoding)
    try:
        first_alias = _check_limits(content)
        root = yaml.compose(content.text, _LOADER)
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        line = mark.line + 1 if mark else content.line_at(getattr(error, "position", 0))
        raise malformed(
            path, line, f"this is not valid YAML: {problem or str(error).splitlines()[0]}"
        ) from error
    if root is not None and not isinstance(root, yaml.MappingNode):
        raise NoCatalogueError(f"{path}, line 1: this is not a mapping of keys to texts")
    tree = _tree(path, root, ()) if root else {}
    top = _language_key(path, tree, tag, original)
    entries = indexed(
        path, Tree(tag, original.entries if original else None).entries(tree[top[0]] if top else tree)
    )
    if top and original:
        entries = {key: _with_optional(entry, original.entries.get(key)) for key, entry in entries.items()}

    def write(output: PathLike | None, parts: Collection[tuple[Route, ...]]) -> None:
        spans = list(_spans(root, (), {(*top, *route) for part in parts for route in part})) if root else []
        if root and spans == [_span(*pair) for pair in root.value]:
            content.write(output, yaml.safe_dump({top[0]: {}} if top else {}))
        else:
            content.write_without(output, spans)

    def elsewhere() -> dict[Hashable, Entry]:
        """Rails gathers a language's keys from all its files."""
        files = [
            each for each in sorted(Path(path).parent.iterdir()) if top and each.suffix == Path(path).suffix
        ]
        own = (each for each in files if each != Path(path) and tag_in_path(each) == tag)
        return {key: entry for each in own for key, entry in parse(each, tag, layout, None).entries.items()}

    routes = {(*top, *route) for entry in entries.values() for route in entry.part}  # type: ignore[attr-defined]
    line = first_alias or (root and next(_braced_lines(root, (), routes), 0))
    unwritable = f"line {line} has an alias or a mapping in braces" if line else ""
    conventions = Conventions(["ruby-names"], ["number-format"]) if top else Conventions()
    return Messages(path, entries, write, conventions, elsewhere, top, unwritable)


def _with_optional(entry: Entry, original: Entry | None) -> Entry:
    """Rails gives every validation message the same values, and their format may drop the attribute."""
    if entry.key == "errors.format":
        return entry._replace(optional=("%(attribute)s",))
    if original and _VALIDATION.search(entry.key):
        shown = "".join(texts_in(original.pattern))
        names = (name for name in ("attribute", "model", "value", "count") if f"%{{{name}}}" not in shown)
        return entry._replace(optional=tuple(f"%({name})s" for name in names))
    return entry


def _check_limits(content: Content) -> int:
    """Refuse what would be too deep or too large with aliases expanded. Returns the first alias's line."""
    opened: list[tuple[str | None, list[int]]] = [
        (None, [0, 0, 0])
    ]  # Each with its values, characters, depth.
    anchors: dict[str | None, list[int]] = {}
    repeated, first_alias = [0, 0], 0
    for event in yaml.parse(content.text, _LOADER):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, [1, 0, 1]))
            anchors[event.anchor] = [0, 0, MAX_DEPTH + 1]  # An alias within its own anchor has no end.
            size = [0, 0, 0]
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, size = opened.pop()
            anchors[anchor] = size
        elif isinstance(event, yaml.ScalarEvent):
            size = anchors[event.anchor] = [1, len(event.value), 0]
        elif isinstance(event, yaml.AliasEvent):
            size, first_alias = anchors.get(event.anchor, [0, 0, 0]), first_alias or line
            repeated = [repeated[0] + size[0], repeated[1] + size[1]]
            if repeated[0] > MAX_ALIASED or repeated[1] > MAX_ALIASED_CHARACTERS:
                limits = f"{MAX_ALIASED:,} values or {MAX_ALIASED_CHARACTERS:,} characters"
                raise malformed(content.path, line, f"its aliases repeat more than the limit of {limits}")
        else:
            continue
        if len(opened) - 1 + size[2] > MAX_DEPTH:
            raise too_deep(content.path, line)
        total = opened[-1][1]
        total[:] = total[0] + size[0], total[1] + size[1], max(total[2], size[2] + 1)
    return first_alias


def _tree(path: PathLike, node: yaml.Node, route: Route) -> Any:
    """Keys stay as they are written, so that `no` is Norwegian. Numbers and Ruby's :symbols are no texts."""
    if isinstance(node, yaml.SequenceNode):
        return [_tree(path, item, (*route, index)) for index, item in enumerate(node.value)]
    if isinstance(node, yaml.ScalarNode):
        is_symbol = (
            not node.style and node.value[:1] == ":" and node.value[1:].replace(".", "_").isidentifier()
        )
        is_switch = not node.style and node.value in ("true", "false")
        is_text = node.tag not in _NO_TEXTS and not is_symbol and not is_switch
        return Text(node.value, node.start_mark.line + 1) if is_text else None
    merged: dict[str, Any] = {}
    members: dict[str, Any] = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise malformed(path, key.start_mark.line + 1, "a key is no plain text: is a quote missing?")
        own = _tree(path, value, (*route, key.value))
        if key.tag == _MERGE:
            for each in own if isinstance(own, list) else [own]:
                merged = (each if isinstance(each, dict) else {}) | merged
            continue
        if key.value in members:
            warn_of_repeat(path, key.start_mark.line + 1, key_of((*route, key.value)))
        members[key.value] = own
    return merged | members


def _language_key(
    path: PathLike, tree: dict[str, Any], tag: str, original: Messages | None
) -> tuple[str, ...]:
    """The key that Rails keeps a language's messages under, if the file has one."""
    own = [key for key in tree if is_known(key) and (not tag or language_in(key) == language_in(tag))]
    if own and (len(tree) == 1 or tag) and not isinstance(tree[own[0]], Text):
        return (own[0],)
    if original and original.details and len(tree) == 1:
        raise malformed(
            path, 1, f"its messages are under the key {next(iter(tree))!r}, and its name says {tag}"
        )
    return ()


def _spans(node: yaml.Node, route: Route, routes: Collection[Route]) -> Iterator[Span]:
    """The stretches that hold these members. A section that loses all of its own goes too."""
    for key, value in node.value:
        own = (*route, key.value)
        inner = list(_spans(value, own, routes)) if isinstance(value, yaml.MappingNode) else []
        if own in routes or (inner and inner == [_span(*pair) for pair in value.value]):
            yield _span(key, value)
        else:
            yield from inner


def _span(key: yaml.Node, value: yaml.Node) -> Span:
    while isinstance(value, yaml.CollectionNode) and not value.flow_style:  # Its own end is the next key.
        value = value.value[-1][1] if isinstance(value, yaml.MappingNode) else value.value[-1]
    return key.start_mark.index, value.end_mark.index


def _braced_lines(node: yaml.Node, route: Route, routes: Collection[Route]) -> Iterator[int]:
    """Of the mappings in braces that hold messages, whose commas a cut would leave behind."""
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        if (own := (*route, key.value)) not in routes:
            yield from _braced_lines(value, own, routes)
        elif node.flow_style:  # type: ignore[attr-defined]
            yield key.start_mark.line + 1
