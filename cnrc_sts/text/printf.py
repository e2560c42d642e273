"""Placeholders that start with a per cent sign, as each language's printf reads them.

A directive's key is its argument and that argument's type, so `%s %d` has the keys of `%2$i %1$-5s`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product
from string import ascii_letters

from cnrc_sts.text.pieces import Piece, escape, invalid

_DATE_PART = re.compile(r"(?<![\d%])%[-_0]?[aAbBFHIjmMpTyYZ](?![A-Za-z])")
_NO_DATE_PART = re.compile(r"%(?:[s@(]|\d+\$)")
# Prose has "50% done", "20%off" and "a%2Fb".
_BEYOND_DOUBT = re.compile(
    r"(?<![\d%])(?:%%)*+%(?:\d+\$|\(\w+\)|#@|[-+#0,']*+\d*+(?:\.[\d*]+)?[hlqz]*+(?:[sd@]|[cfgiux](?![A-Za-z]))"
    r"|\d{0,3}\.\d{1,3}f)"
)
# What is left of prose's per cent signs where a format makes a directive the likelier reading.
_PROSE_OR_ADDRESS = re.compile(r"(?<=\d)%|%(?=[2-7][\dA-F]|[a-z]{4})")


def _types(*classes: str) -> dict[str, str]:
    """Each conversion, and the first of those that take the same type."""
    return {letter: letters[0] for letters in classes for letter in letters}


@dataclass(frozen=True)
class Dialect:
    """One language's printf. Calling it scans a text."""

    types: Mapping[str, str]
    flags: str = r"[-+ #0]"
    argument: str = r"(?P<place>[1-9]\d{0,3})\$"
    length: str = ""
    plain: str = "%"  # The conversions that take no argument.
    is_sized: bool = False  # Whether the length is a part of the type.
    may_mix: bool = True  # Directives that say which argument they take, and others.
    may_skip: bool = True  # An argument before the last that is taken.
    pads_any: bool = True  # Whether a string may have the flags that only make sense for a number.
    is_tolerant: bool = False  # Of a per cent sign that starts no directive.

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """A directive, or else a per cent sign alone."""
        size = r"\*(?:\d{1,4}\$)?|\d++"
        return re.compile(
            rf"%(?:(?P<plain>[{self.plain}])|(?:{self.argument})?(?P<flags>(?:{self.flags})*+)"
            rf"(?P<size>(?:{size})?(?:\.(?:{size})?)?)(?P<length>{self.length})?"
            rf"(?P<type>{'|'.join(sorted(self.types, key=len, reverse=True))}))?"
        )

    def __call__(self, text: str) -> Iterator[Piece]:
        following, places, are_explicit, last = count(1), set(), set(), 0
        for match in self.pattern.finditer(text):
            if match["plain"]:
                yield escape(match.span(), "%" if match["plain"] == "%" else " ")
                continue
            is_misflagged = match["type"] in ("s", "S") and match["flags"].strip("-<") and not self.pads_any
            if is_misflagged or not match["type"]:
                if not self.is_tolerant:
                    yield invalid(*match.span(), text, "a per cent sign that starts no directive must be %%")
                continue
            for star in re.finditer(r"\*(\d*)", match["size"]):  # A width that is an argument too.
                places.add(last := int(star[1] or next(following)))
                yield Piece(*match.span(), "placeholder", f"%{last}$d")
            parts = match.groupdict()
            name = parts.get("name") or parts.get("angled")
            kind = self.types[match["type"]]
            if self.is_sized and not (kind == "f" and match["length"] == "l"):
                kind = (match["length"] or "") + kind
            are_explicit.add(bool(name or parts.get("place")))
            if name:
                yield Piece(*match.span(), "placeholder", f"%({name}){kind}")
                continue
            if "<" not in match["flags"]:  # Java's way to take the same argument again.
                last = int(parts.get("place") or next(following))
            places.add(last)
            yield Piece(*match.span(), "placeholder", f"%{last}${kind}")
        if len(are_explicit) > 1 and not self.may_mix:
            yield invalid(0, 0, text, "some directives say which argument they take, and others do not")
        elif len(places) < max(places, default=0) and not self.may_skip:
            yield invalid(0, 0, text, "an argument is skipped")


_NAMED = r"\((?P<name>[^()%]{1,80})\)"
_LENGTHS = "hh|h|ll|l|L|q|j|z|Z|t"
_MACROS = {
    f"<PRI{letter}{size}>": f"<PRI{kind}{size}>"
    for letter, kind in _types("di", "uoxX").items()
    for size in ("MAX", "PTR", *map("".join, product(("", "LEAST", "FAST"), ("8", "16", "32", "64"))))
}
_C_TYPES = _types("di", "uoxX", "feEFgGaA", "c", "C", "s", "S", "p", "n") | _MACROS

