"""Which side of a pair is Spanish."""

import copy
import re
from functools import cache
from typing import Any

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.text import Language

LANGUAGE_CHOICES = ("auto", "es,en", "en,es", "es,es", "en,en")

# Log odds. About 1 short sentence in 100 falls short of it, and under 1 in 1,000 passes it the wrong way.
_CLEAR = 5.0
_OPENING = 48  # Characters.
_CAPITALISED = re.compile(r"\b[A-ZÁÉÍÓÚÑ]\w+")


@cache
def identifier() -> Any:
    """py3langid, with all its languages."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


@cache
def _two_way_identifier() -> Any:
    restricted = copy.copy(identifier())
    restricted.set_languages(["es", "en"])
    return restricted


def spanish_odds(text: str) -> float:
    """Log odds that a text is Spanish rather than English."""
    scores = dict(_two_way_identifier().rank(f" {text[:1000]} "))
    return float(scores["es"] - scores["en"])


def is_clearly(text: str, language: Language) -> bool:
    odds = spanish_odds(text)
    return odds > _CLEAR if language == "es" else odds < -_CLEAR


def check_languages(languages: str) -> str:
    languages = languages.replace(" ", "").lower()
    if languages not in LANGUAGE_CHOICES:
        raise InputError(f"languages must be one of {' '.join(LANGUAGE_CHOICES)}, not {languages!r}")
    return languages


def identify_pair(first: str, second: str, languages: str = "auto") -> tuple[Language, Language]:
    """The more Spanish side is Spanish and the other English, unless both are clearly the same."""
    if languages != "auto":
        return "es" if languages.startswith("es") else "en", "es" if languages.endswith("es") else "en"
    # Most pairs are beyond doubt from their first words.
    odds = spanish_odds(first[:_OPENING]), spanish_odds(second[:_OPENING])
    if min(odds) < -3 * _CLEAR and max(odds) > 3 * _CLEAR:
        return ("es", "en") if odds[0] > 0 else ("en", "es")
    if max(len(first), len(second)) > _OPENING:
        odds = spanish_odds(first), spanish_odds(second)
    unnamed = odds
    if first == second:
        return ("es", "es") if odds[0] > 0 else ("en", "en")
    is_plain = min(odds) < -_CLEAR and max(odds) > _CLEAR
    # Names that both sides hold can drown the other words.
    if not is_plain and (names := set(_CAPITALISED.findall(first)) & set(_CAPITALISED.findall(second))):
        unnamed = spanish_odds(_without(names, first)), spanish_odds(_without(names, second))
    if min(odds) > _CLEAR and min(unnamed) > -_CLEAR / 2:
        return "es", "es"
    if max(odds) < -_CLEAR and max(unnamed) < _CLEAR / 2:
        return "en", "en"
    return ("es", "en") if (unnamed[0], odds[0], first) > (unnamed[1], odds[1], second) else ("en", "es")


def _without(names: set[str], text: str) -> str:
    return _CAPITALISED.sub(lambda word: "" if word[0] in names else word[0], text)
