"""Whether two texts of one language say opposite things: they are alike but for a negation or an antonym."""

from functools import cache

from cnrc_sts.languages.codes import ENGLISH, Language
from cnrc_sts.languages.pack import pack_of, stem
from cnrc_sts.languages.tokens import Token, is_word, tokenize
from cnrc_sts.text.preparation import Prepared, Span

# Those that labels and messages turn on. Each word of a group is the opposite of each word after the bar.
_ANTONYMS = {
    ENGLISH: """
    on|off yes|no true|false up|down left|right top|bottom above|below in|out inside|outside inner|outer
    before|after first|last next|previous,prev forward,forwards|back,backward,backwards front|back,rear
    start,begin,resume|stop,end,pause play|pause,stop open|close show,display,reveal|hide
    shown,visible|hidden enable|disable add,insert,create|remove,delete save,keep|discard,delete undo|redo
    expand|collapse accept,allow,approve,grant,permit|reject,decline,deny,block,refuse,revoke,forbid
    allowed|denied,forbidden import|export upload|download input|output incoming|outgoing inbound|outbound
    include|exclude increase,raise|decrease,reduce,lower increment|decrement
    maximize,maximise|minimize,minimise maximum,max|minimum,min more|less,fewer most|least high|low
    higher|lower highest|lowest upper|lower large,big|small larger,bigger|smaller largest|smallest
    long|short longer|shorter wide|narrow fast|slow faster|slower loud|quiet louder|quieter
    light,bright|dark lighter,brighter|darker strong|weak new|old newer|older newest,latest|oldest
    early|late earlier|later today,tomorrow|yesterday ascending|descending horizontal|vertical
    horizontally|vertically width|height row|column portrait|landscape uppercase|lowercase public|private
    online|offline internal|external local|remote required|optional always|never all|none
    success,successful,succeeded|failure,failed,error read|write send|receive sent|received sender|recipient
    buy|sell push|pull attach|detach encrypt|decrypt encode|decode login,signin|logout,signout
    join,enter|leave,exit upgrade|downgrade promote|demote positive|negative plus|minus north|south
    east|west source|destination,target parent|child prefix|suffix foreground|background
    clockwise|counterclockwise automatic|manual full|empty win|lose credit|debit deposit|withdraw
    arrival|departure
    """,
}
# Prefixes that reverse any English word. "in" and "de" also begin words that have no opposite.
_REVERSING = {ENGLISH: ("un", "dis", "non")}
_REVERSING_LONG_WORDS = {ENGLISH: ("in", "im", "ir", "il", "de")}
_SHORTEST_BASE, _LONG_BASE = 3, 5  # Letters.


def opposite_words(
    first: Prepared, second: Prepared, language: Language
) -> tuple[list[Span], list[Span]] | None:
    """The words by which each text is the other's opposite, if it is. One side may have none."""
    one, other = differing_words(first, second)
    forms = [word.text.lower() for word in one], [word.text.lower() for word in other]
    is_negated = _is_denial(first, language) != _is_denial(second, language) and _is_negation(
        *forms, language
    )
    if not (is_negated or _are_antonyms(*forms, language)):
        return None
    return [first.origin(*word[1:]) for word in one], [second.origin(*word[1:]) for word in other]


def _words(text: Prepared) -> list[Token]:
    return [token for token in tokenize(text.text) if is_word(token.text)]


def differing_words(one: Prepared, other: Prepared) -> tuple[list[Token], list[Token]]:
    """The words that are left of each text when their common start and end are taken away."""
    first, second = _words(one), _words(other)
    for end in (0, -1):
        while first and second and first[end].text.lower() == second[end].text.lower():
            first.pop(end)
            second.pop(end)
    return first, second


def _are_antonyms(first: list[str], second: list[str], language: Language) -> bool:
    if len(first) != 1 or len(second) != 1:
        return False
    shorter, longer = sorted([*first, *second], key=len)
    if longer.endswith(shorter):
        prefix = longer.removesuffix(shorter)
        if len(shorter) >= _SHORTEST_BASE and prefix in _REVERSING.get(language, ()):
            return True
        if len(shorter) >= _LONG_BASE and prefix in _REVERSING_LONG_WORDS.get(language, ()):
            return True
    return frozenset(stem(word, language) for word in (shorter, longer)) in _antonyms(language)


@cache
def _antonyms(language: Language) -> set[frozenset[str]]:
    groups = (each.split("|") for each in _ANTONYMS.get(language, "").split())
    return {
        frozenset([stem(one, language), stem(other, language)])
        for ones, others in groups
        for one in ones.split(",")
        for other in others.split(",")
    }


def _is_denial(text: Prepared, language: Language) -> bool:
    negations = pack_of(language).negations
    return bool(negations and negations.find(tokenize(text.text)))


def _is_negation(first: list[str], second: list[str], language: Language) -> bool:
    """Whether a negation is all that differs, but for a function word that goes with it: can, cannot."""
    pack = pack_of(language)
    cues = pack.negations.cues if pack.negations else frozenset()
    rests = [[word for word in words if word not in cues] for words in (first, second)]
    return all(len(rest) <= 1 and all(map(pack.is_function_word, rest)) for rest in rests)
