"""`negation`: one side denies what the other states."""

# ruff: noqa: SIM905

import re
from bisect import bisect_left
from functools import lru_cache

import numpy as np

from cnrc_sts.base.text import Language
from cnrc_sts.features.analysis import Concerned, Pair, Sentence
from cnrc_sts.features.analysis.affinity import View, views
from cnrc_sts.features.analysis.links import OTHER, is_content, keys, stem, stems
from cnrc_sts.features.flags.words import rarity
from cnrc_sts.languages.negation import find_negations

_SCOPE = 4  # Words after a cue that it may be about.

# The encoder spreads a negation over its clause, so a cue finds a close word wherever the other side
# is negative too, however that is worded. These are the cosines below which it has found none.
_ECHO = 0.48
_ECHO_IF_LITERAL = 0.7  # Where the word denied is translated as it stands.
_ECHO_IF_AFFIXED = 0.9  # "Illegal" is close to "legal" in any case.

_RIVAL_LEAD = 0.3  # In affinity: past it, a plain word belongs to another than the one with the affix.

_COPULAS = frozenset("es son era eran fue fueron parece resulta resultó muy".split())
_LACKING = frozenset("carece carecen carecía carecían carecemos carezco lacks lacked".split())
_FAILING = frozenset("fail fails failed refuse refuses refused".split())

_PREFIXES: dict[Language, re.Pattern[str]] = {
    "es": re.compile(r"(?:in|im(?=[pb])|i(?=l)|ir(?=r)|des|dis|a(?=normal|t[ií]pic|sim|sint|pol))(.{4,})"),
    "en": re.compile(r"(?:un|in|im(?=[pbm])|il(?=l)|ir(?=r)|dis|non|ab(?=normal)|a(?=typ|sym))(.{3,})"),
}

# Words that can carry a negation with no cue: "no logró" is "failed", and "no es fácil" is "hard".
_IMPLICIT: dict[Language, re.Pattern[str]] = {
    "es": re.compile(
        r"(carec|carent|falt|prohib|neg[aoóu]|nieg|rechaz|rehus|evit|imp[ie]d|ignor|fracas|fall[aoó]|ausen|exent"
        r"|exclu|dud[aoó]|dif[ií]cil|escas|dej[aoóeé]|ces[aoó]|err[oó]|equivoc|olvid|abst[eiu]).*"
        r"|apenas|s[oó]lo|solamente|únicamente|poc[oa]s?|menos|salvo|excepto|libres?|lejos|mal[oa]?s?|cero"
        r"|rar[oa]s?|raramente|igual|nul[oa]s?|contra|vez|lugar|sigue|siguen|pendientes?|fuera|anti.+"
    ),
    "en": re.compile(
        r"(lack|fail|refus|declin|den[yi]|forb[ia]d|prohibit|avoid|prevent|ignor|absen|exempt|exclu|doubt|stop"
        r"|ceas|miss|reject|hard|difficult|scarce|wrong|forg[eo]t|refrain|neglect|bann|remain|struggl|poor).*"
        r"|only|barely|rarely|seldom|little|few|unless|until|except|free|far|yet|instead|rather|zero|ban|bans"
        r"|bad|badly|against|out|short|still|non|regardless|anti.*|.{3,}less(ly|ness)?|false|cancell?ed"
    ),
}


def check(pair: Pair) -> Concerned:
    found = [(view, _negations(view)) for view in views(pair)]
    (_, fewer), (view, more) = sorted(found, key=lambda each: len(each[1]))
    lost = _lost(view, more, fewer) if len(more) > len(fewer) else []
    if not lost:
        return None
    here = [view.side.words[word] for words in lost for word in words]
    there = [view.other.words[int(view.affinity[_head(view.side, words)].argmax())] for words in lost]
    return (here, there) if view.side is pair.source else (there, here)


def _negations(view: View) -> list[list[int]]:
    """The words of each negation: its cues, or a word whose affix denies one on the other side."""
    side = view.side
    found = [
        [bisect_left(side.words, cue) for cue in negation.cues]
        for negation in find_negations(side.tokens, side.language)
    ]
    for index, form in enumerate(side.forms):
        if _is_denying_word(side, index) or (_bases(form, side.language) and _affix_denies(view, index)):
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
    content, cue = is_content(side), words[0]
    if _bases(side.forms[cue], side.language):
        return cue
    later = range(cue + 1, min(cue + 1 + _SCOPE, len(content)))
    return next((index for index in later if content[index] and index not in words), cue)


def _is_denying_word(side: Sentence, index: int) -> bool:
    form = side.forms[index]
    if form == "poco":  # Poco probable, but not un poco cansado.
        return side.forms[index - 1] in _COPULAS and is_content(side)[index + 1 : index + 2].any().item()
    return form in _LACKING or (form in _FAILING and side.forms[index + 1 : index + 2] == ["to"])


def _affix_denies(view: View, index: int) -> bool:
    """The other side has this word without its affix, and not with it: "illegal" against "legal"."""
    side, other, lexicon = view.side, view.other, view.pair.resources.lexicon
    wanted = set[str]()
    for base in _bases(side.forms[index], side.language):
        wanted |= {stem(base, other.language), *keys(lexicon, base, side.language, other.language)}
    plain = [
        place
        for key in wanted
        for place in stems(other).get(key, ())
        if is_content(other)[place] and not _looks_negative(other.forms[place], other.language)
    ]
    if not plain:
        return False
    translations = np.flatnonzero(view.linked[index] & is_content(other)).tolist()
    if any(_looks_negative(other.forms[place], other.language) for place in translations):
        return False
    if translations and not _has_true_affix(side, index):
        return False
    rivals = np.delete(view.affinity[:, plain], index, axis=0).max(axis=0, initial=0)
    return bool((rivals <= view.cosines[index, plain] + _RIVAL_LEAD).any())


def _may_deny(side: Sentence, index: int) -> bool:
    form = side.forms[index]
    if _IMPLICIT[side.language].fullmatch(form):
        return form not in ("duda", "doubt")  # Nearly always "no doubt".
    return bool(_bases(form, side.language)) and _has_true_affix(side, index)


def _has_true_affix(side: Sentence, index: int) -> bool:
    """Its likeliest translation, if any, is negative too: that of "unfair" is, that of "inside" is not."""
    lexicon = side.resources.lexicon
    best = (lexicon.to_english if side.language == "es" else lexicon.from_english)(side.forms[index], 1)
    return all(_bases(word, OTHER[side.language]) or word in ("no", "not", "sin") for word, _ in best)


@lru_cache(maxsize=100_000)
def _looks_negative(word: str, language: Language) -> bool:
    return bool(_IMPLICIT[language].fullmatch(word) or _bases(word, language))


@lru_cache(maxsize=100_000)
def _bases(word: str, language: Language) -> tuple[str, ...]:
    """The known words that this one would deny, if its affix is one."""
    bases = [match[1]] if (match := _PREFIXES[language].fullmatch(word)) else []
    if language == "en" and word.endswith("less") and len(word) > 6:
        bases = [word[:-4] + "ful", word[:-4]]
    return tuple(base for base in bases if rarity(base, language) < -2)
