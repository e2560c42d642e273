"""Fluent's .ftl files: messages, terms and their attributes."""

import re
from collections.abc import Collection, Hashable, Iterator, Mapping
from typing import Any

from fluent.syntax import FluentParser, ast
from fluent.syntax.serializer import serialize_expression
from fluent.syntax.stream import FluentParserStream

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import Conventions
from cnrc_sts.formats.contents import Content, Span, malformed
from cnrc_sts.formats.lines import CR_ALONE
from cnrc_sts.formats.messages import Entry, Messages, indexed
from cnrc_sts.formats.rows import Layout
from cnrc_sts.text.choices import CATEGORIES, Branch, Choice, Pattern, texts_in
from cnrc_sts.text.message import Fault
from cnrc_sts.text.templates import fluent

MAX_DEPTH = 20  # The parser recurses.

_TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep, which is the limit"
_PLACEABLE = re.compile(r"\{[^{}]*\}")
_NESTING = re.compile(r'(?m)^#.*|^[A-Za-z-]|\{ *"(?:[^"\\\n]|\\.){0,80}" *\}|[{}]')


def parse(path: PathLike, tag: str, layout: Layout, original: Messages | None) -> Messages:
    """The messages of a Fluent file. An attribute's key is `message.attribute`."""
    content, depth = Content(path, layout.encoding), 0
    if lone := re.search(r"\r(?!\n)", content.text):  # To Fluent it is a letter.
        raise malformed(path, content.line_at(lone.start()), CR_ALONE)
    for token in _NESTING.finditer(content.text):
        if token[0] in "{}":
            depth += 1 if token[0] == "{" else -1
        elif token[0][0] not in "#{":  # Another message starts.
            depth = 0
        if depth > MAX_DEPTH:
            raise malformed(path, content.line_at(token.start()), _TOO_DEEP)
    entries = indexed(path, _entries(content, _Parser(content).parse(content.text)))
    if original:
        known = {*entries, *original.entries}
        known |= {name for entry in original.entries.values() for name in _references(entry)}
        for name, entry in entries.items():
            entries[name] = _with_faults(entry, known)._replace(optional=_inlined(entry, original, entries))

    def write(output: PathLike | None, parts: Collection[Span]) -> None:
        content.write_without(output, _unreferenced(entries, parts))

    return Messages(path, entries, write, Conventions(["fluent"]))


def _unreferenced(entries: Mapping[Hashable, Entry], parts: Collection[Any]) -> set[Any]:
    """Those of the parts that no other message needs. Fluent would show a lost term's name."""
    unneeded = set(parts)
    kept = [entry for entry in entries.values() if entry.part not in unneeded]
    while kept:
        needed = {entries[name].part for entry in kept for name in _references(entry) if name in entries}
        needed &= unneeded
        unneeded -= needed
        kept = [entry for entry in entries.values() if entry.part in needed]
    return unneeded


class _Parser(FluentParser):
    """It stops at the first entry that it cannot read, where Fluent's own would go on without it."""

    def __init__(self, content: Content) -> None:
        super().__init__()
        self._content = content

    def get_entry_or_junk(self, ps: FluentParserStream) -> ast.EntryType:
        content, line = self._content, self._content.line_at(ps.index)
        try:
            entry: ast.EntryType = super().get_entry_or_junk(ps)
        except RecursionError:  # By calls within calls.
            raise malformed(content.path, line, _TOO_DEEP) from None
        if isinstance(entry, ast.Junk):
            raise malformed(content.path, line, f"this is not valid Fluent: {entry.annotations[0].message}")
        return entry


def _entries(content: Content, resource: ast.Resource) -> Iterator[tuple[Hashable, Entry]]:
    for each in resource.body:
        if not isinstance(each, ast.Message | ast.Term):
            continue
        assert each.span
        is_term, span = isinstance(each, ast.Term), (each.span.start, each.span.end)
        name = f"-{each.id.name}" if is_term else each.id.name
        if each.value:
            yield name, Entry(name, _line(content, each.id), _pattern(content, each.value), span)
        for attribute in () if is_term else each.attributes:  # A term's are its grammar, and are never shown.
            key = f"{name}.{attribute.id.name}"
            yield key, Entry(key, _line(content, attribute), _pattern(content, attribute.value), span)


def _line(content: Content, node: ast.SyntaxNode) -> int:
    assert node.span
    return content.line_at(node.span.start)


def _pattern(content: Content, pattern: ast.Pattern) -> Pattern:
    parts: list[str | Choice] = []
    for element in pattern.elements:
        if isinstance(element, ast.TextElement):
            parts.append(element.value)
            continue
        expression = element.expression
        while isinstance(expression, ast.Placeable):
            expression = expression.expression
        if isinstance(expression, ast.SelectExpression):
            parts.append(_choice(content, expression))
        else:
            parts.append(f"{{ {serialize_expression(expression)} }}")
    return parts


def _choice(content: Content, select: ast.SelectExpression) -> Choice:
    selectors = [
        each.key.name if isinstance(each.key, ast.Identifier) else f"={each.key.value}"
        for each in select.variants
    ]
    variants = dict(zip(selectors, select.variants, strict=True))
    branches = {
        name: Branch(_pattern(content, each.value), _line(content, each)) for name, each in variants.items()
    }
    default = next((name for name, each in variants.items() if each.default), "other")
    written = serialize_expression(select.selector)
    variable = re.search(r"\$[\w-]+", written)
    if not variable or not any(name in CATEGORIES[:-1] or name[0] == "=" for name in selectors):
        is_count = variable and selectors == ["other"]
        if not is_count:  # A term's case or gender is each language's own affair, so it has no name to match.
            return Choice("select", branches, f" {written}", default=default, needs_other=False)
    assert variable
    kind = "selectordinal" if '"ordinal"' in written else "plural"
    count = f"{{{variable[0]}}}"
    return Choice(kind, branches, variable[0], count, default=default, needs_other=False, lends_default=True)


def _references(entry: Entry) -> set[str]:
    pieces = (piece for text in texts_in(entry.pattern) for piece in fluent(text))
    return {piece.key.strip("{}") for piece in pieces if piece.kind == "reference"}


def _with_faults(entry: Entry, known: set[Hashable]) -> Entry:
    """Fluent shows the name of a message or term that it cannot find. Functions are in capitals."""
    unknown = sorted(name for name in _references(entry) if name not in known and not name.isupper())
    return entry._replace(faults=tuple(Fault("placeholder", f"nothing is named {name}") for name in unknown))


def _inlined(entry: Entry, original: Messages, entries: Mapping[Hashable, Entry]) -> tuple[str, ...]:
    """The original's references whose words the translation writes out, as it may to inflect a name."""
    text, inlined = "".join(texts_in(entry.pattern)), []
    for name in sorted(_references(original.entries[entry.key]) if entry.key in original.entries else ()):
        own = (each[name].pattern for each in (entries, original.entries) if name in each)
        values = [value.strip() for pattern in own for value in texts_in(pattern)]
        if any(len(value) > 3 and value[:-1] in _PLACEABLE.sub("", text) for value in values):
            inlined.append(f"{{{name}}}")
    return tuple(inlined)
