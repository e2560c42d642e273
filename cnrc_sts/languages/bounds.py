"""The words for a lower and an upper limit: at least and minimum, at most and maximum. CLDR has none."""

import re
from functools import cache
from typing import Literal, NamedTuple

from cnrc_sts.languages.codes import Language

# The Latin words, which most languages have borrowed. Not "minimise", nor "min" for minutes.
_LATIN = (
    r"m[ií]n[ií]m(?!i[zsr]|iert|is|ali[zs]|ap|eer|er|ey|oi)|минима(?!лиз)|минимум|мініма(?!ліз)|мінімум"
    r"|^(?-i:Min)\b(?=\.? \w)",
    r"m[aá](?:x|ks|ss)[ií]m(?!i[zsr]|iert|is|ali[zs]|eer|er|ey|oi)|максима(?!лиз|ліз)|максимум|ma(?:x|ks)\b",
)
# Each language's own, for a lower limit and for an upper one. A pattern matches from the start of a word.
_OWN = {
    "ar": (
        "على الأقل|[وبل]?(?:ال|ل)?حد (?:ال)?أدنى|كحد أدنى",
        "على الأكثر|[وبل]?(?:ال|ل)?حد (?:ال)?أقصى|كحد أقصى",
    ),
    "bg": (r"поне\b|най-малко", "най-много"),
    "bn": ("অন্তত|কমপক্ষে|সর্বনিম্ন|ন্যূনতম", "সর্বাধিক|সর্বোচ্চ"),
    "ca": ("almenys", "com a molt"),
    "cs": ("alespoň|aspoň|nejméně|přinejmenším", "nejvýše|nanejvýš"),
    "da": (r"mindst\b", r"højst\b"),
    "de": ("mindest|wenigstens", r"höchstens|höchst(?!e)\w|bis zu\b"),
    "el": ("τουλάχιστον|ελάχιστ", "το πολύ|μέγιστ"),
    "en": (
        r"at least|no (?:less|fewer) than|or more\b",
        r"at most|no more than|or (?:less|fewer)\b|up to\b(?! date)",
    ),
    "es": ("al menos|por lo menos|cuando menos", "como mucho|a lo sumo|no más de"),
    "et": ("vähemalt", "kõige rohkem"),
    "fa": ("حداقل|دست ?کم", "حداکثر"),
    "fi": ("vähintään|ainakin|vähimmäis", "enintään|korkeintaan|enimmäis"),
    "fr": ("au moins", r"au plus\b(?! t[ôa]| près| vite)|pas plus de"),
    "he": ("לפחות|ה?מינימ", "לכל היותר|ה?מקסימ|ה?מרבי"),
    "hi": ("कम[ -]से[ -]कम|न्यूनतम", "(?:ज़्यादा|अधिक)[ -]से[ -](?:ज़्यादा|अधिक)|अधिकतम"),
    "hr": ("najmanje|barem", "najviše"),
    "hu": ("legalább", "legfeljebb"),
    "id": ("setidaknya|paling sedikit|sedikitnya|sekurang", "paling banyak"),
    "it": ("almeno", "al più\\b|non più di"),
    "ja": (
        "少なくとも|最小(?!化)|最低|下限|以上",
        "多くとも|最大(?!化)|上限|以内|以下(?![のにをはがか:：、。])",
    ),
    "ko": ("적어도|최소(?!화)|(?<!더 )이상", "최대(?!화)|이하|이내"),
    "nl": ("ten ?minste|minstens", "hoogstens|ten hoogste|hooguit"),
    "no": (r"minst\b", r"høyst\b"),
    "pl": ("co najmniej|przynajmniej", "co najwyżej|nie więcej niż"),
    "pt": ("(?:pelo|ao) menos", "não mais (?:de|que)"),
    "ro": ("cel pu[țţ]in", "cel mult"),
    "ru": (r"не мен(?:ее|ьше)|хотя бы|по (?:крайней|меньшей) мере", "не бол(?:ее|ьше)"),
    "sk": ("aspoň|najmenej", "najviac|nanajvýš"),
    "sv": (r"minst\b|åtminstone", r"högst\b"),
    "th": ("อย่างน้อย|ขั้นต่ำ|ต่ำสุด", "ไม่เกิน|สูงสุด"),
    "tr": (r"en az\b|asgari", r"en (?:fazla|çok)\b|azami"),
    "uk": ("щонайменше|принаймні|не менше?", "щонайбільше|не більше?"),
    "vi": ("ít nhất|tối thiểu", "nhiều nhất|tối đa"),
    "zh": ("至少|最少|最小(?!化)|最低|下限|不少[于於]", "至多|最多|最大(?!化)|上限|不[得能]?超[过過]"),
}
# More than, or later than; and less than, or earlier than. A negation turns them round.
_COMPARATIVES = {
    "ca": ("més de|superior|més gran|posterior|després d", "menys de|inferior|més petit|anterior|abans d"),
    "cs": ("více|větší|delší|vyšší|později", "méně|menší|kratší|nižší|dříve"),
    "de": (
        r"mehr|größer|länger|höher|später|nach dem|über\b",
        r"weniger|kleiner|kürzer|niedriger|früher|vor dem|unter\b",
    ),
    "en": (
        r"(?:more|greater|larger|longer|higher|later) than|after|(?:over|above)\b",
        r"(?:less|fewer|smaller|shorter|lower|earlier) than|before|(?:under|below)\b",
    ),
    "es": ("más de|mayor|superior|posterior|después d", "menos de|menor|inferior|anterior|antes d"),
    "fr": ("plus de|plus grand|supérieur|postérieur|après", "moins de|plus petit|inférieur|antérieur|avant"),
    "it": (
        "più di|maggior|superior|successiv|posterior|dopo",
        "meno di|minor|inferior|precedent|anterior|prima d",
    ),
    "nl": ("meer|groter|langer|hoger|later", "minder|kleiner|korter|lager|eerder"),
    "pl": (r"więcej|większ|dłuższ|późniejsz|ponad\b", "mniej|krótsz|wcześniejsz"),
    "pt": ("mais de|maior|superior|posterior|depois d|após", "menos de|menor|inferior|anterior|antes d"),
    "ru": (r"больше|более|длиннее|позже|позднее|после\b", "меньше|менее|короче|раньше|ранее"),
    "sv": (r"mer\b|fler|större|längre|senare", "mindre|färre|kortare|tidigare"),
    "uk": ("більш|довш|пізніш|після", "менш|коротш|раніш"),
}
_OR_EQUAL = r"(?: \w{1,4}){1,2} (?:equal|[ié]gu?al|ugual|gleich|gelijk|lika|r[oó][vw]n|р[аі]вн)\w*"
_NEGATION = re.compile(
    r"\b(?:no[nt]?|cannot|ne\w{0,4}|n[ãi][oe]t?|nicht|kein\w*|geen|inte|pas|не|нельзя)\b|n't|\bn'",
    re.IGNORECASE,
)
# One that leads up to a comparison, as in "ne doit pas être supérieur".
_DENIAL = re.compile(
    r"\b(?:no[nt]?|cannot|ne|não|nicht|nie|niet|inte|не|\w+n't)(?: \w+){0,3} $", re.IGNORECASE
)
_UNSPACED = ("ja", "th", "zh")


