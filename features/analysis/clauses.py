"""Who acts and who is acted on around a verb, read from word order, prepositions and voice.

This is far cheaper than labelling roles, so it picks out the few pairs that are worth labelling.
"""

# ruff: noqa: SIM905

import re
from typing import NamedTuple

from cnrc_sts.features.analysis import Sentence, once
from cnrc_sts.features.analysis.links import is_content

REACH = 10  # Words on either side of a verb.

_PREPOSITIONS = frozenset(
    """a al de del en con por para sobre entre desde hasta hacia tras ante según sin contra durante como
    of to in on at by for with from about into onto over after before during against without
    as than""".split()
)
_DETERMINERS = frozenset(
    """el la los las un una unos unas mi mis tu tus su sus este esta estos estas ese esa esos esas nuestro
    nuestra the a an my your his her its our their this these those""".split()
)
_CLAUSE_BREAKS = frozenset(
    """. ; : ? ! ( ) que pero porque cuando si mientras aunque donde quien quienes cual
    that but because when if while although where who which whom""".split()
)
_CLITICS = frozenset(["lo", "la", "los", "las", "le", "les"])
_PARTICIPLE = re.compile(r".*(?:[aií]d|[^n]t|ch|s)[oa]s?")
_HABER = frozenset("he has ha hemos han había habían habrá habría haya hayan hubiera haber".split())
_SER = frozenset("es son era eran fue fueron sido ser será serán sería sea sean siendo".split())
_BE = frozenset("is are was were be been being am get gets got 's 're".split())


class Participants(NamedTuple):
    actors: set[int]  # Word indices.
    undergoers: set[int]


@once
def _words(side: Sentence) -> list[str]:
    return [token.text.lower() for token in side.tokens]


def may_be_verb(side: Sentence, word: int) -> bool:
    """False for most nouns and names, and for a word with no room for a subject and an object."""
    if not (0 < word < len(side.words) - 1 and is_content(side)[word] and side.forms[word].isalpha()):
        return False
    before = side.forms[word - 1]
    if side.tokens[side.words[word]].text.istitle() and not side.text.istitle():
        return False
    if before in _CLITICS:  # "La" may be the article or "her".
        return side.language == "es" and (
            before not in _DETERMINERS or side.forms[word].endswith(("ó", "ron"))
        )
    infinitive = before == ("a" if side.language == "es" else "to")
    return infinitive or not (before in _DETERMINERS or before in _PREPOSITIONS)


def participants(side: Sentence, verb: int) -> Participants:
    before, after = _neighbours(side, verb, -1), _neighbours(side, verb, 1)
    subject = {word for word, governor in before.items() if not governor}
    agent_marker = "por" if side.language == "es" else "by"
    if _is_passive(side, verb, agent_marker in after.values()):
        actors = {word for word, governor in after.items() if governor == agent_marker}
        return Participants(
            actors, subject | {word for word in after if after[word] in ("", "a", "al", "to")}
        )
    fronted = {word for word, governor in before.items() if governor in ("a", "al")}
    if side.language == "es":
        start = verb - 1 - (side.forms[verb - 1] in _HABER)
        clitic, unmarked = side.forms[start], {word for word in after if not after[word]}
        if clitic in _CLITICS and fronted and not subject:  # Al niño le mordió un perro.
            return Participants(unmarked, fronted)
        if clitic in ("lo", "la", "los", "las"):  # El papel lo hace un niño.
            return Participants(unmarked, subject)
        if clitic == "se" and not {"a", "al"} & set(side.forms[verb + 1 : verb + 2]):  # Se venden casas.
            return Participants(set(), set())
    # A preposition right after the verb belongs to it: look at, depender de.
    own = "".join(side.forms[verb + 1 : verb + 2])
    markers = {"", "a", "al", "to", own} - {"con", "with", "by", "por", "en", "in"}
    return Participants(subject, {word for word, governor in after.items() if governor in markers})


def _neighbours(side: Sentence, verb: int, step: int) -> dict[int, str]:
    """The content words on one side of the verb in its clause, each with the preposition that governs it."""
    words, content, found = _words(side), is_content(side), dict[int, str]()
    last = side.words[verb]
    for word in range(verb + step, min(max(verb + step * REACH, -1), len(content)), step):
        token = side.words[word]
        passed = words[token:last] if step < 0 else words[last + 1 : token + 1]
        if not _CLAUSE_BREAKS.isdisjoint(passed) or ("," in passed and (step > 0 or "" in found.values())):
            break
        if content[word] and not _is_preposition(words[token], side):
            found[word] = _governor(side, word, verb if step > 0 else -1)
        last = token
    return found


def _is_preposition(word: str, side: Sentence) -> bool:
    return word in _PREPOSITIONS and not (word == "a" and side.language == "en")


def _governor(side: Sentence, word: int, floor: int) -> str:
    words, determined = _words(side), False
    lowest = max(side.words[floor] if floor >= 0 else -1, side.words[word] - 6)
    for token in range(side.words[word] - 1, lowest, -1):
        if _is_preposition(words[token], side):
            return words[token]
        if determined or words[token] == "," or words[token] in _CLAUSE_BREAKS:
            break
        determined = words[token] in _DETERMINERS
    return ""


def _is_passive(side: Sentence, verb: int, has_agent: bool) -> bool:
    form, before = side.forms[verb], set(side.forms[max(verb - 3, 0) : verb])
    if side.language == "en":
        return not form.endswith("ing") and bool(
            side.forms[verb + 1 : verb + 2] == ["by"]
            or (before & _BE and "to" not in side.forms[verb - 1 : verb])
        )
    if not _PARTICIPLE.fullmatch(form) or (before & _HABER and "sido" not in before):
        return False
    return bool(before & _SER) or (has_agent and form.endswith(("do", "da", "dos", "das")))
