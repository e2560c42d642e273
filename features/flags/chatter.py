"""`omission`, where a language model has added words of its own to its translation."""

import re
from collections.abc import Iterator
from functools import cache

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.codes import ENGLISH, Language
from cnrc_sts.languages.identification import is_clearly
from cnrc_sts.languages.locales import locale_of
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.languages.tokens import lower_tokens
from cnrc_sts.languages.word_weights import rarity
from cnrc_sts.text.preparation import Span

# The root of "translate" in each language, which CLDR lacks.
_TRANSLATING = re.compile(
    r"\btransl|\btrad(?:u|ot)|übersetz|vertaa?l|översätt|overs[aæe]t|käänn[öe]|fordít|tłumacz|p[řr]eklad"
    r"|p[řr]elož|prijevod|\bprevod|çeviri|tercüme|terjemah|bản dịch|tafsiri|перев[ое]д|переклад|\bпревод"
    "|μετ[άα]φρ[άα]|תי?רגו?ם|ترجم|अनुवाद|অনুবাদ|แปล(?![งก])|[译譯]|[翻和英意直]訳|訳[:：文注し]|번역",
    re.IGNORECASE,
)
_STOCK_PHRASE = re.compile(r"Let me know if you(?: need|'d like)|[Hh]ope th(?:is|at) helps|As an AI\b")
_LEAD_IN = re.compile(r"[^:：(（]{2,90}+(?::(?= )|：|(?<=[^\x00-\xff]):)")
_LAST_BRACKETS = re.compile(r"[(（\[][^()（）\[\]]{4,300}+[)）\]][.。]?$")
_STOP = re.compile(r"[.!?]\"? |[。！？]")
_FEWEST_WORDS, _FEWEST_SMALL_WORDS = 4, 2  # Of an English sentence.
_COMMON = -7.0
_LEAST_REST = 0.6  # Of the other side's length: what is left must be a whole translation.


def locate(pair: Pair) -> Finding | None:
    """A lead-in, a note or a last sentence that the other side has no place for, and that is of another kind.

    It speaks of translating where the other side does not, names its own language, is a stock phrase,
    or is in English.
    """
    if pair.source.language == pair.target.language:
        return None
    for side, other in ((pair.source, pair.target), (pair.target, pair.source)):
        asides = _asides(side.text, other.text)
        if found := [side.prepared.origin(*span) for span in asides if _is_chatter(span, side, other)]:
            spans = (found[:1], []) if side is pair.source else ([], found[:1])
            return Finding(
                "omission", *pair.in_input_order(*spans), note="it seems to be a translator's remark"
            )
    return None


def _asides(text: str, other: str) -> Iterator[Span]:
    if (
        (lead_in := _LEAD_IN.match(text))
        and text[lead_in.end() :]
        and _count(":：", text) > _count(":：", other)
    ):
        yield lead_in.span()
    if _count("(（[", text) > _count("(（[", other) and (note := _LAST_BRACKETS.search(text, 1)):
        yield note.span()
    if stops := [stop.end() for stop in _STOP.finditer(text, 0, len(text) - 1)]:
        known = len(_STOP.findall(other, 0, len(other) - 1))
        if len(stops) > known:
            yield stops[known], len(text)
            yield 0, stops[len(stops) - known - 1]


def _count(marks: str, text: str) -> int:
    return sum(map(text.count, marks))


def _length(text: str) -> int:
    """A character of Chinese, Japanese or Korean says about as much as three letters."""
    return len(text) + 2 * sum(each > "\u2e7f" for each in text)


def _is_chatter(span: Span, side: Sentence, other: Sentence) -> bool:
    aside = side.text[span[0] : span[1]]
    if _length(side.text) - _length(aside) < _LEAST_REST * _length(other.text):
        return False
    if _TRANSLATING.search(aside):
        return not _TRANSLATING.search(other.text)
    if _STOCK_PHRASE.search(aside):
        return not _STOCK_PHRASE.search(other.text)
    names = _names_of(side.language)
    is_label = aside[-1] in ":：" and aside.rstrip(":： ").lower() in names
    is_note = aside.lstrip("(（[").startswith("Note:") and side.language != ENGLISH
    if is_label or is_note:
        return not any(name in other.text.lower() for name in (*names, "note"))
    return (
        side.language != ENGLISH
        and _is_new_english(aside, other)
        and is_clearly(aside, ENGLISH, side.language)
    )


@cache
def _names_of(language: Language) -> set[str]:
    locales = filter(None, map(locale_of, (ENGLISH, language)))
    return {locale.languages.get(language, language).lower() for locale in locales}


def _is_new_english(aside: str, other: Sentence) -> bool:
    """A sentence that was left as it stood is `untranslated`."""
    words = [word for word in lower_tokens(aside) if word[-1].isalpha()]
    if len(words) < _FEWEST_WORDS or 2 * len(set(words) - set(other.forms)) <= len(set(words)):
        return False
    small = {word for word in words if pack_of(ENGLISH).is_function_word(word)}
    common = [word for word in words if rarity(word, ENGLISH) < _COMMON]
    return len(small) >= _FEWEST_SMALL_WORDS and len(common) >= 0.85 * len(words)
