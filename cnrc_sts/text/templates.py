"""Placeholders in braces or after a dollar sign, as each library reads them."""

import re
from collections.abc import Iterator
from itertools import count

from cnrc_sts.text.pieces import Piece, escape, invalid

UNPAIRED_BRACE = "a brace has no partner, or holds no placeholder"

_FIELD = re.compile(
    r"\{\{|\}\}|\{(?P<name> ?[\w.$\[\]-]{0,80} ?)"
    r"(?P<format>(?:, ?-?\d{1,4})?(?:[!:](?:[^{}]|\{\w{0,80}\}){0,80})?)\}|[{}]"
)
_I18NEXT = re.compile(
    r"\{\{[-{]?(?P<name>[^{},]{1,100})(?P<format>,[^{}]{0,200})?\}\}(?:(?<=\}\})\}(?!\s*\)))?"
    r"|\$t\((?P<nested>[^(),{]{1,200})"
)
_FLUENT = re.compile(r'\{(?P<inside>(?:"(?:[^"\\\n]|\\.){0,500}+"|[^{}"]){1,500}+)\}')
_STRING = re.compile(r""""(?:[^"\\]|\\.)*+"?|'[^']*+'?""")
_EXPRESSION = re.compile(r"\$\{(?!\d)(?P<inside>[^{}]{1,300})\}")  # ${0} is a price.
_SHELL = re.compile(r"\$(?:\{([A-Za-z_]\w*+)\}|([A-Za-z_]\w*+))?", re.ASCII)
_CHROME = re.compile(r"\$[A-Za-z\d_@]{1,80}\$(?<!\$\d\$)|\$[1-9]|\$\$")
_CARET = re.compile(r"\^[1-9]")
_MNEMONIC = re.compile(r"&&|\(&[^\W_]\)|&(?![#\w]{1,30};)(?=[^\W_])")
_PERL = re.compile(r"\{[A-Za-z_]\w*+\}", re.ASCII)


def _fields(text: str, is_format_fixed: bool, trims: bool) -> Iterator[Piece]:
    unnamed = count()
    for match in _FIELD.finditer(text):
        if match[0] in ("{{", "}}"):
            yield escape(match.span(), match[0][0])
        elif match["name"] is None:
            yield invalid(*match.span(), text, UNPAIRED_BRACE)
        else:
            name = (match["name"].strip() if trims else match["name"]) or next(unnamed)
            whole = f"{{{name}{match['format']}}}"
            yield Piece(*match.span(), "placeholder", whole if is_format_fixed else f"{{{name}}}")
            if match["format"] and not is_format_fixed:
                yield Piece(*match.span(), "lookalike", whole)


def python_braces(text: str) -> Iterator[Piece]:
    """Python's {name!r:>5}. As for gettext, the format is a part of the placeholder."""
    return _fields(text, is_format_fixed=True, trims=False)


def dotnet(text: str) -> Iterator[Piece]:
    """The {0,5:N2} of .NET, whose format a translation may adapt."""
    return _fields(text, is_format_fixed=False, trims=False)


def braces(text: str) -> Iterator[Piece]:
    """{name} and { name }, where the file does not say who fills them in."""
    return _fields(text, is_format_fixed=False, trims=True)


def perl_braces(text: str) -> Iterator[Piece]:
    """Perl's {name}. Other braces are text."""
    return (Piece(*match.span(), "placeholder", match[0]) for match in _PERL.finditer(text))


def i18next(text: str) -> Iterator[Piece]:
    """{{name}}, {{- name}}, {{name, format}} and the nested $t(key)."""
    for match in _I18NEXT.finditer(text):
        if match["nested"]:
            end = match.end() + text.startswith(")", match.end())
            yield Piece(match.start(), end, "lookalike", f"$t({match['nested'].strip()})")
            continue
        name = "".join(_STRING.sub("''", match["name"]).split())  # Angular's and Jinja's filters hold prose.
        yield Piece(*match.span(), "placeholder", f"{{{{{name}}}}}")
        if match["format"] and match["format"].strip(", ") != "number":
            yield Piece(*match.span(), "lookalike", "".join(match[0].split()))


def fluent(text: str) -> Iterator[Piece]:
    """Fluent's variables, references and literals. NUMBER($n) is $n."""
    for match in _FLUENT.finditer(text):
        inside = match["inside"].strip()
        bare = _STRING.sub("", inside)
        if variables := re.findall(r"\$[\w-]+", bare):
            yield from (Piece(*match.span(), "placeholder", f"{{{name}}}") for name in variables)
        elif reference := re.match(r"-?[A-Za-z][\w.-]*", bare):
            yield Piece(*match.span(), "reference", f"{{{reference[0]}}}")
        else:
            yield escape(match.span(), inside.strip('"'))


def expressions(text: str) -> Iterator[Piece]:
    """${name}, and the expressions of Java's EL. One that chooses among words may be worded otherwise."""
    for match in _EXPRESSION.finditer(text):
        code = "".join(_STRING.sub("''", match["inside"]).split())
        if "?" in code:
            yield Piece(*match.span(), "lookalike", f"${{{code.partition('?')[0]}?}}")
        else:
            yield Piece(*match.span(), "placeholder", f"${{{code}}}")


def shell(text: str) -> Iterator[Piece]:
    """$name and ${name}, which are the same."""
    for match in _SHELL.finditer(text):
        if name := match[1] or match[2]:
            yield Piece(*match.span(), "placeholder", f"${name}")
        else:
            yield invalid(*match.span(), text, "a dollar sign starts no variable")


def chrome(text: str) -> Iterator[Piece]:
    """A browser extension's $NAME$, in any case, and $1."""
    for match in _CHROME.finditer(text):
        if match[0] == "$$":
            yield escape(match.span(), "$")
        else:
            yield Piece(*match.span(), "placeholder", match[0].upper())


def carets(text: str) -> Iterator[Piece]:
    """The ^1 of Android's templates."""
    return (Piece(*match.span(), "placeholder", match[0]) for match in _CARET.finditer(text))


def mnemonics(text: str) -> Iterator[Piece]:
    """The & that marks a shortcut key in Qt, before a letter of any script."""
    for match in _MNEMONIC.finditer(text):
        if match[0] == "&&":
            yield escape(match.span(), "&")
        else:
            yield Piece(*match.span(), "accelerator", "an accelerator", "")
