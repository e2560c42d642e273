"""The script of a text, in a language that has several: Simplified or Traditional, Cyrillic or Latin."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from cnrc_sts.languages.codes import Language, language_of
from cnrc_sts.languages.locales import scripts_of
from cnrc_sts.text.preparation import Prepared, Span

# Simplified and Traditional characters are one script to Unicode. Their national character sets part them.
_CHARACTER_SETS = {"Hans": "gb2312", "Hant": "cp950"}
_FEWEST_LETTERS = 4  # Of a word in Latin letters. Shorter ones are often units and abbreviations.

Spellings = dict[str, list[Span]]  # For each script, what a text has in that script alone.


@cache
def stated_script(tag: str) -> str | None:
    """The script that a tag names, or that CLDR gives for its Chinese region. Serbia, for one, writes two."""
    from babel.core import get_global

    language, *parts = tag.replace("_", "-").split("-")
    if script := next((part.title() for part in parts if len(part) == 4 and part.isalpha()), None):
        return script
    if not parts or not _CHARACTER_SETS.keys() & scripts_of(language):
        return None
    likely = get_global("likely_subtags")
    return str(likely.get(f"{language}_{parts[0].upper()}", likely[language]).split("_")[1])


@cache
def usual_script(language: Language) -> str:
    """The script that CLDR finds likeliest for a language, such as Latn or Jpan."""
    from babel.core import get_global

    return str(get_global("likely_subtags").get(language, "und_Zzzz").split("_")[1])


def stated_scripts(tags: Iterable[str]) -> tuple[tuple[Language, str], ...]:
    """Each language whose tag states a script, with that script."""
    found = ((language_of(tag), stated_script(tag.strip().lower())) for tag in tags if tag.strip()[2:])
    return tuple((language, script) for language, script in found if language and script)


def spellings_of(text: Prepared, language: Language, partner: Prepared) -> Spellings:
    """What is copied from the partner, such as a name, says nothing of the script."""
    copied = partner.text.casefold()
    return {
        script: [
            text.origin(start, end)
            for start, end in _stretches(text, script)
            if text.text[start:end].casefold() not in copied
        ]
        for script in scripts_of(language)
    }


def main_script(spellings: Spellings) -> str | None:
    """Texts in other scripts take in Latin words, so Latin counts only where it stands alone."""
    sizes = {script: sum(end - start for start, end in spans) for script, spans in spellings.items() if spans}
    if len(sizes) > 1:
        sizes.pop("Latn", None)
    return max(sizes, key=sizes.__getitem__, default=None)


def wrong_script(spellings: Spellings, wanted: str | None) -> tuple[list[Span], str] | None:
    """If a text is mostly in another script than is wanted: what is in that script, and a note."""
    found = main_script(spellings)
    if wanted not in spellings or not found or found == wanted:
        return None
    return spellings[found], f"it is written in {_name(found)} and not {_name(wanted)} characters"


def _name(script: str) -> str:
    from babel import Locale

    return str(Locale("en").scripts.get(script, script))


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
