"""The table of placeholder syntaxes, and which of them a message is written in."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cnrc_sts.text import icu, printf, templates
from cnrc_sts.text.marks import Mark
from cnrc_sts.text.pieces import Piece, Scanner
from cnrc_sts.text.traced import Traced

STAND_IN = "\ue001"  # Holds a placeholder's place while the tags and code around it are read.
SIGNS = re.compile("[%{}$'^&~]")  # A text with none of these has no placeholder in any syntax.


class Syntax(NamedTuple):
    """How one library reads the placeholders of a message."""

    scan: Scanner
    sign: str = ""  # It alone says what this sign means, so no other syntax and no guess reads it.
    is_likely: Callable[[str], object] = lambda _: True  # For a text in a kind of file that often has it.


def _nothing(text: str) -> Iterator[Piece]:
    return iter(())


def _printf(dialect: printf.Dialect) -> Syntax:
    return Syntax(dialect, "%", printf.may_be_formatted)


def _is_no_manual(text: str) -> bool:
    """reStructuredText quotes code that has braces, and its translator may rename what they hold."""
    return "``" not in text and ":`" not in text


SYNTAXES = {
    "c": _printf(printf.C),
    "objective-c": _printf(printf.OBJECTIVE_C),
    "apple": _printf(printf.APPLE),
    "java-printf": _printf(printf.JAVA),
    "python": _printf(printf.PYTHON),
    "ruby": _printf(printf.RUBY),
    "php": _printf(printf.PHP),
    "javascript": _printf(printf.JAVASCRIPT),
    "perl": _printf(printf.PERL),
    "emacs-lisp": _printf(printf.EMACS_LISP),
    "gcc": _printf(printf.GCC),
    "fortran": _printf(printf.FORTRAN),
    "lisp": Syntax(printf.lisp),
    "other-printf": _printf(printf.OTHER),
    "printf": Syntax(printf.UNKNOWN, "%", lambda text: printf.looks_formatted(text) and _is_no_manual(text)),
    "qt": Syntax(printf.qt, "%", re.compile(r"%L?(?:[1-9](?![\d$]|[A-F][\w%])|n(?![a-z_]))").search),
    # In a file that is not Qt's, %1% and %1.2f are likelier to be something else.
    "guessed-qt": Syntax(
        printf.qt, "%", re.compile(r"(?<!\d)%L?(?:[1-9](?![\d$%]|\.\d+f|[A-F][\w%])|n(?![a-z_]))").search
    ),
    "boost": Syntax(printf.boost, "%"),
    "ruby-names": Syntax(printf.ruby_names),
    "number-format": Syntax(printf.number_format, "%", re.compile(r"(?:%[nu]|\W)+").fullmatch),
    "no-printf": Syntax(_nothing, "%"),
    "icu": Syntax(partial(icu.scan, dialect="icu"), "{"),
    "flutter": Syntax(partial(icu.scan, dialect="flutter"), "{"),
    "java": Syntax(partial(icu.scan, dialect="java"), "{", re.compile(r"\{\d+[,}]").search),
    "typed-java": Syntax(partial(icu.scan, dialect="java", is_typed=True), "{"),
    "dotnet": Syntax(templates.dotnet, "{"),
    "python-braces": Syntax(templates.python_braces, "{"),
    "perl-braces": Syntax(templates.perl_braces, "{"),
    "braces": Syntax(templates.braces, "{", _is_no_manual),
    "no-braces": Syntax(_nothing, "{"),
    "fluent": Syntax(templates.fluent, "{"),
    "i18next": Syntax(templates.i18next, is_likely=_is_no_manual),
    "expressions": Syntax(templates.expressions, is_likely=_is_no_manual),
    "shell": Syntax(templates.shell, "$"),
    "chrome": Syntax(templates.chrome, "$"),
    "carets": Syntax(templates.carets),
    "mnemonics": Syntax(templates.mnemonics, "&", lambda text: "://" not in text),
}
# What any catalogue may hold beside its own syntax. The more particular come first.
_COMMON = ("ruby-names", "expressions", "i18next", "printf", "guessed-qt", "braces")


def syntax_of(
    texts: Sequence[str], stated: Iterable[str] = (), likely: Iterable[str] = ()
) -> tuple[str, ...]:
    """The syntaxes of a message, from the texts of its original.

    A `stated` one holds if the original is valid in it. A `likely` one must also have a placeholder there.
    """
    stated = tuple(stated)
    if not any(map(SIGNS.search, texts)):
        return stated
    chosen: list[str] = []
    for name in dict.fromkeys((*stated, *likely, *_COMMON)):
        syntax = SYNTAXES[name]
        if syntax.sign and syntax.sign in signs_of(chosen):
            continue
        found = [list(syntax.scan(text)) for text in texts]
        kinds = {piece.kind for pieces in found for piece in pieces} - {"escape"}
        if "invalid" not in kinds and (name in stated or (kinds and any(map(syntax.is_likely, texts)))):
            chosen.append(name)
            texts = [_applied(text, pieces) for text, pieces in zip(texts, found, strict=True)]
    return tuple(chosen)


def signs_of(names: Iterable[str]) -> set[str]:
    """The signs that these syntaxes leave no doubt about."""
    return {SYNTAXES[name].sign for name in names}


def take_out(text: Traced, name: str) -> list[Mark]:
    """Put a stand-in for each placeholder of a syntax, undo its escapes, and return the marks."""
    pieces = list(SYNTAXES[name].scan(text.text))
    marks = [
        Mark(piece.kind, piece.key, *(text.origin(piece.start, piece.end) if piece.end else (0, 0)))
        for piece in pieces
        if piece.kind != "escape"
    ]
    text.replace(_changes(pieces))
    return marks


def _changes(pieces: Iterable[Piece]) -> list[tuple[int, int, str]]:
    spans = {
        (piece.start, piece.end): STAND_IN if piece.shown is None else piece.shown
        for piece in pieces
        if piece.kind != "invalid"
    }
    return [(*span, shown) for span, shown in spans.items()]


def _applied(text: str, pieces: Iterable[Piece]) -> str:
    parts, done = [], 0
    for start, end, shown in _changes(pieces):
        parts += [text[done:start], shown]
        done = end
    return "".join(parts) + text[done:]
