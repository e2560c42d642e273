"""What a text holds beside its prose: tags, placeholders, code, addresses and accelerator marks.

Each rule takes its kind out of a text and notes a `Mark`. A translation must have the same marks.
"""

import re
from collections.abc import Sequence

from cnrc_sts.text import placeholders, syntaxes
from cnrc_sts.text.marks import Mark, taken
from cnrc_sts.text.traced import Traced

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
_MARKDOWN_LINK = re.compile(r"\[(?P<text>[^\[\]]{1,200})\]\((?P<target>[^\s()/.#]*+[/.#][^\s()]*+)\)")
_CODE = re.compile(r"(?<![A-Za-z\d`])(`{1,3})(?=[^\s`])([^`]{0,300}[^\s`])\1(?![\d`])(?!(?<=\w`)[a-z])")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*?)(?P<text>[^\s*](?:[^*]{0,200}[^\s*])?)\1(?![\w*])")
_QUOTES = "\"'"


def take_out_markup(text: Traced, syntax: Sequence[str] = ()) -> list[Mark]:
    """Leave only the prose.

    The placeholders of a known `syntax` go first, since a program fills them in wherever they stand. Then
    goes code, since it may hold anything. Other placeholders are known by their looks.
    """
    marks = [mark for name in syntax for mark in syntaxes.take_out(text, name)]
    known = syntaxes.signs_of(syntax)
    rules = (
        *((_roles, None), (_links, None), (_code, None), (placeholders.choices, "{"), (_tags, None)),
        *((_addresses, None), (placeholders.braces, "{"), (placeholders.variables, "$")),
        *((placeholders.printf, "%"), (_emphasis, None), (placeholders.accelerator, "&")),
    )
    marks += [mark for rule, sign in rules if sign not in known for mark in rule(text)]
    if syntax:
        text.replace([(*match.span(), " ") for match in re.finditer(syntaxes.STAND_IN, text.text)])
    return marks


def is_html(name: str) -> bool:
    """Whether a tag's name is one of HTML's."""
    return bool(_HTML.fullmatch(name.lower()))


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

    marks = taken(text, _ROLE, "code", lambda match: key(match) if is_prose(match) else None)
    found = list(_ROLE.finditer(text.text))
    marks += [Mark("code", key(match), *text.origin(*match.span())) for match in found]
    text.replace([(*match.span(), " ") for match in found])
    return marks


def _links(text: Traced) -> list[Mark]:
    def target(match: re.Match[str]) -> str:
        return "".join((match["target"] or "").split()) or "a link"

    return taken(text, _REST_LINK, "address", target) + taken(text, _MARKDOWN_LINK, "address", target)


def _code(text: Traced) -> list[Mark]:
    kinds = ["literal" if match[1] == "``" else "code" for match in _CODE.finditer(text.text)]
    marks = taken(text, _CODE, "code", lambda match: " ".join(match[2].split()))
    return [mark._replace(kind=kind) for mark, kind in zip(marks, kinds, strict=True)]


def _tags(text: Traced) -> list[Mark]:
    """A lone word in angle brackets, as in "press <Enter>", is prose unless something closes it."""
    closed = {match["name"] for match in _TAG.finditer(text.text) if match["closes"]}

    def key(match: re.Match[str]) -> str | None:
        name = match["name"]
        if name is None:
            return ""  # A comment.
        if not (is_html(name) or name in closed or match["attributes"] or match["alone"]):
            return None
        attributes = sorted(
            " ".join([attribute, *placeholders.placeholders_in(value)])
            if attribute.lower() in _TRANSLATED_ATTRIBUTES
            else f"{attribute}={value.strip(_QUOTES)}"
            for attribute, value in _ATTRIBUTE.findall(match["attributes"] + ">")
        )
        is_alone = match["alone"] or name.lower() in ("br", "hr", "img", "input", "wbr")
        return f"<{match['closes']}{' '.join([name.lower(), *attributes])}{'/' if is_alone else ''}>"

    return taken(text, _TAG, "tag", key, lambda match: " " if _BLOCKS.fullmatch(match["name"] or "") else "")


def _addresses(text: Traced) -> list[Mark]:
    return taken(text, _ADDRESS, "address", lambda match: match[0].rstrip("/"))


def _emphasis(text: Traced) -> list[Mark]:
    return taken(text, _EMPHASIS, "emphasis", lambda _: "")
