"""Tables of results, for a terminal or to paste into a paper."""

import argparse
import re
from collections.abc import Sequence
from typing import NamedTuple

_STYLES = {"text": "simple", "markdown": "pipe", "latex": "latex_raw"}


class Marked(NamedTuple):
    """A figure that is set in bold if it is the best, and with a dagger if it is significant."""

    figure: str
    is_best: bool
    is_significant: bool


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=_STYLES, default="text", help="of the table (default: text)")


def print_results(rows: Sequence[Sequence[object]], header: Sequence[str], format: str, note: str) -> None:
    """Print a table and a note. The first column holds names, and the others formatted figures."""
    from tabulate import tabulate

    header, *rows = ([_cell(cell, format) for cell in row] for row in [header, *rows])
    alignment = ["left", *["right"] * (len(header) - 1)]
    table = tabulate(rows, header, _STYLES[format], disable_numparse=True, colalign=alignment)
    if format == "latex":  # A hyphen is not a minus sign, and a bracket that opens a row is an argument.
        table = re.sub(r"(?<=[ \[{])-(?=\d*\.\d)", "$-$", re.sub(r"(?m)^ (?=[\[*])", " {}", table))
        print(table, *(f"% {line}" for line in note.splitlines()), sep="\n")
    else:
        print(table, "", _cell(note, format) if format == "markdown" else note, sep="\n")


def _cell(cell: object, format: str) -> str:
    if isinstance(cell, Marked):
        bold, dagger = (r"\textbf{%s}", r"$^\dagger$") if format == "latex" else ("**%s**", "†")
        return (bold % cell.figure if cell.is_best else cell.figure) + (dagger if cell.is_significant else "")
    return _escaped(" ".join(str(cell).split()), format)


def _escaped(text: str, format: str) -> str:
    from tabulate import LATEX_ESCAPE_RULES

    if format == "latex":
        return text.translate(str.maketrans(LATEX_ESCAPE_RULES))
    return re.sub(r"[\\|*`<&]|(?<!\w)_|_(?!\w)|(?<=\])\(", r"\\\g<0>", text) if format == "markdown" else text


def interval(ends: Sequence[float], style: str = ".4f") -> str:
    return f"[{ends[0]:{style}}, {ends[1]:{style}}]"


def figure(correlation: float | None) -> str:
    return "none" if correlation is None else f"{correlation:.4f}"
