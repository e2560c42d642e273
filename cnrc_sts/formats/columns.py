"""Which columns of a table hold the two texts and the score."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.wording import counted
from cnrc_sts.formats.scores import parse_number
from cnrc_sts.languages.codes import ENGLISH, Language, language_named, language_of
from cnrc_sts.text.cleaning import clean, unaccent

Cells = Sequence[str]

_TEXT = "(?:text|texto|sentence|sent|frase|oracion|segment|segmento)"
_BEFORE = f"(?:{_TEXT}(?:en|in)?|source|target|translation|traduccion|original)*"
_AFTER = f"(?:{_TEXT}|source|target|translation|original)*"

_SOURCE = (
    f"{_TEXT}?(?:source|src|original|origen|fuente){_TEXT}?|{_TEXT}"
    "|textesource|(?:ausgangs|quell)text|quelle|原文"
)
_TARGET = (
    f"{_TEXT}?(?:target|tgt|trg|translation|traduccion|destino|meta|mt|hypothesis|hyp){_TEXT}?"
    "|(?:texte)?cible|traduction|ziel(?:text)?|ubersetzung|[译訳譯]文"
)
_ORDINALS = "first", "second"  # In what `align` writes, they number the sentences.
# The most telling names come first, so that `source` beside `spanish` and `english` is a note.
_TEXT_NAMES = [
    (
        f"{_BEFORE}(?:es|spa|esp|spanish|espanol|castellano|eses|esmx){_AFTER}",
        f"{_BEFORE}(?:en|eng|english|ingles|enus|engb){_AFTER}",
    ),
    (f"(?:{_TEXT}|s)[1a]|premise", f"(?:{_TEXT}|s)[2b]|hypothesis"),
    (_SOURCE, _TARGET),
    (_SOURCE, f"{_TEXT}?(?:reference|ref){_TEXT}?"),
    _ORDINALS,
]
_LANGUAGE_COLUMN = re.compile(
    rf"(?:(?:{_TEXT}|source|target)[ _.-])?((?:[^\W\d]|-){{2,20}}?)(?:[ _.-]{_TEXT}| \([\w -]{{2,20}}\))?"
)
# More often a row's number and the like.
_ALSO_WORDS = ("id", "no", "mt", "nr", "st", "tt", "to", "ts", "ln")
_SCORE_NAME = (
    "(?:gold|similarity|sts|human|relatedness|input)?(?:score|label|rating)"
    "|gold|gs|sim|similarity|similitud|puntuacion|puntaje|nota"
)


_KEY_NAME = f"(?:{_TEXT}|string|message|pair|row|unit)?(?:id|key)|clave"
_COLUMNS = argument("columns")


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", unaccent(clean(name).lower()))


def _named(pattern: str, header: Cells) -> list[int]:
    # What ends like a sentence is one.
    names = ["" if name.rstrip().endswith((".", "?", "!")) else _key(name) for name in header]
    return [index for index, name in enumerate(names) if re.fullmatch(pattern, name)]


def known_text_columns(cells: Cells) -> list[int]:
    """The columns that a row names as texts: none if it is no header, over two if it is ambiguous."""
    for patterns in _TEXT_NAMES:
        if patterns == _ORDINALS and len(named := column_languages(cells)) > 1:
            return list(named)
        first, second = (_named(pattern, cells) for pattern in patterns)
        if first and second:
            return first + second
    return []


def is_header_without_texts(cells: Cells, below: Cells) -> bool:
    """The 0, 1, ... that pandas writes, or known names of which only one is that of a text."""
    numbered = list(cells[1:] if cells[0:1] == [""] else cells)
    if len(numbered) > 1 and numbered == [str(number) for number in range(len(numbered))]:
        return not all(map(is_number, below))
    texts = {column for names in _TEXT_NAMES for pattern in names for column in _named(pattern, cells)}
    others = set(_named(f"{_SCORE_NAME}|{_KEY_NAME}", cells))
    return len(texts) == 1 and len(others) == len(cells) - 1 > 0 and any(map(is_number, below))


@lru_cache(maxsize=8)
def key_column(header: tuple[str, ...], texts: tuple[int, ...]) -> int | None:
    return next((column for column in _named(_KEY_NAME, header) if column not in texts), None)


def column_languages(cells: Cells) -> dict[int, Language]:
    """The columns that are named for a language: fr, pt_BR, French, Englisch, text_de."""
    found = {}
    for column, cell in enumerate(cells):
        name = _LANGUAGE_COLUMN.fullmatch(unaccent(clean(cell).lower()))
        if name and (language := language_of(name[1]) or language_named(name[1])):
            found[column] = language
    surer = {column: each for column, each in found.items() if _key(cells[column]) not in _ALSO_WORDS}
    return found if len(cells) == 2 and ENGLISH in found.values() else surer


def is_number(cell: str) -> bool:
    try:
        parse_number(cell)
    except ValueError:
        return False
    return True


def _filled(sample: Sequence[Cells], column: int) -> list[str]:
    return [row[column] for row in sample if column < len(row) and row[column].strip()]


def numeric_columns(sample: Sequence[Cells]) -> list[int]:
    columns = (_filled(sample, column) for column in range(max(map(len, sample), default=0)))
    return [index for index, cells in enumerate(columns) if cells and all(map(is_number, cells))]


def wordy_columns(sample: Sequence[Cells]) -> list[int]:
    numeric = numeric_columns(sample)
    return [c for c in range(max(map(len, sample), default=0)) if c not in numeric and _filled(sample, c)]


def likelier_text_columns(sample: Sequence[Cells]) -> list[int]:
    """Two columns that look more like texts than the first two do, which hold numbers, IDs or addresses."""
    wordy = wordy_columns(sample)
    coded = [
        c for c in wordy if all(re.fullmatch(r"[^\s\d/_]*+[\d/_]\S*", cell) for cell in _filled(sample, c))
    ]
    spaced = [c for c in wordy if c not in coded and any(" " in cell.strip() for cell in _filled(sample, c))]
    if len(spaced) > 1 and {0, 1} & set(coded) and len(sample) > 1:
        return spaced[:2]
    if (
        len(spaced) > 1 and spaced[0] == 1 and len(sample) >= 5
    ):  # Single words, such as categories, come first.
        return spaced[:2]
    return wordy[:2] if len(wordy) > 1 and wordy[:2] != [0, 1] else []


def holds_names(cells: Cells, wanted: Sequence[str]) -> bool:
    names = [name for name in wanted if not name.isdecimal()]
    return bool(names) and {_key(name) for name in names} <= {_key(cell) for cell in cells}


def find_column(wanted: str, header: Cells | None, width: int, where: str, option: str = _COLUMNS) -> int:
    """A column by its name, or by its number from 1."""
    if wanted.isdecimal():
        if not 1 <= int(wanted) <= width:
            raise InputError(f"{where}: {option} asks for column {wanted}, but they run from 1 to {width}")
        return int(wanted) - 1
    matches = [index for index, name in enumerate(header or []) if _key(name) == _key(wanted)]
    if len(matches) != 1:
        cause = "more than one column" if matches else "no column"
        raise InputError(f"{where}: {option}: {cause} is named {wanted!r}; {describe(header, width)}")
    return matches[0]


def find_text_columns(header: Cells | None, sample: Sequence[Cells], where: str) -> list[int]:
    width = max(map(len, [header or [], *sample]))
    found = known_text_columns(header or [])
    # Where a header names one text alone, the other may be missing rather than oddly named.
    names_one = any(_named(pattern, header or []) for patterns in _TEXT_NAMES for pattern in patterns)
    if not found and (width == 2 or not names_one):
        found = [0, 1] if width == 2 else wordy_columns(sample)
        found = [column for column in found if column not in _named(f"{_SCORE_NAME}|id", header or [])]
    if len(found) != 2:
        raise InputError(
            f"{where}: cannot tell which two columns hold the texts; {describe(header, width)}. "
            f"Choose them with {argument('columns', 'A,B')}"
        )
    return found


def predicted_column(header: Cells | None) -> int | None:
    """The column that `predict --format table` wrote, which is never gold."""
    return next(
        (index for index, names in enumerate(pairwise(header or [])) if names == ("score", "flags")), None
    )


def find_score_column(header: Cells | None, sample: Sequence[Cells], texts: Sequence[int], where: str) -> int:
    found = _named(_SCORE_NAME, header) if header else numeric_columns(sample)
    found = [column for column in found if column not in (*texts, predicted_column(header))]
    if len(found) != 1:
        cause = "more than one column could be the score" if found else "there is no column of gold scores"
        remedy = f"Choose it with {argument('columns', 'A,B,SCORE')}, or give {argument('gold', 'FILE')}"
        raise InputError(f"{where}: {cause}. {remedy}")
    return found[0]


def describe(header: Cells | None, width: int) -> str:
    if header:
        return "the columns are " + ", ".join(repr(name[:30]) for name in header[:12])
    return f"there is no header and {counted(width, 'column')}, numbered from 1"
