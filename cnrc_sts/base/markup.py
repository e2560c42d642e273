"""What a text holds beside its prose: tags, placeholders, code, addresses and accelerator marks.

Each rule takes its kind out of a text and notes a `Mark`. A translation must have the same marks.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cnrc_sts.base.traced import Traced

_SHORT = 80  # Characters. Only a label has an accelerator.


class Mark(NamedTuple):
    kind: str  # tag, placeholder, code, literal (reStructuredText's code), address or accelerator
    key: str  # What its counterpart must share with it.
    start: int  # In the user's text.
    end: int


_HTML = re.compile(
    "a|abbr|b|bdi|big|blockquote|body|br|button|caption|cite|code|d[dlt]|del|div|em|font|form|h[1-6r]|html|i"
    "|img|input|ins|kbd|label|li|mark|[ou]l|option|p|pre|q|s|samp|small|span|strong|su[bp]|table|tbody|t[dhrt]"
    "|thead|u|var|wbr"
)
_BLOCKS = re.compile(r"br|p|div|li|[ou]l|d[dlt]|t[dhr]|h[1-6r]|img|x|ph|option")
_TRANSLATED_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label", "value", "lang", "hreflang", "dir")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*("[^"<]*"|'[^'<]*'|[^\s"'<>]+?(?=\s|/?>))""")
_TAG = re.compile(
    rf"<(?P<closes>/?)(?P<name>[A-Za-z][\w:.-]{{0,40}}|\d\d?)"
    rf"(?P<attributes>(?:\s+(?:{_ATTRIBUTE.pattern}|download|disabled|checked|hidden|required)){{0,30}})"
    r"\s*(?P<alone>/?)>|<!--.{0,500}?-->"
)
_ADDRESS = re.compile(
    r"""(?:\b(?:https?|ftp)://|\bwww\.)[!#-&(-;=?-_a-~\u00c0-\u024f]*[\w/=#&%~+-](?<![^\x00-\u024f])"""
    r"""|(?<![\w.+-])[\w.+-]{1,64}@[A-Za-z\d-]+(?:\.[A-Za-z\d-]+)+""",
    re.ASCII,
)
_ROLE = re.compile(
    r"(?<!\w):(?P<role>[a-z][\w:.+-]{0,30}):`(?P<text>[^`<]{0,200}?) ?(?:<(?P<target>[^`<>]+)>)?`"
)
_PROSE_ROLES = ("abbr", "dfn", "emphasis", "guilabel", "kbd", "menuselection", "strong", "title")
_REST_LINK = re.compile(
    r"`(?P<text>[^`<]{0,200}?) ?(?:<(?P<target>[^`<>]+)>)?`__?(?!\w)|\[(?:#\w*|\d+|\*)\]_"
)
_MARKDOWN_LINK = re.compile(r"\[(?P<text>[^\[\]]{1,200})\]\((?P<target>[^\s()]*[/.#][^\s()]*)\)")
_CODE = re.compile(r"(?<![A-Za-z\d`])(`{1,3})(?=[^\s`])([^`]{0,300}[^\s`])\1(?![\d`])(?!(?<=\w`)[a-z])")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*?)(?P<text>[^\s*](?:[^*]{0,200}[^\s*])?)\1(?![\w*])")
_CHOICE = re.compile(r"\{\s*(?P<name>\w+)\s*,\s*(?P<kind>plural|select|selectordinal)\s*,")
_BRANCH = re.compile(r"\s*(?:offset:\s*\d+\s*)?(=?[\w-]+)\s*\{")
_BRACED = re.compile(
    r"\{\{-?[^{}]{1,80}\}\}|\{%[^{}]{1,200}%\}|[%$#]?\{\s?(?P<name>[\w$.\[\]-]*)\s?(?P<format>[:!|][^{}]{0,30}"
    r"|,\s*(?:number|date|time|duration)\b[^{}]{0,30})?\}"
)
_PRINTF = re.compile(
    r"%%|%[A-Za-z_]\w+%|(?<!\d)%(?:\((?P<name>[\w.-]+)\)|(?P<place>\d+)\$)?[-+#0]*(?:\d+|\*)?(?:\.(?:\d+|\*))?"
    r"(?:hh|h|ll|l|z)?(?P<type>(?(name)[A-Za-z]|(?:[dsf@]|[A-Za-z](?![A-Za-z]))))|(?<![\d%])%[1-9](?!\w|[.,]\d)"
)
_ACCELERATOR = re.compile(
    r"\([&_][A-Za-z\d]\)|(?<![^\s(\"¿¡])&(?=[^\W\d_])|(?<=[^\W\d_])&(?=[a-zà-ÿ]{2}|(?<=\w\w&)[a-zà-ÿ])"
    r"|(?<!\S)_(?=[^\W\d_a-z][a-zà-ÿ]+(?!\w))"
)