C = Dialect(_C_TYPES, r"[-+ #0'I]", length=_LENGTHS, plain="%m", is_sized=True, may_mix=False, may_skip=False)
OBJECTIVE_C = Dialect(
    _C_TYPES | {"@": "@"}, C.flags, length=_LENGTHS, plain="%m", is_sized=True, may_mix=False, may_skip=False
)
APPLE = Dialect(_types("diDuUoOxX", "feEFgGaA", "cC", "s", "S", "p", "@"), r"[-+ #0']", length=_LENGTHS)
JAVA = Dialect(
    _types("doxX", "feEgGaA", "sS", "cC", "bB", "hH")
    | {t + part: "t" for t in "tT" for part in ascii_letters},
    r"[-+ #0,(<]",
    plain="%n",
    pads_any=False,
)
PYTHON = Dialect(_types("diuoxX", "feEFgG", "sra", "c"), argument=_NAMED, length="[hlL]", may_mix=False)
RUBY = Dialect(
    _types("diuoxXbB", "feEgGaA", "s", "p", "c"),
    argument=rf"{Dialect.argument}|<(?P<angled>\w{{1,80}})>",
    may_mix=False,
)
PHP = Dialect(_types("duoxXb", "feEFgG", "s", "c"), r"[-+ 0]|'.", length="l")
JAVASCRIPT = Dialect(_types("doxXb", "f", "s", "c", "j"), r"[-+ 0I]", may_mix=False)
PERL = Dialect(_types("di", "uoxXbB", "feEFgG", "s", "c", "p"), length="h|ll|l|L|q|V", is_sized=True)
EMACS_LISP = Dialect(_types("dioxX", "feEgG", "s", "S", "c"))
# The diagnostics of GCC and of its Fortran compiler, whose capitals stand for parts of a program.
GCC = Dialect(
    _types("di", "uox", *"cspfeACDEFGHJKLOPQSTVXZ"), "[q+#]", length="ll|l|w", plain="%<>'m{}R", is_sized=True
)
FORTRAN = Dialect(_types("di", *"ucsL"), "q", length="l", plain="%C<>", is_sized=True)
# For a language that has no entry here, such as Lua.
OTHER = Dialect(
    _types("di", "u", "oxXb", "feEFgG", "s", "c", "j", "q", "v"),
    argument=f"{Dialect.argument}|{_NAMED}",
    length="hh|h|ll|l|z",
)
# For a file that does not say who reads it.
UNKNOWN = Dialect(
    _types("diuxX", "feg", "s", "c", "@"),
    r"[-+#0]",
    argument=OTHER.argument,
    length=OTHER.length,
    is_tolerant=True,
)

_RUBY_NAMED = re.compile(
    r"%%(?=[{<])|%\{([\w|]{1,80})\}|%<(\w{1,80})>[-+ #0]?\d{0,3}(?:\.\d{1,3})?([A-Za-z])"
)
_QT = re.compile(r"%L?(\d\d?|n)")
_NUMBERED = re.compile(r"%%|%([1-9]\d?)%")
_TILDE = re.compile(r"(?is)~[\d,+-]*+(?:'.)?[:@]{0,2}(.)")
_TILDE_TYPES = _types("as", "dbox", "feg$", "c")


def ruby_names(text: str) -> Iterator[Piece]:
    """Ruby's %{name} and %<name>d, which are all that Rails fills in."""
    for match in _RUBY_NAMED.finditer(text):
        kind = RUBY.types.get(match[3] or "s", match[3])
        if match[0] == "%%":
            yield escape(match.span(), "%")
        else:
            yield Piece(*match.span(), "placeholder", f"%({match[1] or match[2]}){kind}")


def number_format(text: str) -> Iterator[Piece]:
    """The %n and %u of Rails's formats for numbers: the number and its unit."""
    return (Piece(*match.span(), "placeholder", match[0]) for match in re.finditer("%[nu]", text))


def qt(text: str) -> Iterator[Piece]:
    """Qt's %1 and %n. An L only asks for the locale's digits."""
    for match in _QT.finditer(text):
        yield Piece(*match.span(), "placeholder", f"%{match[1].lstrip('0')}")


def boost(text: str) -> Iterator[Piece]:
    """Boost's %1%. A text that has none is read as printf's."""
    matches = list(_NUMBERED.finditer(text))
    if not any(match[1] for match in matches):
        yield from UNKNOWN(text)
        return
    for match in matches:
        yield Piece(*match.span(), "placeholder", match[0]) if match[1] else escape(match.span(), "%")


def lisp(text: str) -> Iterator[Piece]:
    """The ~a and ~d of Lisp and Scheme. They are counted by type, since a text may jump among them."""
    seen = Counter[str]()
    for match in _TILDE.finditer(text):
        if kind := _TILDE_TYPES.get(match[1].lower()):
            seen[kind] += 1
            yield Piece(*match.span(), "placeholder", f"~{seen[kind]}{kind}")


def is_date_pattern(text: str) -> bool:
    """Whether its directives are strftime's, which a translation may choose and order as it likes."""
    return bool(_DATE_PART.search(text)) and not _NO_DATE_PART.search(text)


def looks_formatted(text: str) -> bool:
    """Whether a text that nothing marks as a format has a directive that cannot be prose."""
    return bool(_BEYOND_DOUBT.search(text)) and not _has_other_use(text)


def may_be_formatted(text: str) -> bool:
    """Whether a text has a directive, in a kind of file whose per cent signs are mostly printf's."""
    has_directive = "%" in _PROSE_OR_ADDRESS.sub("", text.replace("%%", ""))
    return (has_directive or bool(_BEYOND_DOUBT.search(text))) and not _has_other_use(text)


def _has_other_use(text: str) -> bool:
    """For its per cent signs, as in "100% sure", %name% or a date pattern."""
    return bool(re.search(r"(?<!%)% |%[A-Za-z_][A-Za-z\d_]{2,40}%", text)) or is_date_pattern(text)
