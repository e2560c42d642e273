"""The `--languages` option: which languages a run expects, and on which side."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.languages.codes import ENGLISH, SPANISH, Language, language_of, name_of
from cnrc_sts.languages.scripts import stated_scripts

AUTO = "auto"
USUAL = (SPANISH, ENGLISH)

_ENOUGH_TO_WARN = 2000  # Rows. A long run need not end before its user hears.

LanguagePair = tuple[Language, Language]


class Expectation(NamedTuple):
    languages: LanguagePair
    is_ordered: bool = False
    is_stated: bool = False  # If not, a text may be in either language, or be identified as a third.
    scripts: tuple[tuple[Language, str], ...] = ()  # Those that tags such as zh-TW and sr-Latn state.

    @classmethod
    def of(cls, option: str, usual: LanguagePair = USUAL) -> "Expectation":
        """From `fr,en`, `fr+en` or `auto`, which expects the `usual` two."""
        if option.strip().lower() == AUTO:
            return cls(english_last(usual))
        tags = re.split("[,+]", option)
        first, second = map(language_of, tags) if len(tags) == 2 else (None, None)
        if first is None or second is None:
            raise InputError(
                "languages must be two ISO 639-1 codes, in order (fr,en) or in either order (fr+en), "
                f"or auto; not {option!r}"
            )
        if "," in option or first == second:
            return cls((first, second), is_ordered=True, is_stated=True, scripts=stated_scripts(tags))
        return cls(english_last((first, second)), is_stated=True, scripts=stated_scripts(tags))

    @property
    def option(self) -> str:
        return ("," if self.is_ordered else "+").join(self.languages) if self.is_stated else AUTO


def option_for(option: str, declared: LanguagePair | None) -> str:
    """`auto` takes the languages that a file declares. Spanish or English alone is expected in any case."""
    if declared and option.strip().lower() == AUTO and not set(declared) < set(USUAL):
        return "+".join(declared)
    return option


def english_last(languages: LanguagePair) -> LanguagePair:
    first, second = sorted(languages, key=lambda language: (language == ENGLISH, language))
    return first, second


def described(languages: Iterable[Language]) -> str:
    return " and ".join(map(name_of, dict.fromkeys(languages)))


class DetectedLanguages:
    """Counts the rows that were in other languages than expected, and warns once if most were."""

    def __init__(self) -> None:
        self._rows = 0
        self._found: Counter[LanguagePair] = Counter()
        self._has_warned = False

    def add(self, found: LanguagePair | None) -> None:
        self._rows += 1
        if found:
            self._found[english_last(found)] += 1
        if self._rows == _ENOUGH_TO_WARN:
            self.warn_if_most()

    def warn_if_most(self) -> None:
        for (first, second), count in self._found.most_common(1):
            if 2 * count > self._rows and not self._has_warned:
                self._has_warned = True
                which = "the pair seems" if self._rows == 1 else f"{count:,} of {self._rows:,} pairs seem"
                option = f"{first},{first}" if first == second else f"{first}+{second}"
                warn(
                    f"{which} to be in {described((first, second))}: if so, "
                    f"say {argument('languages', option)}"
                )
