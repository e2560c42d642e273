"""The unit or currency of a number. Babel names the units in every language."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from cnrc_sts.languages.numbers.number import Number
from cnrc_sts.languages.numbers.words import ABBREVIATED_SCALES, DEGREE_SIGNS, DIGITS, NumberWords
from cnrc_sts.text.cleaning import unaccent

_DAY = 86_400
# What each measures, and its size in that kind's base unit.
_SIZES = {
    "length": {
        "millimeter": 1e-3,
        "centimeter": 0.01,
        "meter": 1,
        "kilometer": 1e3,
        "inch": 0.0254,
        "foot": 0.3048,
        "yard": 0.9144,
        "mile": 1609,
    },
    "mass": {
        "microgram": 1e-6,
        "milligram": 1e-3,
        "gram": 1,
        "kilogram": 1e3,
        "tonne": 1e6,
        "ounce": 28.35,
        "pound": 453.6,
    },
    "volume": {"milliliter": 1e-3, "centiliter": 0.01, "liter": 1, "gallon": 3.785},
    "area": {"hectare": 1e4, "acre": 4047},
    "digital": {"byte": 1, "kilobyte": 1e3, "megabyte": 1e6, "gigabyte": 1e9, "terabyte": 1e12},
    "power": {"watt": 1, "kilowatt": 1e3, "megawatt": 1e6, "gigawatt": 1e9},
    "frequency": {"hertz": 1, "kilohertz": 1e3, "megahertz": 1e6, "gigahertz": 1e9},
    "duration": {
        "millisecond": 1e-3,
        "second": 1,
        "minute": 60,
        "hour": 3600,
        "day": _DAY,
        "week": 7 * _DAY,
        "month": 30.4 * _DAY,
        "year": 365 * _DAY,
        "decade": 3650 * _DAY,
        "century": 36_500 * _DAY,
    },
}
UNITS = {name: (kind, size) for kind, sizes in _SIZES.items() for name, size in sizes.items()}
SYMBOLS = {
    "millimeter": "mm",
    "centimeter": "cm",
    "meter": "m",
    "kilometer": "km",
    "microgram": "µg μg mcg",
    "milligram": "mg",
    "gram": "g",
    "kilogram": "kg",
    "milliliter": "ml",
    "centiliter": "cl",
    "liter": "l",
    "kilobyte": "kb",
    "megabyte": "mb",
    "gigabyte": "gb",
    "terabyte": "tb",
    "kilobit": "kbps kbit",
    "megabit": "mbps mbit",
    "gigabit": "gbps gbit",
    "hertz": "hz",
    "kilohertz": "khz",
    "megahertz": "mhz",
    "gigahertz": "ghz",
    "volt": "v",
    "celsius": "ºc celsius centigrade centigrados",
    "fahrenheit": "ºf fahrenheit",
    "watt": "w",
    "kilowatt": "kw",
    "megawatt": "mw",
    "millisecond": "ms",
    "second": "s",
    "minute": "min",
    "pound": "lb",
    "ounce": "oz",
    "foot": "ft",
    "euro": "€ eur",
    "dollar": "$ usd",
    "peso": "$ mxn",
    "sterling": "£ gbp",
    "yen": "¥ jpy",
    "yuan": "¥ cny",
    "rupee": "₹ inr",
    "rouble": "₽ rub",
    "franc": "chf",
}
_ROUNDING = 0.08  # By which a conversion may be off.


@cache
def _units_by_word(vocabulary: NumberWords) -> dict[str, set[str]]:
    """A word may name several: a libra is a weight or a currency."""
    from babel.units import format_unit

    table = defaultdict(set)
    for name, (kind, _) in UNITS.items():
        for count in (1, 2, 5):
            spelled = format_unit(count, f"{kind}-{name}", locale=vocabulary.locales[0])
            if len(words := re.sub(r"\d", " ", spelled).lower().split()) == 1:
                table[unaccent(words[0]).replace("meter", "metre").replace("liter", "litre")].add(name)
                table[unaccent(words[0])].add(name)
    listed = [(word, name) for name, words in SYMBOLS.items() for word in words.split()]
    for word, name in [*listed, *vocabulary.units.items(), *vocabulary.currencies.items()]:
        table[unaccent(word)].add(name)
    for names in table.values():
        names |= {"sterling"} if "pound" in names and not vocabulary.is_complete else set()
    return dict(table)


def units_of(number: Number, words: Sequence[str], vocabulary: NumberWords) -> set[str]:
    """What a number may be counted in, by the lower-case tokens around it. Empty if none is known."""
    known = _units_by_word(vocabulary)
    before, after = (
        "".join(words[max(number.start - 1, 0) : number.start]),
        [*words[number.end : number.end + 2], "", ""],
    )
    if before in known and not before.isalpha():  # $5
        return known[before]
    if suffix := DIGITS.sub("", words[number.start]) if words[number.start][0].isdigit() else "":
        is_no_unit = suffix in ("m", "s") or suffix in ABBREVIATED_SCALES  # 5m people in the 1990s.
        return set() if is_no_unit else known.get(unaccent(suffix), set())
    if after[0] in DEGREE_SIGNS[:2] or after[0] in vocabulary.degrees:
        return known.get(unaccent(f"º{after[1]}" if len(after[1]) == 1 else after[1]), set())
    return known.get(unaccent(after[after[0] == "-" or after[0] in vocabulary.of]), set())


def is_same_quantity(
    first: Number, first_units: Iterable[str], second: Number, second_units: Iterable[str]
) -> bool:
    for one, other in ((one, other) for one in first_units for other in second_units):
        (kind, size), (other_kind, other_size) = UNITS.get(one, (one, 1)), UNITS.get(other, (other, 1))
        tolerance = 1e-9 if one == other else _ROUNDING
        amounts = [value * size for value in first.values - first.implied]
        others = [value * other_size for value in second.values - second.implied]
        if kind == other_kind and any(abs(a - b) <= tolerance * abs(a) for a in amounts for b in others):
            return True
    return False
