"""gettext PO files. Each plural form is a pair of its own, and a fuzzy entry is read like any other."""

import gettext
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import polib

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import by_leaving_out, catalogue, declared, unit_row
from cnrc_sts.formats.lines import CR_ALONE, Line, open_binary, plain_name, scan_lines
from cnrc_sts.formats.rows import Layout, PairFile, Place, Row, Unit
from cnrc_sts.formats.writers import text_output
from cnrc_sts.languages.codes import ENGLISH, language_of
from cnrc_sts.languages.expectation import LanguagePair
from cnrc_sts.text.preparation import prepare

_NOT_A_LINE_END = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")  # polib would take these for one.
_NO_TRANSLATIONS = ("translator-credits", "Your names", "Your emails")  # GNOME's and KDE's credits.


def read(path: PathLike, layout: Layout) -> PairFile:
    with open_binary(path) as file:
        encoding = layout.encoding or polib.detect_encoding(file.read(2**16).decode("latin-1") + "\n")
    lines = list(scan_lines(path, encoding))
    entries = _parsed(path, lines)
    languages, counts = _languages(path, entries), _counts_by_form(entries)
    tag = entries.metadata.get("Language", "").replace("_", "-").replace("@latin", "-Latn")
    edges = [*(max(entry.linenum or 0, 1) - 1 for entry in entries), len(lines)]
    rows: list[Row] = []
    for number, entry in enumerate(entries):
        if entry.obsolete or entry.msgid in _NO_TRANSLATIONS:
            continue
        own = lines[edges[number] : edges[number + 1]]
        line = next((line for line in own if line.text.lstrip().startswith("msgid")), own[0]).number
        for key, source, target in _forms(entry, counts):
            unit = Unit(Place(str(path), line, key), number, languages, "fuzzy" if entry.fuzzy else "", tag)
            rows.append(unit_row(unit, source, target))

    def write(output: PathLike | None, unwanted: set[int]) -> None:
        lost = {index for number in unwanted for index in range(edges[number], edges[number + 1])}
        with text_output(output, encoding) as file:
            file.write("\ufeff" * any(line.had_bom for line in lines[:1]))
            file.writelines(line.raw for index, line in enumerate(lines) if index not in lost)

    return catalogue([path], str(path), rows, by_leaving_out(rows, write))


def _parsed(path: PathLike, lines: Sequence[Line]) -> polib.POFile:
    texts = [_NOT_A_LINE_END.sub(" ", line.checked_text(path)).strip() for line in lines]
    for number, text in enumerate(texts, 1):
        if "\r" in text:
            raise InputError(f"{path}: {CR_ALONE}")
        # polib would drop the last letter in place of the missing quote.
        if text.startswith(("msg", '"')) and not re.fullmatch(r'[^"]*"(?:[^\\]|\\.)*"', text):
            raise InputError(f"{path}, line {number}: a text is not between quotes")
    try:
        # Comments after the last entry would make polib lose it.
        last = max((at for at, text in enumerate(texts) if text and not text.startswith("#")), default=-1)
        return polib.pofile("\n".join(texts[: last + 1]) + "\n")
    except OSError as error:
        raise InputError(f"{path} is not a valid PO file: {error}") from error


def _languages(path: PathLike, entries: polib.POFile) -> LanguagePair | None:
    """The header's, or else those of a path such as es.po or es/LC_MESSAGES/app.po."""
    folder = Path(path).resolve().parent
    named = folder.parent.name if folder.name == "LC_MESSAGES" else Path(plain_name(path)).stem
    target = entries.metadata.get("Language", "").partition("@")[0] or named
    source = entries.metadata.get("X-Source-Language") or ENGLISH
    return None if language_of(target) == language_of(source) == ENGLISH else declared(source, target)


def _counts_by_form(entries: polib.POFile) -> dict[int, list[int]]:
    """The numbers up to 120 that each plural form is used for."""
    rule = re.search(r"plural\s*=([^;]+)", entries.metadata.get("Plural-Forms", ""))
    counts = defaultdict(list)
    try:
        form_of = gettext.c2py(rule[1].strip() if rule else "n != 1")
        for count in range(121):
            counts[form_of(count)].append(count)
    except (ValueError, ZeroDivisionError):  # As with a template's plural=EXPRESSION.
        return {0: [1], 1: [0, *range(2, 121)]}
    return counts


def _forms(entry: polib.POEntry, counts: dict[int, list[int]]) -> Iterator[tuple[str, str, str]]:
    key = f"{entry.msgctxt}|{entry.msgid}" if entry.msgctxt else entry.msgid
    if not entry.msgid_plural:
        yield key, entry.msgid, entry.msgstr
    for form, target in sorted(entry.msgstr_plural.items()):
        yield f"{key}[{form}]", _plural_source(entry, target, counts.get(form, [])), target


def _plural_source(entry: polib.POEntry, target: str, counts: list[int]) -> str:
    """The English form that a translated one answers to.

    A form for one number may spell it out, as gettext allows. That number then takes the placeholder's place.
    """
    is_singular = 1 in counts and 2 not in counts
    sources = [entry.msgid, entry.msgid_plural][:: 1 if is_singular else -1]
    has = {mark.key for mark in prepare(target).marks}
    for source in sources[: 1 + is_singular]:
        if {mark.key for mark in prepare(source).marks} == has:
            return source
    text, marks = prepare(sources[0]).original, prepare(sources[0]).marks
    lacking = [mark for mark in marks if mark.key not in has]
    if 0 < len(counts) <= 2 and len(lacking) == 1 and re.search(r"[diu]$|\b(n|num|count)", lacking[0].key):
        return f"{text[: lacking[0].start]}{counts[-1]}{text[lacking[0].end :]}"
    return sources[0]
