"""The units and currencies that a stretch of text starts with, by all of CLDR's names for them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.locales import locales_of, texts_in
from cnrc_sts.languages.numbers.units import SYMBOLS, UNITS
from cnrc_sts.languages.pack import pack_of

if TYPE_CHECKING:
    from babel import Locale

MONEY, DURATION = "money", "duration"
# The currencies that go by one word.
_CURRENCIES = {
    "euro": ("EUR",),
    "dollar": ("USD", "CAD", "AUD"),
    "sterling": ("GBP", "GIP", "FKP"),
    "peso": ("MXN", "ARS", "CLP"),
    "rupee": ("INR", "PKR", "NPR"),
    "franc": ("CHF", "CDF", "DJF"),
    "rouble": ("RUB", "BYN"),
    "yen": ("JPY",),
    "yuan": ("CNY",),
}
KINDS = {name: kind for name, (kind, _) in UNITS.items()} | dict.fromkeys(_CURRENCIES, MONEY)
KINDS |= {"deciliter": "volume", "millimole": "mass", "celsius": "temperature", "fahrenheit": "temperature"}

_UNSPACED = "\u0e00"  # From here on, scripts join a unit to the next word or to its particles.
_MOSTLY_NO_UNITS = ("'", '"', "′", "″", "a")  # The last is for years, but is a preposition too.
_LONGEST = 30  # Characters of a name.
_STEM = 4  # Letters.
_SLASH = re.compile(r"\.? ?[/／] ?")


class Measure(NamedTuple):
    """A unit, and those that it is divided by. Each is a set, since one word may name several."""

    unit: frozenset[str]
    per: tuple[frozenset[str], ...]
    end: int  # In characters.


def measure_opening(text: str, language: Language) -> Measure | None:
    """The unit that the text after a number or a placeholder starts with: h, Stunden or mg/kg."""
    text = text.lower().replace("\xa0", " ").replace("\u202f", " ")
    unit, end = _unit_at(text, len(text) - len(text.lstrip(" -")), language)
    per = []
    while unit and (slash := _SLASH.match(text, end)):
        divisor, after = _unit_at(text, slash.end(), language)
        if not divisor:
            break
        per.append(divisor)
        end = after
    return Measure(unit, tuple(per), end) if unit else None


def mentions(text: str, units: frozenset[str], language: Language) -> bool:
    """Whether a text may name one of the units, in any form."""
    names = (name for name, named in _names(language).items() if named & units)
    patterns = (
        rf"(?<![a-z]){re.escape(name)}(?![a-z])" if len(name) < _STEM else re.escape(name[:_STEM])
        for name in names
    )
    return bool(re.search("|".join(patterns), text.lower()))


def _unit_at(text: str, start: int, language: Language) -> tuple[frozenset[str], int]:
    names = _names(language)
    for end in range(min(start + _LONGEST, len(text)), start, -1):
        goes_on = text[end : end + 1].isalnum() and max(text[end - 1], text[end]) < _UNSPACED
        if not goes_on and (unit := names.get(text[start:end])):
            return unit, end
    return frozenset(), start


@cache
def _names(language: Language) -> dict[str, frozenset[str]]:
    vocabulary = pack_of(language).number_vocabulary
    named = [(word, unit) for unit, words in SYMBOLS.items() for word in words.split()]
    named += [
        ("dl", "deciliter"),
        ("h", "hour"),
        ("mmol", "millimole"),
        *vocabulary.units.items(),
        *vocabulary.currencies.items(),
    ]
    for locale in locales_of(language):
        named += [*_of_units(locale), *_of_currencies(locale)]
    table = defaultdict(set)
    for word, unit in named:
        name = " ".join(word.lower().split()).rstrip(".")
        if name and unit in KINDS and name not in _MOSTLY_NO_UNITS:
            for spelling in (name, name.replace("meter", "metre").replace("liter", "litre")):
                table[spelling].add(unit)
    return {name: frozenset(units) for name, units in table.items()}


def _of_units(locale: "Locale") -> Iterator[tuple[str, str]]:
    """With the cases that "in 3 days" and "3 days ago" give. Babel has no public way to list them."""
    data = locale._data
    for unit, kind in KINDS.items():
        for pattern in texts_in(data["unit_patterns"].get(f"{kind}-{unit}", {})):
            before, _, after = pattern.partition("{0}")
            if not before.strip():
                yield after, unit
        for pattern in texts_in(data["date_fields"].get(unit, {})):
            if (words := pattern.partition("{0}")[2].split()) and words[0] < _UNSPACED:
                yield words[0], unit


def _of_currencies(locale: "Locale") -> Iterator[tuple[str, str]]:
    """Whole names, and the word that those of a family share: dollari, of dollari canadesi and the rest."""
    for unit, codes in _CURRENCIES.items():
        names = [
            {
                locale.currencies.get(code, code),
                *texts_in(locale._data["currency_names_plural"].get(code, {})),
            }
            for code in codes
        ]
        yield from ((name, unit) for name in names[0])
        counts = Counter(word for own in names for word in set(re.split("[ ・-]", " ".join(own).lower())))
        yield from (
            (word, unit) for word, count in counts.items() if count > 1 and (word[2:] or word > _UNSPACED)
        )
