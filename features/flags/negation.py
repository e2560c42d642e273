"""`negation`: one side denies what the other states."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.flags.flag import Finding
from cnrc_sts.features.flags.links import affinity, is_content, keys, lexical_links, stem, stems
from cnrc_sts.features.flags.words import rarity
from cnrc_sts.features.negation import find_negations
from cnrc_sts.text import Language

_SCOPE = 4  # Words after a cue that it may be about.

# The encoder spreads a negation over its clause, so a cue finds a close word wherever the other side
# is negative too, however that is worded. These are the cosines below which it has found none.
_ECHO = 0.48
_ECHO_IF_LITERAL = 0.7  # Where the word denied is translated as it stands.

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


class _Side(NamedTuple):
    sentence: Sentence
    negations: list[list[int]]  # The words of each.
    transposed: bool  # True for the target, whose words are the columns of the pair's matrices.


def check(pair: Pair) -> Finding:
    source = _Side(pair.source, _negations(pair, pair.source, pair.target), False)
    target = _Side(pair.target, _negations(pair, pair.target, pair.source), True)
    fewer, more = sorted((source, target), key=lambda side: len(side.negations))
    if not more.negations:
        return None
    lost = _lost(pair, more, fewer)
    if not lost:
        return None
    scores = affinity(pair).T if more.transposed else affinity(pair)
    heads = [_head(more.sentence, words) for words in lost]
    here = [more.sentence.words[word] for words in lost for word in words]
    there = [fewer.sentence.words[int(scores[head].argmax())] for head in heads]
    return (there, here) if more.transposed else (here, there)


def _negations(pair: Pair, side: Sentence, other: Sentence) -> list[list[int]]:
    """Cue words, and words whose affix denies a word of the other side: "illegal" against "legal"."""
    found = [
        [bisect_left(side.words, cue) for cue in negation.cues]
        for negation in find_negations(side.tokens, side.language)
    ]
    for index, form in enumerate(side.forms):
        bases = _bases(form, side.language)
        if _is_denying_word(side, index) or (bases and _denies(pair, side, index, bases, other)):
            found.append([index])
    return found


def _is_denying_word(side: Sentence, index: int) -> bool:
    form, following = side.forms[index], "".join(side.forms[index + 1 : index + 2])
    if form == "poco":  # Poco probable, but not un poco cansado.
        return side.forms[index - 1] in _COPULAS and following not in (
            "a",
            "de",
            "más",
            "después",
            "antes",
            "",
        )
    return form in _LACKING or (form in _FAILING and following == "to")


@lru_cache(maxsize=100_000)
def _bases(word: str, language: Language) -> tuple[str, ...]:
    """The known words that this one would deny, if its affix is one."""
    bases = [match[1]] if (match := _PREFIXES[language].fullmatch(word)) else []
    if language == "en" and word.endswith("less") and len(word) > 6:
        bases = [word[:-4] + "ful", word[:-4]]
    return tuple(base for base in bases if rarity(base, language) < -2)


def _denies(pair: Pair, side: Sentence, index: int, bases: tuple[str, ...], other: Sentence) -> bool:
    transposed = side is pair.target
    places = stems(other)
    wanted = {
        key for base in bases for key in keys(pair.resources.lexicon, base, side.language, other.language)
    }
    wanted |= {stem(base, other.language) for base in bases}
    matches = [place for key in wanted if key in places for place in places[key] if is_content(other)[place]]
    if not matches:
        return False
    linked = lexical_links(pair).T if transposed else lexical_links(pair)
    cosines = pair.contextual_similarity.T if transposed else pair.contextual_similarity
    if any(_is_negative(other.forms[place], other.language) for place in np.flatnonzero(linked[index])):
        return False
    scores = affinity(pair).T if transposed else affinity(pair)
    for place in matches:
        rivals = np.delete(scores[:, place], index)
        if (
            _is_negative(other.forms[place], other.language)
            or rivals.max(initial=0) > cosines[index, place] + 0.3
        ):
            continue
        if not linked[index].any() or not (linked[index] & is_content(other)).any():
            return True
        if _is_true_prefix(pair, side, index):
            return True
    return False


def _may_deny(pair: Pair, side: Sentence, index: int) -> bool:
    form = side.forms[index]
    if _IMPLICIT[side.language].fullmatch(form):
        return form not in ("duda", "doubt")  # Nearly always "no doubt".
    return bool(_bases(form, side.language)) and _is_true_prefix(pair, side, index)


def _is_true_prefix(pair: Pair, side: Sentence, index: int) -> bool:
    """Its likeliest translation is negative too, as that of "unfair" is and that of "inside" is not."""
    lexicon = pair.resources.lexicon
    look_up, language = (lexicon.to_english, "en") if side.language == "es" else (lexicon.from_english, "es")
    return all(
        _bases(word, language) or word in ("no", "not", "sin") for word, _ in look_up(side.forms[index], 1)
    )


@lru_cache(maxsize=100_000)
def _is_negative(word: str, language: Language) -> bool:
    return bool(_IMPLICIT[language].fullmatch(word) or _bases(word, language))


def _head(side: Sentence, words: list[int]) -> int:
    """The word that a negation is about: the first content word after its cue."""
    content, cue = is_content(side), words[0]
    if _bases(side.forms[cue], side.language):
        return cue
    later = range(cue + 1, min(cue + 1 + _SCOPE, len(content)))
    return next((index for index in later if content[index] and index not in words), cue)


def _lost(pair: Pair, more: _Side, fewer: _Side) -> list[list[int]]:
    """The negations of one side that the other side does not express in any way."""
    surplus = len(more.negations) - len(fewer.negations)
    if not surplus:
        return []
    scores = affinity(pair).T if more.transposed else affinity(pair)
    linked = lexical_links(pair).T if more.transposed else lexical_links(pair)
    remaining = list(more.negations)
    for words in fewer.negations:
        theirs = [words[0], _head(fewer.sentence, words)]
        remaining.remove(
            max(remaining, key=lambda own: scores[[own[0], _head(more.sentence, own)], theirs].sum())
        )
    counted = {word for words in fewer.negations for word in words}
    negative = np.array([_is_negative(form, more.sentence.language) for form in more.sentence.forms])
    spare = [
        index
        for index, form in enumerate(fewer.sentence.forms)
        if index not in counted
        and _may_deny(pair, fewer.sentence, index)
        and not (linked[:, index] & negative).any()
    ]
    cosines = pair.contextual_similarity.T if more.transposed else pair.contextual_similarity
    lost = []
    for words in remaining:
        near = range(words[0] - 1, words[-1] + _SCOPE + 1)
        if any(int(scores[:, index].argmax()) in near for index in spare):
            continue
        echo, head = cosines[words[0]].max(), _head(more.sentence, words)
        literal = head == words[0] or linked[head].any()
        if echo < (_ECHO_IF_LITERAL if literal else _ECHO):
            lost.append(words)
    return lost
