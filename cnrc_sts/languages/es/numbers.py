"""Spanish numbers."""

from cnrc_sts.languages.numbers.words import NumberWords, each_worth

_SCALES = each_worth(
    {
        "docena docenas": (12,),
        "centenar centenares centenas cientos": (100,),
        "mil miles millar millares": (1e3,),
        "millón millon millones": (1e6,),
        "millardo millardos": (1e9,),
        "billón billon billones": (1e12,),
        "trillón trillon trillones": (1e18,),
    }
)

NUMBERS = NumberWords(
    "es",
    has_words=True,
    locales=("es", "en"),
    scales={word: value for word, (value,) in _SCALES.items()},
    vague_scales={word for word in _SCALES if word.endswith("s") or word == "docena"},
    factors=each_worth(
        {
            "década décadas decenio decenios": (10,),
            "lustro lustros": (5,),
            "siglo siglos": (100,),
            "semana semanas": (7, 7.5),  # Quince días are two weeks.
            "año años": (12,),
        }
    ),
    others=each_worth(
        {
            "ambos ambas par pareja doble sendos sendas dúo": (2,),
            "segundo duplicar duplicó duplicado duplica bienio": (2,),
            "triple trío triplicar triplicó triplicado trienio": (3,),
            "década decenio decena": (10,),
            "medio media mitad": (0.5,),
            "lustro quinquenio quinquenal": (5,),
            "semestre semestral": (6,),
            "siglo centenario centena": (100,),
            "trimestre": (3, 0.25),
            "quincena": (15, 2),
            "veintena": (20,),
            "treintena": (30,),
            "cuarentena": (40,),
            "cincuentena": (50,),
            "mediodía decenas": (12,),
            "medianoche": (0, 12, 24),
        }
    ),
    respelled={
        "veintiún": "veintiuno",
        "veintiun": "veintiuno",
        "veintidos": "veintidós",
        "veintitres": "veintitrés",
        "veintiseis": "veintiséis",
        "primer": "primero",
        "tercer": "tercero",
    },
    not_numbers={"o", "unos", "unas"},
    articles={"un", "una", "primeros", "primeras", "cuartos", "segundos"},
    definite_articles={"los", "las"},
    one="uno",
    two="dos",
    idioms=("dos puntos",),  # A colon.
    denominators={
        **dict.fromkeys(["medio", "media", "mitad"], 2),
        **dict.fromkeys(["tercio", "tercios", "tercera", "terceras"], 3),
        **dict.fromkeys(["cuarto", "cuartos", "cuarta", "cuartas"], 4),
        **dict.fromkeys(["quinto", "quintos", "quinta", "quintas"], 5),
        **dict.fromkeys(["décima", "décimas"], 10),
    },
    vague_parts={"medio", "media", "cuarto", "cuartos"},
    half={"medio", "media"},
    and_a_half=("y medio", "y media"),
    year_and_a_half=("año y medio",),
    per_cent=("%", "por cientos", "por ciento", "por cien"),
    of={"de"},
    ranges={"-", "–", "a", "al", "y", "o", "u", "hasta"},
    range_starts={"de", "del", "desde"},
    range_ends={"a", "al", "hasta"},
    centuries={"siglo", "siglos"},
    currencies=each_worth(
        {
            "euro euros": "euro",
            "dólar dólares dolar dolares": "dollar",
            "libra libras": "sterling",
            "peso pesos": "peso",
            "yen yenes": "yen",
            "yuan yuanes": "yuan",
            "franco francos": "franc",
            "rupia rupias": "rupee",
            "rublo rublos": "rouble",
        }
    ),
    units=each_worth(
        {"kilo kilos": "kilogram", "década décadas decenio decenios": "decade", "hr hrs hs": "hour"}
    ),
    before_cents={"con": True, "y": False},
    cents={"céntimo", "céntimos", "centavo", "centavos", "peniques"},
    before_minus={"es", "era", "fue", "son", "será", "de", "a", "hasta", "da", "igual", "="},
    negative={
        "menos",
        "bajo",
        "negativo",
        "negativa",
        "negativos",
        "pérdida",
        "pérdidas",
        "déficit",
        "caída",
        "cayó",
        "bajó",
    },
    degrees={"grados", "grado"},
    minus={"menos"},
    not_before_minus={"al"},
    below_zero=("bajo cero",),
    at_hour={"las", "la"},
    hours={"horas"},
    minutes_after_hour={"y": 1, "menos": -1},
    parts_of_hour={"cuarto": 15},
    morning=("de la mañana", "de la madrugada"),
    later_in_the_day=("de la tarde", "de la noche"),
)
