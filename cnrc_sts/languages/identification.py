"""Which side of a pair is in which of two languages."""

import copy
import re
from functools import cache
from typing import Any

from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.expectation import LanguagePair
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.languages.tokens import lower_tokens
from cnrc_sts.languages.word_weights import counted_languages, rarity

# Log odds. About 1 short sentence in 100 falls short of it, and under 1 in 1,000 passes it the wrong way.
_CLEAR = 5.0
_OPENING = 48  # Characters.
_SMALL_WORDS = 3
_FEW_WORDS = 3
_PER_BIT = 0.7  # Log odds, for a word that is twice as common in one language as in the other.
_CAPITALISED = re.compile(r"\b[A-ZÁÉÍÓÚÑ]\w+")


@cache
def identifier() -> Any:
    """py3langid, with all its languages."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


def identified(text: str) -> Language:
    return next(str(name) for name, _ in identifier().rank(text[:5000]) if len(name) == 2)


def is_identifiable(language: Language) -> bool:
    return language in identifier().nb_classes


@cache
def _two_way_identifier(languages: LanguagePair) -> Any:
    if not all(map(is_identifiable, languages)):
        return identifier()
    restricted = copy.copy(identifier())
    restricted.set_languages(languages)
    return restricted


def odds(text: str, languages: LanguagePair) -> float:
    """Log odds that a text is in the first language rather than the second.

    A language that py3langid lacks is taken to be whichever other one fits the text best.
    """
    ranked = _two_way_identifier(languages).rank(f" {text[:1000]} ")
    scores = dict(reversed(ranked))  # A language with two scripts is ranked twice.
    first, second = (
        scores[each] if each in scores else next(score for name, score in ranked if name not in languages)
        for each in languages
    )
    return float(first - second)


def is_clearly(text: str, language: Language, rather_than: Language) -> bool:
    return odds(text, (language, rather_than)) > _CLEAR


def order_of(first: str, second: str, languages: LanguagePair) -> int:
    """1 if the texts are clearly in these languages in this order, -1 if in the other order, and else 0."""
    if languages[0] == languages[1] or not (first.strip() and second.strip()):
        return 0
    lead = odds(first, languages) - odds(second, languages)
    if abs(lead) < _CLEAR:
        return 0
    assigned = assign(first, second, languages)
    return int(lead > 0 and assigned == languages) - int(lead < 0 and assigned == languages[::-1])


def assign(first: str, second: str, languages: LanguagePair) -> LanguagePair:
    """Each text takes the language that it is more like than its partner is, unless both are clearly one."""
    one, other = languages
    if one == other:
        return languages
    # Most pairs are beyond doubt from their small words, or else from their first ones.
    if (lead := _by_small_words(first, languages)) and _by_small_words(second, languages) == -lead:
        return (one, other) if lead > 0 else (other, one)
    whole = odds(first[:_OPENING], languages), odds(second[:_OPENING], languages)
    if min(whole) < -3 * _CLEAR and max(whole) > 3 * _CLEAR:
        return (one, other) if whole[0] > 0 else (other, one)
    if max(len(first), len(second)) > _OPENING:
        whole = odds(first, languages), odds(second, languages)
    if first == second:
        return (one, one) if whole[0] > 0 else (other, other)
    unnamed = whole
    is_plain = min(whole) < -_CLEAR and max(whole) > _CLEAR
    is_short = max(len(first.split()), len(second.split())) <= _FEW_WORDS
    if not is_plain and is_short and set(languages) <= set(counted_languages()):
        unnamed = whole = (
            whole[0] + _by_vocabulary(first, second, languages),
            whole[1] + _by_vocabulary(second, first, languages),
        )
    # Names that both sides hold can drown the other words.
    elif not is_plain and (names := set(_CAPITALISED.findall(first)) & set(_CAPITALISED.findall(second))):
        unnamed = odds(_without(names, first), languages), odds(_without(names, second), languages)
    if min(whole) > _CLEAR and min(unnamed) > -_CLEAR / 2:
        return one, one
    if max(whole) < -_CLEAR and max(unnamed) < _CLEAR / 2:
        return other, other
    return (one, other) if (unnamed[0], whole[0], first) > (unnamed[1], whole[1], second) else (other, one)


def _by_vocabulary(text: str, opposite: str, languages: LanguagePair) -> float:
    """Log odds from how common its own words are. Letters alone say little of a word or two."""
    words = sorted(filter(str.isalpha, set(lower_tokens(text)).difference(lower_tokens(opposite))))
    return _PER_BIT * sum(rarity(word, languages[1]) - rarity(word, languages[0]) for word in words)


def _by_small_words(text: str, languages: LanguagePair) -> int:
    """1 if it has several function words of the first language and none of the second; -1 if reversed."""
    words = text[: 10 * _OPENING].split()
    one, other = (len(own.intersection(words)) for own in _own_small_words(languages))
    return (one >= _SMALL_WORDS and not other) - (other >= _SMALL_WORDS and not one)


@cache
def _own_small_words(languages: LanguagePair) -> tuple[frozenset[str], frozenset[str]]:
    one, other = (pack_of(language).function_words or frozenset() for language in languages)
    return one - other, other - one


def _without(names: set[str], text: str) -> str:
    return _CAPITALISED.sub(lambda word: "" if word[0] in names else word[0], text)
