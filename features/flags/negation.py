"""`negation`: one side denies what the other states."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cnrc_sts.features.analysis import Concerned, Pair, Sentence, once
from cnrc_sts.features.analysis.affinity import View, views
from cnrc_sts.features.analysis.links import keys, look_up, opposite_language, stems
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.negation import Negations
from cnrc_sts.languages.pack import pack_of, stem
from cnrc_sts.languages.word_weights import rarity

_SCOPE = 4  # Words after a cue that it may be about.

# The encoder spreads a negation over its clause, so a cue finds a close word wherever the other side
# is negative too, however that is worded. These are the cosines below which it has found none.
_ECHO = 0.48
_ECHO_IF_LITERAL = 0.7  # Where the word denied is translated as it stands.
_ECHO_IF_AFFIXED = 0.9  # "Illegal" is close to "legal" in any case.

_RIVAL_LEAD = 0.3  # In affinity: past it, a plain word belongs to another than the one with the affix.
_STAND_IN = 0.2  # The affinity at which a negative word opposite may stand for a negation.


class _Surplus(NamedTuple):
    view: View  # From the side with more negations.
    lost: list[list[int]]
    counted: set[int]  # The words of the other side's negations.


def check(pair: Pair) -> Concerned:
    """A surplus negation whose word is translated as it stands, with nothing negative opposite."""
    surplus = _surplus(pair)
    return suspect(pair) if surplus and any(_is_plain(surplus, words) for words in surplus.lost) else None


def suspect(pair: Pair) -> Concerned:
    if not (surplus := _surplus(pair)):
        return None
    view, lost, _ = surplus
    here = [view.side.words[word] for words in lost for word in words]
    there = [view.other.words[int(view.affinity[_head(view.side, words)].argmax())] for words in lost]
    return (here, there) if view.side is pair.source else (there, here)


def _is_plain(surplus: _Surplus, words: list[int]) -> bool:
    view, head = surplus.view, _head(surplus.view.side, words)
    if head != words[0] and not view.linked[head].any() and view.affinity[head].max() < _ECHO:
        return False
    if view.side.language != view.other.language and view.side.forms[words[0]] in set(view.other.forms) - {
        "no"
    }:
        return False  # It is quoted: None.
    negative = np.array([_looks_negative(form, view.side.language) for form in view.side.forms])
    negative[words] = False  # Any other may have its own counterpart opposite.
    near = view.affinity[[words[0], head]].max(axis=0) >= _STAND_IN
    prefixed = _rules(view.other.language).surely_prefixed
    return not any(
        _may_deny(view.other, index) or (prefixed and prefixed.match(view.other.forms[index]))
        for index in np.flatnonzero(near & ~view.linked[negative].any(axis=0)).tolist()
        if index not in surplus.counted
    )


@once
def _surplus(pair: Pair) -> _Surplus | None:
    if not (pair.source.pack.negations and pair.target.pack.negations and pair.lexicon):
        return None
    found = [(view, _negations(view)) for view in views(pair)]
    (_, fewer), (view, more) = sorted(found, key=lambda each: len(each[1]))
    lost = _lost(view, more, fewer) if len(more) > len(fewer) else []
    return _Surplus(view, lost, {word for words in fewer for word in words}) if lost else None


def _negations(view: View) -> list[list[int]]:
    """The words of each negation: its cues, or a word whose affix denies one on the other side."""
    side, rules = view.side, _rules(view.side.language)
    is_content = side.is_content.tolist()
    found = [[bisect_left(side.words, cue) for cue in negation.cues] for negation in rules.find(side.tokens)]
    for index, form in enumerate(side.forms):
        if rules.is_denying_word(side.forms, index, is_content) or (
            _bases(form, side.language) and _affix_denies(view, index)
        ):
            found.append([index])
    return found


def _lost(view: View, more: list[list[int]], fewer: list[list[int]]) -> list[list[int]]:
    """The negations of the side with more that the other side does not express in any way."""
    echoes = view.cosines.max(axis=1)
    surplus = sorted(more, key=lambda words: echoes[words[0]])[: len(more) - len(fewer)]
    counted = {word for words in fewer for word in words}
    negative = np.array([_looks_negative(form, view.side.language) for form in view.side.forms])
    answered = {
        int(view.affinity[:, index].argmax())
        for index in range(len(view.other.forms))
        if index not in counted and _may_deny(view.other, index) and not view.linked[negative, index].any()
    }
    lost = []
    for words in surplus:
        head = _head(view.side, words)
        literal = head == words[0] or view.linked[head].any()
        affixed = bool(_bases(view.side.forms[head], view.side.language)) and head == words[0]
        silent = echoes[words[0]] < (_ECHO_IF_AFFIXED if affixed else _ECHO_IF_LITERAL if literal else _ECHO)
        # In "no para" against "stops", the word that could carry a negation only translates the verb.
        contradicted = literal and echoes[words[0]] < _ECHO
        if silent and (contradicted or answered.isdisjoint(range(words[0] - 1, words[-1] + _SCOPE + 1))):
            lost.append(words)
    return lost


def _head(side: Sentence, words: list[int]) -> int:
    """The word that a negation is about: the first content word after its cue."""
    content, cue = side.is_content, words[0]
    if _bases(side.forms[cue], side.language):
        return cue
    later = range(cue + 1, min(cue + 1 + _SCOPE, len(content)))
    return next((index for index in later if content[index] and index not in words), cue)


def _affix_denies(view: View, index: int) -> bool:
    """The other side has this word without its affix, and not with it: "illegal" against "legal"."""
    side, other, lexicon = view.side, view.other, view.pair.lexicon
    wanted = set[str]()
    for base in _bases(side.forms[index], side.language):
        wanted |= {stem(base, other.language), *keys(lexicon, base, side.language, other.language)}
    plain = [
        place
        for key in wanted
        for place in stems(other).get(key, ())
        if other.is_content[place] and not _looks_negative(other.forms[place], other.language)
    ]
    if not plain:
        return False
    translations = np.flatnonzero(view.linked[index] & other.is_content).tolist()
    if any(_looks_negative(other.forms[place], other.language) for place in translations):
        return False
    if translations and not _has_true_affix(side, index):
        return False
    rivals = np.delete(view.affinity[:, plain], index, axis=0).max(axis=0, initial=0)
    return bool((rivals <= view.cosines[index, plain] + _RIVAL_LEAD).any())


def _may_deny(side: Sentence, index: int) -> bool:
    form, rules = side.forms[index], _rules(side.language)
    if rules.implicit.fullmatch(form):
        return form not in rules.mostly_in_idioms
    return bool(_bases(form, side.language)) and _has_true_affix(side, index)


def _has_true_affix(side: Sentence, index: int) -> bool:
    """Its likeliest translation, if any, is negative too: that of "unfair" is, that of "inside" is not."""
    lexicon = side.resources.lexicon_of(side.language)
    other = opposite_language(lexicon, side.language)
    best = look_up(lexicon, side.forms[index], side.language, 1) if pack_of(other).negations else []
    return all(_bases(word, other) or word in _rules(other).as_prefixes for word, _ in best)


@lru_cache(maxsize=100_000)
def _looks_negative(word: str, language: Language) -> bool:
    return bool(_rules(language).implicit.fullmatch(word) or _bases(word, language))


@lru_cache(maxsize=100_000)
def _bases(word: str, language: Language) -> tuple[str, ...]:
    """The known words that this one would deny, if its affix is one."""
    return tuple(base for base in _rules(language).bases(word) if rarity(base, language) < -2)


def _rules(language: Language) -> Negations:
    rules = pack_of(language).negations
    assert rules, "`check` passes over the languages that have none"
    return rules