def take_out_markup(text: Traced) -> list[Mark]:
    """Leave only the prose. Code goes first, since it may hold anything."""
    marks: list[Mark] = []
    rules = (_roles, _links, _code, _tags, _addresses, _choices, _braces, _printf, _emphasis, _accelerator)
    for rule in rules:
        marks += rule(text)
    return marks


def _taken(
    text: Traced, pattern: re.Pattern[str], kind: str, key_of: Callable[[re.Match[str]], str | None]
) -> list[Mark]:
    """Each match gives way to its group `text`, if any. One whose key is None is prose, and one whose key is
    empty need not have a counterpart.
    """
    marks, changes = [], []
    for match in pattern.finditer(text.text):
        if (key := key_of(match)) is None:
            continue
        if key:
            marks.append(Mark(kind, key, *text.origin(*match.span())))
        if match.groupdict().get("text"):
            changes += [(match.start(), match.start("text"), ""), (match.end("text"), match.end(), "")]
        else:
            is_inline = kind == "accelerator" or (
                kind == "tag" and not _BLOCKS.fullmatch(match["name"] or "")
            )
            changes.append((*match.span(), "" if is_inline else " "))
    text.replace(changes)
    return marks


def _roles(text: Traced) -> list[Mark]:
    """reStructuredText: :func:`len` is code, and :term:`a list <list>` has prose too."""

    def key(match: re.Match[str]) -> str:
        if match["role"] in _PROSE_ROLES:
            return f":{match['role']}:"
        return f":{match['role']}:`{(match['target'] or match['text']).lstrip('~!').lower()}`"

    def is_prose(match: re.Match[str]) -> bool:
        return bool(match["target"] and match["role"] in ("ref", "doc")) or match["role"] in (
            "term",
            *_PROSE_ROLES,
        )

    marks = _taken(text, _ROLE, "code", lambda match: key(match) if is_prose(match) else None)
    found = list(_ROLE.finditer(text.text))
    marks += [Mark("code", key(match), *text.origin(*match.span())) for match in found]
    text.replace([(*match.span(), " ") for match in found])
    return marks


def _links(text: Traced) -> list[Mark]:
    def target(match: re.Match[str]) -> str:
        return "".join((match["target"] or "").split()) or "a link"

    return _taken(text, _REST_LINK, "address", target) + _taken(text, _MARKDOWN_LINK, "address", target)


def _code(text: Traced) -> list[Mark]:
    kinds = ["literal" if match[1] == "``" else "code" for match in _CODE.finditer(text.text)]
    marks = _taken(text, _CODE, "code", lambda match: " ".join(match[2].split()))
    return [mark._replace(kind=kind) for mark, kind in zip(marks, kinds, strict=True)]


