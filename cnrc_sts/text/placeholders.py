"""What a program fills in or strips before it shows a message, known by its looks alone."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from cnrc_sts.text.marks import Mark, taken
from cnrc_sts.text.printf import is_date_pattern
from cnrc_sts.text.traced import Traced


def _either(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_CHOICE = re.compile(r"\{\s*(?P<name>\w+)\s*,\s*(?P<kind>plural|select|selectordinal)\s*,")
_BRANCH = re.compile(r"\s*(?:offset:\s*\d+\s*)?(=?[\w-]+)\s*\{")
_PLURAL_FORM = re.compile(r"zero|one|two|few|many|other|=\d+")
_BRACED = _either(
    r"\{\{-?[^{}]{1,80}\}\}",  # {{ name }}
    r"\{%[^{}]{1,200}%\}",  # {% if x %}
    r"[%$#]?\{\s?(?P<name>[\w$.\[\]-]*)\s?"  # {name}, ${name}, {0:.2f}, {day, date, short}
    r"(?P<format>[:!|][^{}]{0,30}|,\s*(?:number|date|time|duration)\b[^{}]{0,30})?\}",
)
_PRINTF = _either(
    "%%",
    r"%[A-Za-z_]\w+%",  # %name%
    r"(?<!\d)%(?:\((?P<name>[\w.-]+)\)|(?P<place>\d+)\$)?"  # %s, %(name)s, %1$5.2f
    r"[-+#0]*(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh|h|ll|l|z)?"
    r"(?P<type>(?(name)[A-Za-z]|(?:[dsf@]|[A-Za-z](?![A-Za-z]))))",
    r"(?<![\d%])%[1-9](?![A-Za-z\d]|[.,]\d)",  # Qt's %1
)
# In "%d件の%s" the first pattern sees a name. Scores were fitted to the prose that it leaves, so it goes on
# deciding that, and this one decides the marks.
_DIRECTIVE = re.compile(
    _PRINTF.pattern.replace(r"\w+%", r"[A-Za-z\d_]+%").replace("[dsf@]", "[ds@]|f(?![a-z]{3})")
)
_LONE_PER_CENT = re.compile(r"\s?%(?![\w%(@])")
_VARIABLE = _either(
    r"<%[=-]?[^%]{1,80}%>",  # <%= name %>
    r"\$t\([^()]{1,80}\)",  # i18next's $t(key)
    r"\$[A-Za-z_]+\$",  # $NAME$
    r"(?<![A-Za-z\d])\$[a-z][a-z_]{2,}\b",  # $name
    r"""(?<![^\s("']):[a-z][a-z_]{2,}(?![\w:])""",  # Laravel's :name
)
_ACCELERATOR = _either(
    r"\([&_][A-Za-z\d]\)",  # 保存(&S)
    r"""(?<![^\s("¿¡])&(?=[^\W\d_])""",  # &Save
    r"(?<=[^\W\d_])&(?=[a-zà-ÿ]{2}|(?<=\w\w&)[a-zà-ÿ])",  # Sa&ve, but not AT&T
    r"(?<!\S)_(?=[^\W\d_a-z][a-zà-ÿ]+(?!\w))",  # _Save
)
_INNER_UNDERSCORE = re.compile(r"[^\W\d_a-z][a-zà-ÿ]*(_)[a-zà-ÿ]+\b(?!\.\w)")  # Sa_ve, opening a label.
_LONGEST_LABEL = 80  # Characters. Only a label has an accelerator.
_MOST_CHOICES = 50


class _Branch(NamedTuple):
    selector: re.Match[str]
    start: int  # Of its message.
    end: int


def choices(text: Traced) -> list[Mark]:
    """ICU messages. Languages differ in their plural forms, so only the prose of `other` is kept of those."""
    marks: list[Mark] = []
    start = 0
    for _ in range(_MOST_CHOICES):
        if not (choice := _CHOICE.search(text.text, start)):
            break
        branches, start = list(_branches(text.text, choice.end())), choice.start() + 1
        closing = re.compile(r"\s*\}").match(text.text, branches[-1].end + 1) if branches else None
        if not closing:
            continue
        is_plural = choice["kind"] != "select"
        kept = [each for each in branches if not is_plural or each.selector[1] == "other"] or branches[-1:]
        counts = [at for at in range(kept[0].start, kept[0].end) if is_plural and text.text[at] == "#"]
        heading = f"{{{choice['name']}, {choice['kind']}}}"
        parts = [(f"{{{choice['name']}}}", (at, at + 1)) for at in counts]
        parts += _outside(kept, branches, text.text, choice["name"], is_plural)
        marks.append(Mark("placeholder", heading, *text.origin(*choice.span())))
        marks += [Mark("choice", key, *text.origin(*span)) for key, span in parts]
        edges = [choice.start(), *(edge for each in kept for edge in each[1:]), closing.end()]
        changes = [(begin, end, " ") for begin, end in zip(edges[::2], edges[1::2], strict=True)]
        text.replace(sorted(changes + [(at, at + 1, " ") for at in counts]))
    return marks


def _outside(
    kept: list[_Branch], branches: list[_Branch], text: str, name: str, is_plural: bool
) -> Iterator[tuple[str, tuple[int, int]]]:
    """The selectors that no language may change, and the placeholders that only a dropped form has."""
    for branch in branches:
        if not (is_plural and _PLURAL_FORM.fullmatch(branch.selector[1])):
            yield f"{name}={branch.selector[1]}", branch.selector.span(1)
        if branch not in kept and not _CHOICE.search(text, branch.start, branch.end):
            for match in _BRACED.finditer(text, branch.start, branch.end):
                if match["name"] != name and match[0] not in text[kept[0].start : kept[0].end]:
                    yield match[0], match.span()


def _branches(text: str, start: int) -> Iterator[_Branch]:
    while branch := _BRANCH.match(text, start):
        depth = 1
        for brace in re.compile("[{}]").finditer(text, branch.end()):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                yield _Branch(branch, branch.end(), brace.start())
                start = brace.end()
                break
        else:
            return


def braces(text: Traced) -> list[Mark]:
    """Take out placeholders in braces, such as {name} and {{ name }}."""
    unnamed = Counter[str]()

    def key(match: re.Match[str]) -> str:
        if match["name"] != "":
            opens_twice = text.text.endswith("{", 0, match.start())
            closes_twice = text.text.startswith("}", match.end())
            return "{" * opens_twice + "".join(match[0].split()) + "}" * closes_twice
        unnamed["{}"] += 1  # {} {} is {0} {1}, which a translation may use to change their order.
        return f"{{{unnamed['{}'] - 1}{match['format'] or ''}}}"

    return taken(text, _BRACED, "placeholder", key)


def printf(text: Traced) -> list[Mark]:
    """Take out placeholders that start with a per cent sign, such as %s and %(name)s."""

    def is_prose(match: re.Match[str]) -> bool:
        if not match["type"] or match["name"] or match["place"]:
            return match[0] == "%%"
        follows_number = text.text[match.start() - 2 : match.start()].rstrip().isdigit()
        return follows_number and text.text[match.end() : match.end() + 1].isalpha()  # 20 %de

    marks, unnamed = [], count(1)
    for match in () if is_date_pattern(text.text) else _DIRECTIVE.finditer(text.text):
        if is_prose(match):
            continue
        key, kind = match[0], "placeholder"
        if not match["type"]:
            kind = "variable" if key[1].isdigit() else kind  # Turkish writes 5% as %5.
        elif not (match["name"] or match["place"]):
            kind = kind if match["type"] in "dsf@i" else "lookalike"
            if match["type"] in "dsf@iuxXeEgGcro":
                key = f"%{next(unnamed)}${key[1:]}"
        if match["type"] == "i":
            key = key[:-1] + "d"
        if _LONE_PER_CENT.match(text.text, match.end()):
            key += "%"
        marks.append(Mark(kind, key, *text.origin(*match.span())))
    taken(text, _PRINTF, "placeholder", lambda match: None if is_prose(match) else "")
    return marks


def variables(text: Traced) -> list[Mark]:
    """Take out the variables of templates, such as $name and :name."""
    return taken(text, _VARIABLE, "variable", lambda match: "".join(match[0].split()))


def accelerator(text: Traced) -> list[Mark]:
    """Take out the mark of a label's shortcut key, as in &File or _File."""
    if len(text.text) > _LONGEST_LABEL:
        return []
    if text.text.count("_") == 1 and (inner := _INNER_UNDERSCORE.match(text.text)):
        mark = Mark("accelerator", "an accelerator", *text.origin(*inner.span(1)))
        text.replace([(*inner.span(1), "")])
        return [mark]
    if len(_ACCELERATOR.findall(text.text)) != 1:
        return []
    return taken(text, _ACCELERATOR, "accelerator", lambda _: "an accelerator", lambda _: "")


def placeholders_in(value: str) -> list[str]:
    """The placeholders of an attribute's value, as they are written."""
    return sorted(match[0] for pattern in (_BRACED, _PRINTF) for match in pattern.finditer(value))
