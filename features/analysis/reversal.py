"""Reversed roles: the one who acts on one side is acted on in the other, and the other way round."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from cnrc_sts.features.analysis.affinity import affinity, anchors
from cnrc_sts.features.analysis.clauses import REACH, Clauses
from cnrc_sts.features.analysis.links import lexical_links
from cnrc_sts.features.analysis.pair import Concerned, Pair, once
from cnrc_sts.features.analysis.sentence import Sentence
from cnrc_sts.features.roles.frames import Filler
from cnrc_sts.languages.grammar import Grammar, Participants

_LEAST_AFFINITY = 0.4  # For two verbs, or two participants, to be the same.
_VERB_SLACK = 0.3  # By how much a verb may prefer a word that is no verb.
_CERTAIN = 0.95
_MARGIN = 0.25  # By which the participants must match better crosswise.
_CONFIRMED_FILLERS = 3  # Of the four participants, those that the labeller must find to be arguments.

Tokens = tuple[list[int], list[int]]  # On each side: the verb, then its two participants.


class _Match(NamedTuple):
    affinity: float
    source: int
    target: int


@once
def reversed_roles(pair: Pair) -> Concerned:
    source, target = pair.source.pack.grammar, pair.target.pack.grammar
    if not (source and target and pair.lexicon and pair.has("roles")):
        return None
    nouns = _reversed_nouns(pair, Clauses(pair.source, source), Clauses(pair.target, target))
    return nouns or _reversed_pronouns(pair, source, target)


def _reversed_pronouns(pair: Pair, source: Grammar, target: Grammar) -> Concerned:
    """The object of the foreign verb is the subject of the English one: te llamé, you called me."""
    english = pair.target.forms
    for pronoun in source.pronouns_before_verbs(pair.source.forms):
        verb = pronoun.place + 1
        counterpart = int(affinity(pair)[verb].argmax())
        if not (pair.source.is_content[verb] and lexical_links(pair)[verb, counterpart] and counterpart):
            continue
        doer, after = english[counterpart - 1], english[counterpart + 1 :]
        has_another_object = (
            not target.object_pronouns.isdisjoint(after[:1]) and pronoun.as_object not in after
        )
        if doer == pronoun.as_subject and has_another_object:
            return pair.source.words[verb - 1 : verb + 1], pair.target.words[
                counterpart - 1 : counterpart + 2
            ]
    return None


def _reversed_nouns(pair: Pair, source: Clauses, target: Clauses) -> Concerned:
    verbs, counterparts = source.possible_verbs(), target.possible_verbs()
    if not verbs or not counterparts:
        return None
    columns = np.array(counterparts)
    for verb in verbs:
        scores = affinity(pair)[verb]
        counterpart = counterparts[scores[columns].argmax()]
        is_translated = scores[counterpart] > max(_LEAST_AFFINITY, scores.max() - _VERB_SLACK)
        if is_translated and (found := _reversed(pair, source, verb, target, counterpart)):
            return found
    return None


def _reversed(pair: Pair, source: Clauses, verb: int, target: Clauses, counterpart: int) -> Tokens | None:
    """Word order or the labeller may show the reversal; the labeller is asked only where one is likely."""
    forms = pair.source.forms[verb], pair.target.forms[counterpart]
    if target.grammar.mutual_verbs.fullmatch(forms[1]):
        return None
    is_inverted = source.grammar.pleasing_verbs.fullmatch(forms[0]) and target.grammar.liking_verbs.fullmatch(
        forms[1]
    )

    def crossed(ours: Participants, theirs: Participants) -> Tokens | None:
        ours = Participants(ours.undergoers, ours.actors) if is_inverted else ours
        return _crossed(pair, verb, counterpart, ours, theirs) if all(ours) and all(theirs) else None

    by_order = source.participants(verb)
    found = crossed(by_order, target.participants(counterpart)) if all(by_order) else None
    if found and _is_confirmed(pair, found):
        return found
    is_passive = pair.target.forms[counterpart + 1] == target.grammar.agent_marker
    if (is_passive or _words_cross(pair, verb, counterpart)) and all(
        theirs := _labelled(pair.target, counterpart)
    ):
        return crossed(_labelled(pair.source, verb), theirs)
    return None


def _is_confirmed(pair: Pair, found: Tokens) -> bool:
    in_target = _core_fillers(pair.target, *found[1])
    return in_target > 0 and in_target + _core_fillers(pair.source, *found[0]) >= _CONFIRMED_FILLERS


def _crossed(
    pair: Pair, verb: int, counterpart: int, source: Participants, target: Participants
) -> Tokens | None:
    """The verb and its participants, if those match better crosswise."""
    scores = affinity(pair)

    def best(rows: set[int], columns: set[int]) -> _Match:
        return max(_Match(float(scores[i, j]), i, j) for i in rows for j in columns)

    demoted, promoted = best(source.actors, target.undergoers), best(source.undergoers, target.actors)
    actors, undergoers = best(source.actors, target.actors), best(source.undergoers, target.undergoers)
    weaker, stronger = sorted((demoted.affinity, promoted.affinity))
    both_moved = weaker >= _LEAST_AFFINITY
    one_certainly_moved = stronger >= _CERTAIN >= max(actors.affinity, undergoers.affinity)
    is_better_crosswise = weaker + stronger - actors.affinity - undergoers.affinity >= _MARGIN
    # A second object that stayed in its place is no evidence against two certain matches.
    both_certainly_moved = weaker > _CERTAIN > actors.affinity
    if not ((both_moved or one_certainly_moved) and (is_better_crosswise or both_certainly_moved)):
        return None
    return (
        [pair.source.words[word] for word in (verb, demoted.source, promoted.source)],
        [pair.target.words[word] for word in (counterpart, demoted.target, promoted.target)],
    )


def _words_cross(pair: Pair, verb: int, counterpart: int) -> bool:
    """A word before the verb has gone after it, and another the other way."""
    linked = anchors(pair)

    def one_has_crossed(step: int) -> bool:
        nearby = (word for word in range(verb + step, verb + step * REACH, step) if word in linked)
        return any(0 < step * (counterpart - linked[word]) <= REACH for word in nearby)

    return one_has_crossed(-1) and one_has_crossed(1)


def _labelled(side: Sentence, verb: int) -> Participants:
    found, content = Participants(set(), set()), side.is_content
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
