"""What a language's words and digits are worth: text2num and Babel read them, and tables add the rest."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TypeVar

import text_to_num

from cnrc_sts.base.word_cache import for_each_word
from cnrc_sts.languages.codes import ENGLISH, Language

T = TypeVar("T")
Values = tuple[float, ...]

DIGITS = re.compile(r"[0-9]+(?:[.,:][0-9]+)*")

_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ROMAN = {"x" * (n // 10) + _UNITS[n % 10]: float(n) for n in range(1, 40)}

# Months and weekdays count in units so small that they equal no quantity.
MONTH, WEEKDAY = 2.0**-80, 2.0**-90

# Abbreviations and signs, which are the same in many languages.
ABBREVIATED_SCALES = {"bn": 1e9, "bln": 1e9, "mln": 1e6, "mn": 1e6, "tn": 1e12, "mdd": 1e6, "mdp": 1e6}
POSSIBLE_SCALES = {"m": (1e6,), "mill": (1e6,), "b": (1e9,), "k": (1e3,)}
DEGREE_SIGNS = ("°", "º", "ºc", "ºf")
AM, PM = ("am", "a.m.", "a . m"), ("pm", "p.m.", "p . m")

_LONGEST = 15  # Digits that a float holds exactly.


def each_worth(table: Mapping[str, T]) -> dict[str, T]:
    """A table with a key for each of the words in this one's keys."""
    return {word: values for words, values in table.items() for word in words.split()}


@dataclass(frozen=True, eq=False)
class NumberWords:
    """The lower-case words and phrases of a language's numbers. What is left empty is not read."""

    language: Language
    is_complete: bool = True  # If not, a number that seems missing may only be unread.
    has_words: bool = False  # Whether text2num reads the language.
    locales: Sequence[str] = ()  # To read digits by, in order of preference.

    scales: Mapping[str, float] = field(default_factory=dict)
    vague_scales: Collection[str] = ()  # With no count before them these only mean "many".
    factors: Mapping[str, Values] = field(default_factory=dict)  # Two decades are also twenty years.
    to_metric: Mapping[str, Values] = field(default_factory=dict)
    others: Mapping[str, Values] = field(default_factory=dict)  # Both, twice, midday.
    respelled: Mapping[str, str] = field(default_factory=dict)  # Forms that text2num misreads.
    not_numbers: Collection[str] = ()
    articles: Collection[str] = ()  # Numbers that are mostly something else.
    definite_articles: Collection[str] = ()
    one: str = ""
    two: str = ""
    idioms: Collection[str] = ()  # Phrases whose first word may be no number.

    denominators: Mapping[str, int] = field(default_factory=dict)
    vague_parts: Collection[str] = ()  # Denominators that are also rooms and means.
    half: Collection[str] = ()
    and_a_half: Sequence[str] = ()
    year_and_a_half: Sequence[str] = ()  # Where the one is left unsaid.
    per_cent: Sequence[str] = ("%",)

    of: Collection[str] = ()  # Between two scales: hundreds of thousands.
    joiner: Collection[str] = ()  # A hundred and five.
    mixes_digits: bool = True  # Whether digits may finish what a scale began: 2 mil 500.
    ranges: Collection[str] = ("-", "–")
    range_starts: Collection[str] = ()
    range_ends: Collection[str] = ()

    centuries: Collection[str] = ()  # Words before a Roman numeral.
    numbered: Collection[str] = ()  # Others that make even a lone I likely: World War I.
    ambiguous_months: Collection[str] = ()  # A month only with its capital.

    currencies: Mapping[str, str] = field(default_factory=dict)  # Each word's, as `units.py` names them.
    units: Mapping[str, str] = field(default_factory=dict)  # Those that Babel lacks, likewise.
    before_cents: Mapping[str, bool] = field(
        default_factory=dict
    )  # True if the word for cents may be left out.
    cents: Collection[str] = ()

    before_minus: Collection[str] = ()  # Words after which the word for minus is a sign.
    negative: Collection[str] = ()  # Words that can stand for a sign: loss, below.
    degrees: Collection[str] = ()
    minus: Collection[str] = ()
    not_before_minus: Collection[str] = ()  # Al menos.
    below_zero: Sequence[str] = ()

    at_hour: Collection[str] = ()
    hours: Collection[str] = ()
    minutes_after_hour: Mapping[str, int] = field(default_factory=dict)  # Their signs: y, menos.
    minutes_before_hour: Mapping[str, int] = field(default_factory=dict)  # Past, to.
    parts_of_hour: Mapping[str, int] = field(default_factory=dict)
    morning: Sequence[str] = ()
    later_in_the_day: Sequence[str] = ()

    @cached_property
    def calendar(self) -> dict[str, float]:
        """The value of each month and weekday."""
        from babel import Locale

        locale, values = Locale.parse(self.locales[0]), {}
        for number, day in locale.days["format"]["wide"].items():
            values[day.lower()] = values[day.lower().removesuffix("s") + "s"] = (number + 1) * WEEKDAY
        for width in ("abbreviated", "wide"):
            for number, month in locale.months["format"][width].items():
                values[month.lower().rstrip(".")] = number * MONTH
        return values


@for_each_word
def may_start_number(vocabulary: NumberWords, word: str) -> bool:
    return bool(
        word in vocabulary.others
        or word in vocabulary.scales
        or word in vocabulary.calendar
        or word in ROMAN
        or DIGITS.search(word)
        or spelled(vocabulary, (word,))
    )


class _Spelling(text_to_num.Token):  # type: ignore[misc, unused-ignore]
    def __init__(self, word: str) -> None:
        self._word = word

    def text(self) -> str:
        return self._word


@lru_cache(maxsize=10_000)
def spelled(vocabulary: NumberWords, words: tuple[str, ...]) -> tuple[int, float, bool] | None:
    """The length and value of the number that opens the words, and whether it is an ordinal."""
    if not vocabulary.has_words or words[0] in vocabulary.not_numbers:
        return None
    spellings = [_Spelling(vocabulary.respelled.get(word, word)) for word in words]
    found = text_to_num.find_numbers(spellings, vocabulary.language, 0)
    return (found[0].end, found[0].value, found[0].is_ordinal) if found and not found[0].start else None


@lru_cache(maxsize=10_000)
def written(vocabulary: NumberWords, digits: str) -> frozenset[float]:
    """Read by the first locale that can. Where English usage leaks in, as in Mexico's 1,250, by both."""
    if len(digits) > _LONGEST + 5 or (digits.isdigit() and len(digits) > _LONGEST):
        return frozenset([float(int(re.sub(r"\D", "", digits)[:4000]) % (10**_LONGEST - 11))])  # A checksum.
    if digits.isdigit():
        return frozenset([float(digits)])
    from babel.numbers import NumberFormatError, parse_decimal

    values = []
    for locale in vocabulary.locales:
        try:
            values.append(float(parse_decimal(digits, locale, strict=True)))
        except NumberFormatError:
            continue
    either = digits.endswith(".000") if vocabulary.language == ENGLISH else "," in digits
    return frozenset(values if either else values[:1])
