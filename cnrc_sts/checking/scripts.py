"""The wrong script, in a language that has several: Simplified Chinese in zh-TW, or Cyrillic in sr-Latn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from cnrc_sts.checking.units import CheckedUnit
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.codes import Language
from cnrc_sts.text.preparation import Prepared, Span, prepare

# Simplified and Traditional characters are one script to Unicode. Their national character sets part them.
_CHARACTER_SETS = {"Hans": "gb2312", "Hant": "cp950"}
_CLEAR_MAJORITY = 0.8  # Of a file's units, to stand for a script that its tag does not state.
_FEWEST_LETTERS = 4  # Of a word in Latin letters. Shorter ones are often units and abbreviations.

Spellings = dict[str, list[Span]]  # For each script, what a text has in that script alone.


def wrong_scripts(units: Sequence[CheckedUnit]) -> Iterator[tuple[CheckedUnit, Finding]]:
    """The translations that are not in the script of their tag, or else in that of most of their file."""
    catalogues = defaultdict(list)
    for unit in units:
        if unit.row.unit and len(_scripts_of(unit.languages[1])) > 1 and "language" not in unit.result.flags:
            catalogues[unit.place.file, unit.tag].append(unit)
    for (_, tag), own in catalogues.items():
        spelt = [_spellings(unit) for unit in own]
        wanted = stated_script(tag) or _commonest(spelt)
        for unit, spellings in zip(own, spelt, strict=True):
            found = _main_script(spellings)
            if wanted in spellings and found and found != wanted:
                note = f"it is written in {_name(found)} and not {_name(wanted)} characters"
                yield unit, Finding("language", (), spellings[found], "warning", note)


@cache
def stated_script(tag: str) -> str | None:
    """The script that a tag names, or that CLDR gives for its Chinese region. Serbia, for one, writes two."""
    from babel.core import get_global

    language, *parts = tag.replace("_", "-").split("-")
    if script := next((part.title() for part in parts if len(part) == 4 and part.isalpha()), None):
        return script
    if not parts or not _CHARACTER_SETS.keys() & _scripts_of(language):
        return None
    likely = get_global("likely_subtags")
    return str(likely.get(f"{language}_{parts[0].upper()}", likely[language]).split("_")[1])


@cache
def _scripts_of(language: Language) -> tuple[str, ...]:
    """The scripts in which CLDR has locales of a language, if it has a choice."""
    from babel.localedata import locale_identifiers

    locales = (each.split("_") for each in locale_identifiers() if each.startswith(f"{language}_"))
    scripts = {parts[1] for parts in locales if len(parts[1]) == 4}
    return tuple(sorted(scripts & _CHARACTER_SETS.keys() or scripts))  # No catalogue is in pinyin.


def _name(script: str) -> str:
    from babel import Locale

    return str(Locale("en").scripts.get(script, script))


def _spellings(unit: CheckedUnit) -> Spellings:
    """What is copied from the original, such as a name, says nothing of the script."""
    original, translation = map(prepare, unit.row.texts)
    copied = original.text.casefold()
    return {
        script: [
            translation.origin(start, end)
            for start, end in _stretches(translation, script)
            if translation.text[start:end].casefold() not in copied
        ]
        for script in _scripts_of(unit.languages[1])
    }


def _stretches(text: Prepared, script: str) -> Iterator[Span]:
    if text.is_markup_alone:
        return
    if script in _CHARACTER_SETS:
        yield from ((at, at + 1) for at, each in enumerate(text.text) if _only_script(each) == script)
        return
    for word in _word_pattern(script).finditer(text.text):
        if script != "Latn" or (len(word[0]) >= _FEWEST_LETTERS and word[0][1:].islower()):
            yield word.span()


@cache
def _word_pattern(script: str) -> Any:
    import regex

    return regex.compile(rf"\p{{sc={script}}}[\p{{sc={script}}}\p{{M}}]*")


@cache
def _only_script(character: str) -> str | None:
    """Hans or Hant, for a Chinese character that only one of them has."""
    if not "\u4e00" <= character <= "\u9fff":
        return None
    holders = [script for script, codec in _CHARACTER_SETS.items() if character.encode(codec, "ignore")]
    return holders[0] if len(holders) == 1 else None


def _main_script(spellings: Spellings) -> str | None:
    """Texts in other scripts take in Latin words, so Latin counts only where it stands alone."""
    sizes = {script: sum(end - start for start, end in spans) for script, spans in spellings.items() if spans}
    if len(sizes) > 1:
        sizes.pop("Latn", None)
    return max(sizes, key=sizes.__getitem__, default=None)


def _commonest(spelt: Sequence[Spellings]) -> str | None:
    counts = Counter(filter(None, map(_main_script, spelt)))
    return next(
        (script for script, count in counts.items() if count >= _CLEAR_MAJORITY * counts.total()), None
    )