def _tags(text: Traced) -> list[Mark]:
    """A lone word in angle brackets, as in "press <Enter>", is prose unless something closes it."""
    closed = {match["name"] for match in _TAG.finditer(text.text) if match["closes"]}

    def key(match: re.Match[str]) -> str | None:
        name = match["name"]
        if name is None:
            return ""  # A comment.
        if not (_HTML.fullmatch(name.lower()) or name in closed or match["attributes"] or match["alone"]):
            return None
        attributes = sorted(
            attribute
            if attribute.lower() in _TRANSLATED_ATTRIBUTES
            else f"{attribute}={value.strip(_QUOTES)}"
            for attribute, value in _ATTRIBUTE.findall(match["attributes"] + ">")
        )
        is_alone = match["alone"] or name.lower() in ("br", "hr", "img", "input", "wbr")
        return f"<{match['closes']}{' '.join([name.lower(), *attributes])}{'/' if is_alone else ''}>"

    return _taken(text, _TAG, "tag", key)


_QUOTES = "\"'"


def _addresses(text: Traced) -> list[Mark]:
    return _taken(text, _ADDRESS, "address", lambda match: match[0].rstrip("/"))


def _choices(text: Traced) -> list[Mark]:
    """ICU messages. Languages differ in their plural forms, so only `other` is kept of those."""
    marks: list[Mark] = []
    start = 0
    while len(marks) < 50 and (choice := _CHOICE.search(text.text, start)):
        branches, start = list(_branches(text.text, choice.end())), choice.start() + 1
        closing = re.compile(r"\s*\}").match(text.text, branches[-1][2] + 1) if branches else None
        if not closing:
            continue
        marks.append(
            Mark("placeholder", f"{{{choice['name']}, {choice['kind']}}}", *text.origin(*choice.span()))
        )
        is_plural = choice["kind"] != "select"
        kept = [each for each in branches if not is_plural or each[0] == "other"] or branches[-1:]
        edges = [choice.start(), *(edge for _, *span in kept for edge in span), closing.end()]
        changes = [(begin, end, " ") for begin, end in zip(edges[::2], edges[1::2], strict=True)]
        counts = range(*kept[0][1:]) if is_plural else ()
        text.replace(sorted(changes + [(at, at + 1, " ") for at in counts if text.text[at] == "#"]))
    return marks


def _branches(text: str, start: int) -> Iterator[tuple[str, int, int]]:
    """Each one's selector, and where its message starts and ends."""
    while branch := _BRANCH.match(text, start):
        depth = 1
        for brace in re.compile("[{}]").finditer(text, branch.end()):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                yield branch[1], branch.end(), brace.start()
                start = brace.end()
                break
        else:
            return


def _braces(text: Traced) -> list[Mark]:
    unnamed = Counter[str]()

    def key(match: re.Match[str]) -> str:
        if match["name"] != "":
            return "".join(match[0].split())
        unnamed["{}"] += 1  # {} {} is {0} {1}, which a translation may use to change their order.
        return f"{{{unnamed['{}'] - 1}{match['format'] or ''}}}"

    return _taken(text, _BRACED, "placeholder", key)


def _printf(text: Traced) -> list[Mark]:
    unnamed = Counter[str]()

    def key(match: re.Match[str]) -> str | None:
        if match[0] == "%%":
            return None
        if not match["type"] or match["name"] or match["place"]:
            return match[0]
        follows_number = text.text[match.start() - 2 : match.start()].rstrip().isdigit()
        if follows_number and text.text[match.end() : match.end() + 1].isalpha():
            return None  # 20 %de
        if match["type"] not in "dsf@iuxXeEgGcro":
            return match[0]  # A part of a date, which may go anywhere.
        unnamed["%"] += 1
        return f"%{unnamed['%']}${match[0][1:]}"

    return _taken(text, _PRINTF, "placeholder", key)


def _emphasis(text: Traced) -> list[Mark]:
    return _taken(text, _EMPHASIS, "emphasis", lambda _: "")


def _accelerator(text: Traced) -> list[Mark]:
    """The & of Sa&ve, but not that of AT&T."""
    if len(text.text) > _SHORT or len(_ACCELERATOR.findall(text.text)) != 1:
        return []
    return _taken(text, _ACCELERATOR, "accelerator", lambda _: "an accelerator")
