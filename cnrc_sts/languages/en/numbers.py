"""English numbers."""

from cnrc_sts.languages.numbers.words import NumberWords, each_worth

_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6}
_SCALES |= {"billion": 1e9, "milliard": 1e9, "trillion": 1e12}
_PLURALS = {f"{word}s": value for word, value in _SCALES.items()}
_DECADES = ("twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties")

NUMBERS = NumberWords(
    "en",
    has_words=True,
    locales=("en", "es"),
    scales=_SCALES | _PLURALS | {"quadrillion": 1e15, "quintillion": 1e18},
    vague_scales={*_PLURALS, "dozen"},
    factors=each_worth(
        {"decade decades": (10,), "centuries": (100,), "week weeks": (7, 7.5), "year years": (12,)}
    ),
    to_metric=each_worth(
        {
            "mile miles mph": (1.609,),
            "foot feet ft": (0.3048, 30.48),
            "inch inches": (2.54, 25.4),
            "pound pounds lb lbs": (0.4536, 453.6),
            "ounce ounces oz": (28.35,),
            "gallon gallons": (3.785, 4.546),
            "acre acres": (0.4047,),
        }
    ),
    others=each_worth(
        {
            "both couple pair twice double doubled twin duo twofold dual biennial doubles doubling": (2,),
            "thrice triple tripled threefold trio": (3,),
            "fourfold quadrupled": (4,),
            "fivefold": (5,),
            "decade tenfold": (10,),
            "noon midday": (12,),
            "half": (0.5,),
            "quarter": (0.25,),
            "century": (100,),
            "fortnight": (15, 14, 2),
            "midnight": (0, 12, 24),
            **{word: (20 + 10 * n, 1920 + 10 * n) for n, word in enumerate(_DECADES)},
        }
    ),
    not_numbers={"o", "tens", "ones"},
    articles={"seconds"},
    definite_articles={"the"},
    one="one",
    two="two",
    denominators={
        "half": 2,
        **dict.fromkeys(["third", "thirds"], 3),
        **dict.fromkeys(["quarter", "quarters", "fourth", "fourths"], 4),
        **dict.fromkeys(["fifth", "fifths"], 5),
        **dict.fromkeys(["tenth", "tenths"], 10),
    },
    vague_parts={"quarter", "quarters"},
    half={"half"},
    and_a_half=("and a half",),
    per_cent=("%", "percent", "per cent"),
    of={"of"},
    joiner={"and"},
    mixes_digits=False,
    ranges={"-", "–", "to", "and", "or"},
    range_starts={"from"},
    range_ends={"to"},
    numbered={"war"},
    ambiguous_months={"march", "may"},
    currencies=each_worth(
        {
            "euro euros": "euro",
            "dollar dollars": "dollar",
            "pound pounds": "sterling",
            "peso pesos": "peso",
            "yen": "yen",
            "yuan": "yuan",
            "franc francs": "franc",
            "rupee rupees": "rupee",
            "rouble roubles ruble rubles": "rouble",
        }
    ),
    units=each_worth(
        {
            "kilo kilos": "kilogram",
            "ton tons tonne tonnes": "tonne",
            "hrs": "hour",
            "mins": "minute",
            "lbs": "pound",
        }
    ),
    before_cents={"and": False},
    cents={"cent", "cents", "pence"},
    before_minus={"is", "was", "be", "of", "to", "at", "equals", "="},
    negative={
        "minus",
        "below",
        "under",
        "negative",
        "loss",
        "losses",
        "deficit",
        "fall",
        "fell",
        "drop",
        "down",
        "less",
    },
    degrees={"degrees", "degree"},
    minus={"minus"},
    below_zero=("below zero", "below freezing"),
    at_hour={"at"},
    hours={"hours"},
    minutes_before_hour={"past": 1, "to": -1},
    parts_of_hour={"half": 30, "quarter": 15},
    morning=("in the morning",),
    later_in_the_day=("in the afternoon", "in the evening", "at night", "o ' clock"),
)
