"""CLDR's data for a language, as Babel holds it."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from cnrc_sts.languages.codes import Language

if TYPE_CHECKING:
    from babel import Locale


@cache
def locale_of(language: Language) -> "Locale | None":
    """The locale of a language's usual script, if CLDR has one."""
    from babel import Locale, localedata

    return Locale.parse(language) if localedata.exists(language) else None


@cache
def locales_of(language: Language) -> tuple["Locale", ...]:
    """A locale for each script that a language is written in."""
    from babel import Locale

    usual = locale_of(language)
    return (usual, *(Locale(language, script=each) for each in scripts_of(language))) if usual else ()


@cache
def scripts_of(language: Language) -> tuple[str, ...]:
    """The scripts in which CLDR has locales of a language, if it has a choice."""
    from babel.localedata import locale_identifiers

    locales = (each.split("_") for each in locale_identifiers() if each.startswith(f"{language}_"))
    scripts = {parts[1] for parts in locales if len(parts[1]) == 4}
    return tuple(sorted(scripts & {"Hans", "Hant"} or scripts))  # No translation is in pinyin.


def texts_in(tree: Any) -> Iterator[str]:
    """All the strings of a part of a locale's data."""
    if isinstance(tree, str):
        yield tree
    elif isinstance(tree, Mapping):
        for branch in tree.values():
            yield from texts_in(branch)
