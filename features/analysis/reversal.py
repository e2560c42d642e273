"""`roles`: the one who acts on one side is acted on in the other, and the reverse."""

# ruff: noqa: SIM905

import re
from bisect import bisect_left

import numpy as np

from cnrc_sts.features.analysis import Concerned, Pair, Sentence
from cnrc_sts.features.analysis.affinity import affinity, anchors
from cnrc_sts.features.analysis.clauses import REACH, Participants, may_be_verb, participants
from cnrc_sts.features.analysis.links import is_content, lexical_links
from cnrc_sts.features.roles.frames import Filler

_LEAST_AFFINITY = 0.4  # For two verbs, or two participants, to be the same.
_CERTAIN = 0.95
_MARGIN = 0.25  # By which the participants must match better crosswise.

# Spanish makes the subject of what English makes the object: me gusta, I like.
_PLEASING = re.compile(
    r"(gust|encant|agrad|apetec|fascin|apasion|falt|import|interes|pertenec|cae|cay|compon|form).*"
)
_LIKING = re.compile(r"(lik|dislik|lov|enjoy|ador|fanc|lack|need|miss|car|own|consist|compris|includ).*")
# These say the same either way round.
_MUTUAL = re.compile(r"(meet|met|marr|resembl|equal|border|becom|becam|remain|mean).{0,4}")


_CLITICS = {
    "me": ("i", "me"),
    "te": ("you", "you"),
    "nos": ("we", "us"),
    "lo": ("he", "him"),
    "la": ("she", "her"),
}
_PRONOUNS = frozenset("mí ti él ella usted ustedes nosotros ellos ellas conmigo contigo su sus".split())
_OBJECT_PRONOUNS = frozenset(["me", "you", "him", "her", "us", "them"])


def reversed_roles(pair: Pair) -> Concerned:
    return _reversed_nouns(pair) or _reversed_pronouns(pair)


def _reversed_pronouns(pair: Pair) -> Concerned:
    """The object of the Spanish verb is the subject of the English one: te llamé, you called me."""
    spanish, english = pair.source.forms, ["", *pair.target.forms, ""]
    if (pair.source.language, pair.target.language) != ("es", "en"):
        return None
    for index, (before, clitic, verb) in enumerate(zip(["", *spanish], spanish, spanish[1:], strict=False)):
        if (
            clitic not in _CLITICS
            or before in ("se", "me", "te", "nos")
            or not is_content(pair.source)[index + 1]
        ):
            continue
        if clitic == "la" and not verb.endswith(("ó", "é", "í", "ron")):  # The article.
            continue
        subject, own_object = _CLITICS[clitic]
        counterpart = int(affinity(pair)[index + 1].argmax())
        doer, done_to = english[counterpart], english[counterpart + 2]
        if doer != subject or done_to not in _OBJECT_PRONOUNS or own_object in english[counterpart + 2 :]:
            continue
        # A reflexive verb names its object after a preposition: me acuerdo de ti.
        governs = not _PRONOUNS.isdisjoint(spanish[index + 2 : index + 5])
        if not governs and not _PLEASING.fullmatch(verb) and lexical_links(pair)[index + 1, counterpart]:
            return pair.source.words[index : index + 2], pair.target.words[counterpart - 1 : counterpart + 2]
    return None


def _reversed_nouns(pair: Pair) -> Concerned:
    scores = affinity(pair)
    verbs = [
        [word for word in range(len(s.words)) if may_be_verb(s, word)] for s in (pair.source, pair.target)
    ]
    if not all(verbs):
        return None
    among_verbs = scores[np.ix_(*verbs)]
    for verb, column, best in zip(verbs[0], among_verbs.argmax(axis=1), among_verbs.max(axis=1), strict=True):
        same = best > max(_LEAST_AFFINITY, scores[verb].max() - 0.3)
        if same and (found := _reversed(pair, verb, verbs[1][column])):
            return found
    return None


def _reversed(pair: Pair, verb: int, counterpart: int) -> Concerned:
    """Word order or the labeller may show the reversal; the labeller is asked only where one is likely."""
    if _MUTUAL.fullmatch(pair.target.forms[counterpart]):
        return None
    source = participants(pair.source, verb)
    if all(source) and (
        found := _crossed(pair, verb, counterpart, source, participants(pair.target, counterpart))
    ):
        core = _core_fillers(pair.target, *found[1])
        if core and core + _core_fillers(pair.source, *found[0]) >= 3:
            return found
    if _words_cross(pair, verb, counterpart) and all(target := _labelled(pair.target, counterpart)):
        return _crossed(pair, verb, counterpart, _labelled(pair.source, verb), target)
    return None


def _crossed(
    pair: Pair, verb: int, counterpart: int, source: Participants, target: Participants
) -> tuple[list[int], list[int]] | None:
    """The tokens of the verb and its two participants on each side, if those match better crosswise."""
    if not all(source) or not all(target):
        return None
    if _PLEASING.fullmatch(pair.source.forms[verb]) and _LIKING.fullmatch(pair.target.forms[counterpart]):
        source = Participants(source.undergoers, source.actors)
    scores = affinity(pair)

    def best(rows: set[int], columns: set[int]) -> tuple[float, int, int]:
        return max((float(scores[i, j]), i, j) for i in rows for j in columns)

    demoted, promoted = best(source.actors, target.undergoers), best(source.undergoers, target.actors)
    actors, undergoers = best(source.actors, target.actors)[0], best(source.undergoers, target.undergoers)[0]
    weaker, stronger = sorted((demoted[0], promoted[0]))
    if weaker < _LEAST_AFFINITY and (stronger < _CERTAIN or max(actors, undergoers) > _CERTAIN):
        return None
    # A second object that stayed in its place is no evidence against two certain matches.
    if weaker + stronger - actors - undergoers < _MARGIN and not weaker > _CERTAIN > actors:
        return None
    return (
        [pair.source.words[word] for word in (verb, demoted[1], promoted[1])],
        [pair.target.words[word] for word in (counterpart, demoted[2], promoted[2])],
    )


def _words_cross(pair: Pair, verb: int, counterpart: int) -> bool:
    """A word before the verb has gone after it and another the other way, or the voice is passive."""
    linked = anchors(pair)
    sides = {
        step
        for step in (-1, 1)
        for word in range(verb + step, verb + step * REACH, step)
        if word in linked and 0 < step * (counterpart - linked[word]) <= REACH
    }
    return len(sides) == 2 or pair.target.forms[counterpart + 1] == "by"


def _labelled(side: Sentence, verb: int) -> Participants:
    found, content = Participants(set(), set()), is_content(side)
    for role, start, end in _fillers(side, side.words[verb]):
        if role != "others":
            words = range(bisect_left(side.words, start), bisect_left(side.words, end))
            (found.actors if role == "agent" else found.undergoers).update(w for w in words if content[w])
    return found


def _fillers(side: Sentence, predicate: int) -> tuple[Filler, ...]:
    return next((frame.fillers for frame in side.frames if frame.predicate == predicate), ())


def _core_fillers(side: Sentence, verb: int, *tokens: int) -> int:
    """How many of the tokens are agent, patient or beneficiary of the verb; 0 if one is a circumstance."""
    roles = [role for role, start, end in _fillers(side, verb) for token in tokens if start <= token < end]
    return 0 if "others" in roles else len(roles)
