"""What single words and digits are worth: text2num and Babel read them, and tables add what those lack."""

import re
from functools import cache, lru_cache

import text_to_num

from cnrc_sts.base.text import Language

_LONGEST = 15  # Digits that a float holds exactly.

SCALES: dict[Language, dict[str, float]] = {
    "es": {
        **dict.fromkeys(["docena", "docenas"], 12),
        **dict.fromkeys(["centenar", "centenares", "centenas", "cientos"], 100),
        **dict.fromkeys(["mil", "miles", "millar", "millares"], 1e3),
        **dict.fromkeys(["millón", "millon", "millones"], 1e6),
        **dict.fromkeys(["millardo", "millardos"], 1e9),
        **dict.fromkeys(["billón", "billon", "billones"], 1e12),
        **dict.fromkeys(["trillón", "trillon", "trillones"], 1e18),
    },
    "en": {
        **dict.fromkeys(["dozen", "dozens"], 12),
        **dict.fromkeys(["hundred", "hundreds"], 100),
        **dict.fromkeys(["thousand", "thousands"], 1e3),
        **dict.fromkeys(["million", "millions"], 1e6),
        **dict.fromkeys(["billion", "billions", "milliard", "milliards"], 1e9),
        **dict.fromkeys(["trillion", "trillions"], 1e12),
        "quadrillion": 1e15,
        "quintillion": 1e18,
    },
}
# With no count before them these only mean "many".
PLURAL_SCALES = frozenset(
    word for words in SCALES.values() for word in words if word.endswith("s") or word.startswith("do")
)
ABBREVIATED_SCALES = {"bn": 1e9, "bln": 1e9, "mln": 1e6, "mn": 1e6, "tn": 1e12, "mdd": 1e6, "mdp": 1e6}

# What a number may also be worth before these words: 5m, or two decades as twenty years.
FACTORS: dict[str, tuple[float, ...]] = {
    word: factors
    for words, factors in {
        "m mill": (1e6,),
        "b": (1e9,),
        "k": (1e3,),
        "década décadas decenio decenios decade decades": (10,),
        "lustro lustros": (5,),
        "siglo siglos centuries": (100,),
        "semana semanas week weeks": (7, 7.5),  # Quince días are two weeks.
        "año años year years": (12,),
    }.items()
    for word in words.split()
}

TO_METRIC: dict[str, tuple[float, ...]] = {
    word: factors
    for words, factors in {
        "mile miles mph": (1.609,),
        "foot feet ft": (0.3048, 30.48),
        "inch inches": (2.54, 25.4),
        "pound pounds lb lbs": (0.4536, 453.6),
        "ounce ounces oz": (28.35,),
        "gallon gallons": (3.785, 4.546),
        "acre acres": (0.4047,),
    }.items()
    for word in words.split()
}

_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties"
OTHERS: dict[Language, dict[str, tuple[float, ...]]] = {
    "es": {
        **dict.fromkeys(["ambos", "ambas", "par", "pareja", "doble", "sendos", "sendas", "dúo"], (2,)),
        **dict.fromkeys(["segundo", "duplicar", "duplicó", "duplicado", "duplica", "bienio"], (2,)),
        **dict.fromkeys(["triple", "trío", "triplicar", "triplicó", "triplicado", "trienio"], (3,)),
        **dict.fromkeys(["década", "decenio", "decena"], (10,)),
        **dict.fromkeys(["medio", "media", "mitad"], (0.5,)),
        **dict.fromkeys(["lustro", "quinquenio", "quinquenal"], (5,)),
        **dict.fromkeys(["semestre", "semestral"], (6,)),
        **dict.fromkeys(["siglo", "centenario", "centena"], (100,)),
        "trimestre": (3, 0.25),
        "quincena": (15, 2),
        "veintena": (20,),
        "treintena": (30,),
        "cuarentena": (40,),
        "cincuentena": (50,),
        "mediodía": (12,),
        "medianoche": (0, 12, 24),
        "decenas": (12,),
    },
    "en": {
        **dict.fromkeys(["both", "couple", "pair", "twice", "double", "doubled", "twin", "duo"], (2,)),
        **dict.fromkeys(["twofold", "dual", "biennial", "doubles", "doubling"], (2,)),
        **dict.fromkeys(["thrice", "triple", "tripled", "threefold", "trio"], (3,)),
        **dict.fromkeys(["fourfold", "quadrupled"], (4,)),
        **dict.fromkeys(["decade", "tenfold"], (10,)),
        **dict.fromkeys(["noon", "midday"], (12,)),
        **{word: (20 + 10 * n, 1920 + 10 * n) for n, word in enumerate(_DECADES.split())},
        "fivefold": (5,),
        "half": (0.5,),
        "quarter": (0.25,),
        "century": (100,),
        "fortnight": (15, 14, 2),
        "midnight": (0, 12, 24),
    },
}

