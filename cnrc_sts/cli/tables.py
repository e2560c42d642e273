"""Tables of results, for a terminal or to paste into a paper."""

import argparse
import re
from collections.abc import Sequence

_STYLES = {"text": "simple", "markdown": "pipe", "latex": "latex"}


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=_STYLES, default="text", help="of the table (default: text)")


def print_results(rows: Sequence[Sequence[object]], header: Sequence[str], format: str, note: str) -> None:
    """The first column holds names, and the others figures that are already formatted."""
    from tabulate import tabulate

    header, *rows = ([_cell(str(cell), format) for cell in row] for row in [header, *rows])
    alignment = ["left", *["right"] * (len(header) - 1)]
    table = tabulate(rows, header, _STYLES[format], disable_numparse=True, colalign=alignment)
    if format == "latex":  # A hyphen is not a minus sign, and a bracket that opens a row is an argument.
        table = re.sub(r"(?<=[ \[])-(?=\d*\.\d)", "$-$", re.sub(r"(?m)^ (?=[\[*])", " {}", table))
        print(table, *(f"% {line}" for line in note.splitlines()), sep="\n")
    else:
        print(table, "", _cell(note, format) if format == "markdown" else note, sep="\n")


def _cell(text: str, format: str) -> str:
    text = " ".join(text.split())
    return re.sub(r"[\\|*`<&]|(?<!\w)_|_(?!\w)|(?<=\])\(", r"\\\g<0>", text) if format == "markdown" else text


def interval(ends: Sequence[float], style: str = ".4f") -> str:
    return f"[{ends[0]:{style}}, {ends[1]:{style}}]"
