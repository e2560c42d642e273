"""Languages by their ISO 639-1 codes, and by their names."""

import re
from functools import cache

from cnrc_sts.base.errors import InputError
from cnrc_sts.text.cleaning import unaccent

Language = str

ENGLISH = "en"  # Lexicons and translators all lead into it.
SPANISH = "es"  # The other language of the shipped resources.
COMMON = (ENGLISH, SPANISH, "de", "fr", "it", "ja", "pt", "ru", "zh")

_SELF_NAMED = ("ca", "gl", "nl", "pl", "ro", "sv", "tr")
_TAG = re.compile(r"([a-z]{2})(?:[-_][a-z0-9]{2,8})*")
_REPLACED = {"iw": "he", "in": "id", "ji": "yi", "mo": "ro", "nb": "no"}


@cache
def _english_names() -> dict[str, str]:
    from babel import Locale

    return {code: name for code, name in Locale(ENGLISH).languages.items() if len(code) == 2}


def language_of(tag: str) -> Language | None:
    """The language of a tag such as `pt`, `pt-BR` or `zh_Hans`; None if it is no such tag."""
    match = _TAG.fullmatch(tag.strip().lower())
    code = match and _REPLACED.get(match[1], match[1])
    return code if code in (SPANISH, ENGLISH) or code in _english_names() else None


def checked_language(tag: str) -> Language:
    if language := language_of(tag):
        return language
    raise InputError(f"a language must be an ISO 639-1 code, such as fr or pt-BR, not {tag!r}")


def name_of(language: Language) -> str:
    return _english_names().get(language, language)


def language_named(name: str) -> Language | None:
    """The language that has this name in one of the commonest, or in itself."""
    return _by_name().get(unaccent(name.strip().lower()))


@cache
def _by_name() -> dict[str, Language]:
    from babel import Locale

    own = [(code, Locale(code).languages[code]) for code in _SELF_NAMED]
    common = [(code, Locale(each).languages[code]) for each in COMMON for code in (*COMMON, *_SELF_NAMED)]
    names = [*common, *_english_names().items(), *Locale(SPANISH).languages.items(), *own]
    return {unaccent(name.lower()): code for code, name in names if len(code) == 2}