DENOMINATORS: dict[Language, dict[str, int]] = {
    "es": {
        **dict.fromkeys(["medio", "media", "mitad"], 2),
        **dict.fromkeys(["tercio", "tercios", "tercera", "terceras"], 3),
        **dict.fromkeys(["cuarto", "cuartos", "cuarta", "cuartas"], 4),
        **dict.fromkeys(["quinto", "quintos", "quinta", "quintas"], 5),
        **dict.fromkeys(["décima", "décimas"], 10),
    },
    "en": {
        "half": 2,
        **dict.fromkeys(["third", "thirds"], 3),
        **dict.fromkeys(["quarter", "quarters", "fourth", "fourths"], 4),
        **dict.fromkeys(["fifth", "fifths"], 5),
        **dict.fromkeys(["tenth", "tenths"], 10),
    },
}
VAGUE_PARTS = frozenset(["medio", "media", "cuarto", "cuartos", "quarter", "quarters"])  # Also rooms, means.
HALF = ("medio", "media", "half")
AND_A_HALF = ("y medio", "y media", "and a half")
PER_CENT = ("%", "por cientos", "por ciento", "por cien", "percent", "per cent")
RANGES = frozenset(["-", "–", "a", "al", "y", "o", "u", "hasta", "to", "and", "or"])
ARTICLES = frozenset(["un", "una", "primeros", "primeras", "cuartos", "segundos", "seconds"])
NOT_NUMBERS = frozenset(["o", "tens", "unos", "unas", "ones"])

DEGREES = ("grados", "grado", "degrees", "degree", "°", "º", "ºc", "ºf")
BELOW_ZERO = ("bajo cero", "below zero", "below freezing")

PM = ("pm", "p.m.", "p . m")
MORNING = ("am", "a.m.", "a . m", "de la mañana", "de la madrugada", "in the morning")
HALF_DAYS = (
    *MORNING,
    *PM,
    *("de la tarde", "de la noche"),
    *("in the afternoon", "in the evening", "at night", "o ' clock"),
)

# Forms that text2num misreads.
RESPELLED = {
    "veintiún": "veintiuno",
    "veintiun": "veintiuno",
    "veintidos": "veintidós",
    "veintitres": "veintitrés",
    "veintiseis": "veintiséis",
    "primer": "primero",
    "tercer": "tercero",
}

_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
ROMAN = {"x" * (n // 10) + _UNITS[n % 10]: float(n) for n in range(1, 40)}


# Months and weekdays count in units so small that they equal no quantity.
MONTH, WEEKDAY = 2.0**-80, 2.0**-90


@cache
def calendar(language: Language) -> dict[str, float]:
    """The value of each month and weekday."""
    from babel import Locale

    locale, values = Locale(language), {}
    for number, day in locale.days["format"]["wide"].items():
        values[day.lower()] = values[day.lower().removesuffix("s") + "s"] = (number + 1) * WEEKDAY
    for width in ("abbreviated", "wide"):
        for number, month in locale.months["format"][width].items():
            values[month.lower().rstrip(".")] = number * MONTH
    return values


class _Word(text_to_num.Token):  # type: ignore[misc, unused-ignore]
    def __init__(self, word: str) -> None:
        self._word = RESPELLED.get(word, word)

    def text(self) -> str:
        return self._word


@lru_cache(maxsize=10_000)
def spelled(words: tuple[str, ...], language: Language) -> tuple[int, float, bool] | None:
    """The length and value of the number that opens the words, and whether it is an ordinal."""
    if words[0] in NOT_NUMBERS:
        return None
    found = text_to_num.find_numbers([_Word(word) for word in words], language, 0)
    return (found[0].end, found[0].value, found[0].is_ordinal) if found and not found[0].start else None


@lru_cache(maxsize=10_000)
def written(digits: str, language: Language) -> frozenset[float]:
    """Read by the text's locale, or failing that the other. Mexico writes 1,250 as English does."""
    if len(digits) > _LONGEST + 5 or (digits.isdigit() and len(digits) > _LONGEST):
        return frozenset([float(int(re.sub(r"\D", "", digits)[:4000]) % (10**_LONGEST - 11))])  # A checksum.
    if digits.isdigit():
        return frozenset([float(digits)])
    from babel.numbers import NumberFormatError, parse_decimal

    values = []
    for locale in ("es", "en") if language == "es" else ("en", "es"):
        try:
            values.append(float(parse_decimal(digits, locale, strict=True)))
        except NumberFormatError:
            continue
    either = "," in digits if language == "es" else digits.endswith(".000")
    return frozenset(values if either else values[:1])
