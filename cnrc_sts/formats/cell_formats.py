"""A workbook's numbers and dates as their cells show them: 0.5 as 50%, and a date as March 2024."""

import datetime
import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_DATE_PART = re.compile(rf"{_LITERAL}|AM/PM|y+|m+|d+|h+|s+", re.IGNORECASE)
_NUMBER_PART = re.compile(rf"{_LITERAL}|(?P<digits>[#0?][#0?,]*(?:\.[#0?]*)?,*)")
_SECTION = re.compile(rf"(?:{_LITERAL}|[^;])*")
_DATE_FIELDS = {"mmmm": "MMMM", "mmm": "MMM", "mm": "MM", "m": "M", "dddd": "EEEE", "ddd": "EEE"}


class SheetRow(list[Any]):
    """The values of a row of cells, with the number format of each."""

    def __init__(self, values: Iterable[Any], formats: Iterable[str] = ()) -> None:
        super().__init__(values)
        self.formats = list(formats)

    def widen(self, width: int) -> None:
        """Add empty cells up to this many."""
        self.formats += [""] * (width - len(self))
        self.extend([None] * (width - len(self)))

    def shown(self, column: int) -> str | None:
        """A cell's number or date in its format. None for text, and for a format that is not known here."""
        value, own = self[column], self.formats[column]
        sections = [match[0] for match in _SECTION.finditer(own) if match[0]]
        if not sections or own.lower() in ("general", "@") or isinstance(value, bool):
            return None
        if isinstance(value, datetime.time):
            value = datetime.datetime.combine(datetime.date(1900, 1, 1), value)
        if isinstance(value, datetime.date):
            return _date(value, sections[0])
        if not isinstance(value, int | float) or not abs(value) < 10**20:
            return None
        if value < 0 and sections[1:]:
            return _number(-value, sections[1])
        return _number(value, sections[0])


def _literal(token: str) -> str:
    """Quoted or escaped text, or the currency in [$€-407]. Colours and padding show nothing."""
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token[1] == "$" else ""
    return "" if token[0] in "_*" else token[1:].removesuffix('"')


def _number(value: float, section: str) -> str | None:
    bare = re.sub(_LITERAL, "", section)
    if re.search(r"/|[Ee][+-]", bare) or len(list(_NUMBER_PART.finditer(bare))) != 1:
        return None  # A fraction, a power of ten or a telephone number.

    def shown(token: re.Match[str]) -> str:
        if not (digits := token["digits"]):
            return _literal(token[0])
        thousands = len(digits) - len(digits.rstrip(","))
        whole, _, decimals = digits.rstrip(",").partition(".")
        exact = abs(Decimal(str(value))).scaleb(2 * bare.count("%") - 3 * thousands)
        rounded = exact.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP, Context(prec=600))
        before, _, after = format(rounded, ",f" if "," in whole else "f").partition(".")
        after = after.rstrip("0").ljust(decimals.count("0"), "0")
        return f"{before.zfill(whole.count('0'))}.{after}".rstrip(".")

    return ("-" if value < 0 else "") + _NUMBER_PART.sub(shown, section).strip()


def _date(value: datetime.date, section: str) -> str:
    from babel.dates import format_datetime

    fields = [match for match in _DATE_PART.finditer(section) if match[0][0].isalpha()]
    kinds = {match.start(): match[0][0].lower() for match in fields}
    around = dict(
        zip(kinds, zip(["", *kinds.values()], [*kinds.values(), ""][1:], strict=False), strict=False)
    )

    def shown(token: re.Match[str]) -> str:
        if token.start() not in kinds:
            return _literal(token[0])
        field, (before, after) = token[0].lower(), around[token.start()]
        if field == "am/pm":
            field = "a"
        elif field[0] == "h":
            field = field[:2] if "a" in kinds.values() else field[:2].upper()
        elif field[0] in "dm" and not (
            field in ("m", "mm") and (before == "h" or after == "s")
        ):  # No minutes.
            field = _DATE_FIELDS.get(field[:4], field)
        return format_datetime(value, field[:2] if field[0] == "s" else field[:4], locale="en")

    return _DATE_PART.sub(shown, section)
