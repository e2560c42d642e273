"""`glossary`: terms that a project translates in a set way, or not at all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.checking.units import CheckedUnit
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.formats import records as cutting
from cnrc_sts.formats.columns import column_languages
from cnrc_sts.formats.lines import format_ending, scan_lines
from cnrc_sts.formats.rows import peek
from cnrc_sts.formats.workbooks import main_records
from cnrc_sts.languages.codes import Language, language_of, name_of
from cnrc_sts.languages.scripts import stated_script
from cnrc_sts.languages.tokens import Token, is_word, tokenize
from cnrc_sts.text.cleaning import clean
from cnrc_sts.text.preparation import Prepared, prepare

_ANY = "*"  # In place of a translation: the glossary has no say.
_SHORTEST_IN_A_COMPOUND = 4  # Letters of a stem that is also looked for inside a longer word.
_ENDING = 2  # Letters. With more, a word of the original is another: accounts, but not accounting.
_UNSPACED = "\u0e00"  # From here on, words may have no space between them, or particles attached.


class Term(NamedTuple):
    """A term, the stems of its words, and its translations. With none, it stays as it is."""

    text: str
    stems: tuple[str, ...]
    translations: list[str]


class Column(NamedTuple):
    """A column that is named for a language."""

    language: Language
    tag: str
    cells: list[str]


class Glossary:
    """A table with a column for each language, in CSV, TSV or xlsx."""

    def __init__(self, path: PathLike) -> None:
        self._path = path
        header, *rows = _rows(path) or [[]]
        self._columns = [
            Column(language, _tag(header[at], language), [row[at] if at < len(row) else "" for row in rows])
            for at, language in _languages(header).items()
        ]
        if not self._columns:
            raise InputError(f"{path} is no glossary: its first row must name languages, such as en and de")

    def findings(self, units: Sequence[CheckedUnit]) -> Iterator[tuple[CheckedUnit, Finding]]:
        """A finding for each unit that has a term and lacks its translation."""
        alike = defaultdict(list)
        for unit in units:
            if unit.row.texts[1].strip():
                alike[unit.languages, unit.tag].append(unit)
        for (languages, tag), own in alike.items():
            terms = self._terms(languages, tag)
            for unit in own if terms else ():
                if finding := _finding(unit, terms):
                    yield unit, finding

    def _terms(self, languages: tuple[Language, Language], tag: str) -> dict[str, list[Term]]:
        """The terms by their first stem, the longest first."""
        source, target = self._column(languages[0], languages[0]), self._column(languages[1], tag)
        if source is None:
            warn(f"{self._path} has no column for {name_of(languages[0])}, so texts in it are not looked up")
            return {}
        translations: dict[str, list[str]] = defaultdict(list)
        for row, cell in enumerate(source.cells):
            is_kept_in_all = not any(each.cells[row] for each in self._columns if each is not source)
            if target or is_kept_in_all:
                for text in _alternatives(cell):
                    translations[text] += _alternatives(target.cells[row]) if target else []
        terms = defaultdict(list)
        for text in sorted(translations, key=len, reverse=True):
            if stems := tuple(_stem(word.text, languages[0]) for word in _words(text)):
                terms[stems[0]].append(Term(text, stems, translations[text]))
        return terms

    def _column(self, language: Language, tag: str) -> Column | None:
        """That of the very tag, or else one of the language that is not for another region or script."""
        own = [each for each in self._columns if each.language == language]
        exact = [each for each in own if each.tag.lower() == tag.lower()]
        script = stated_script(tag)
        in_script = [each for each in own if script and stated_script(each.tag) == script]
        general = [each for each in own if "-" not in each.tag and script in (None, _usual_script(language))]
        return next(iter([*exact, *in_script, *general, *(() if "-" in tag else own)]), None)


def _rows(path: PathLike) -> list[list[str]]:
    if format_ending(path) in (".xlsx", ".xlsm"):
        records = main_records(path)
    else:
        sample, lines = peek(scan_lines(path))
        delimiter = "\t" if format_ending(path) == ".tsv" else cutting.find_delimiter(sample)
        records = cutting.tsv_records(lines) if delimiter == "\t" else cutting.csv_records(lines, delimiter)
    rows = []
    for record in records:
        if record.problem:
            raise InputError(f"{path}, line {record.line}: {record.problem}")
        if record.filled:
            rows.append(list(map(clean, record.cells)))
    return rows


def _languages(header: Sequence[str]) -> dict[int, Language]:
    """Here id is Indonesian and no is Norwegian, but for a first column, which numbers the rows."""
    coded = {at: language for at, cell in enumerate(header) if at and (language := language_of(cell))}
    return dict(sorted((coded | column_languages(header)).items()))


def _tag(heading: str, language: Language) -> str:
    return heading.replace("_", "-") if language_of(heading) else language


def _usual_script(language: Language) -> str:
    from babel.core import get_global

    return str(get_global("likely_subtags").get(language, "_").split("_")[1])


def _alternatives(cell: str) -> list[str]:
    return [each.strip() for each in cell.split("|") if each.strip()]


def _finding(unit: CheckedUnit, terms: dict[str, list[Term]]) -> Finding | None:
    original, translation = map(prepare, unit.row.texts)
    spans, notes = [], []
    for term, words in _terms_in(original, unit.languages[0], terms):
        if not _is_followed(term, translation, unit.languages[1]):
            spans.append(original.origin(words[0].start, words[-1].end))
            wanted = " or ".join(f"“{each}”" for each in term.translations)
            notes.append(f"“{term.text}” should be {wanted or 'left as it is'}")
    return Finding("glossary", spans, (), "warning", "; ".join(dict.fromkeys(notes))) if spans else None


def _terms_in(
    text: Prepared, language: Language, terms: dict[str, list[Term]]
) -> Iterator[tuple[Term, list[Token]]]:
    """Each term that the prose has, and its words. Of two that overlap, the first and longest counts."""
    words = [] if text.is_markup_alone else _words(text.text)
    stems, at = tuple(_stem(word.text, language) for word in words), 0
    while at < len(words):
        for term in terms.get(stems[at], ()):
            end = at + len(term.stems)
            if stems[at:end] == term.stems and _is_spelt(term, text, words[at:end]):
                yield term, words[at:end]
                at = end - 1
                break
        at += 1


def _is_spelt(term: Term, text: Prepared, words: Sequence[Token]) -> bool:
    """Whether words with the term's stems are the term itself, with no more than a short ending.

    One that stays as it is must also have its capitals and signs: Signal and .NET, but not a signal or a net.
    """
    own = _words(term.text)
    if term.translations:
        return all(
            0 <= len(word.text) - len(each.text) <= _ENDING for word, each in zip(words, own, strict=True)
        )
    start, prose = words[0].start - own[0].start, text.text.lower() if term.text.islower() else text.text
    return start >= 0 and prose.startswith(term.text, start)


def _is_followed(term: Term, translation: Prepared, language: Language) -> bool:
    if not term.translations:
        return term.text in (translation.text.lower() if term.text.islower() else translation.text)
    return any(each == _ANY or _holds(translation.text, each, language) for each in term.translations)


def _holds(text: str, term: str, language: Language) -> bool:
    """Whether each word of the term is there, in any form or order, or inside a compound."""
    folded, words = text.casefold(), [word.text for word in _words(text)]

    def is_there(word: str) -> bool:
        stem = _stem(word, language)
        may_be_joined = len(stem) >= _SHORTEST_IN_A_COMPOUND or max(stem) >= _UNSPACED
        if (may_be_joined and stem in folded) or any(_stem(each, language) == stem for each in words):
            return True
        # A stemmer misses changes within a word.
        return _lemma(word, language) in (_lemma(each, language) for each in words)

    return all(is_there(word.text) for word in _words(term))


def _words(text: str) -> list[Token]:
    return [token for token in tokenize(text) if is_word(token.text)]


@lru_cache(maxsize=100_000)
def _stem(word: str, language: Language) -> str:
    stemmer = _stemmer(language)
    return str((stemmer and stemmer.stemWord(word.casefold())) or word.casefold())


@cache
def _stemmer(language: Language) -> Any:
    import Stemmer

    try:
        return Stemmer.Stemmer(language)
    except KeyError:  # Snowball lacks the language.
        return None


@lru_cache(maxsize=100_000)
def _lemma(word: str, language: Language) -> str:
    import simplemma

    try:
        return simplemma.lemmatize(word, language).casefold()
    except ValueError:  # It lacks the language.
        return word.casefold()