class Bound(NamedTuple):
    is_upper: bool
    start: int
    end: int
    wording: Literal["limit", "comparison", "denial"] = "limit"  # At most, less than, not more than.


def bounds_in(text: str, language: Language) -> list[Bound]:
    """The limits that a text states, in order."""
    return [Bound(bool(match["upper"]), *match.span()) for match in _pattern(language).finditer(text)]


def comparisons_in(text: str, language: Language) -> list[Bound]:
    """The words such as "more than". They are limits only before a number.

    A negation just before one turns it round. Any other leaves it unclear.
    """
    if language not in _COMPARATIVES:
        return []
    matches = _comparing(language).finditer(text)
    found = [Bound(bool(match["upper"]), *match.span(), "comparison") for match in matches]
    if not found or not _NEGATION.search(text):
        return found
    first, *others = found
    denial = _DENIAL.search(text, 0, first.start)
    if others or not denial or _NEGATION.search(text, 0, denial.start()) or _NEGATION.search(text, first.end):
        return []
    return [first._replace(is_upper=not first.is_upper, wording="denial")]


@cache
def _comparing(language: Language) -> re.Pattern[str]:
    more, less = _COMPARATIVES[language]
    return re.compile(rf"(?<!\w)(?:{more}|(?P<upper>{less}))\w*(?:{_OR_EQUAL})?", re.IGNORECASE)


@cache
def _pattern(language: Language) -> re.Pattern[str]:
    lower, upper = map("|".join, zip(_LATIN, _OWN.get(language, _LATIN), strict=True))
    either = f"(?:{lower}|(?P<upper>{upper}))"
    return re.compile(either if language in _UNSPACED else rf"(?<!\w){either}\w*", re.IGNORECASE)
