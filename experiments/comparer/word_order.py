"""Changes of English word order that keep the meaning, so that not every change is taken for an error."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import simplemma

from cnrc_sts.features.comparer.examples import Example
from experiments.comparer.corpora import Translation

# Each verb's base, past and participle, where the last two are not its base with -ed.
_IRREGULAR = """beat/beat/beaten bite/bit/bitten break/broke/broken bring/brought/brought build/built/built
buy/bought/bought catch/caught/caught choose/chose/chosen cut/cut/cut draw/drew/drawn drink/drank/drunk
drive/drove/driven eat/ate/eaten feed/fed/fed find/found/found forget/forgot/forgotten hear/heard/heard
hide/hid/hidden hit/hit/hit hold/held/held hurt/hurt/hurt lose/lost/lost make/made/made read/read/read
ride/rode/ridden see/saw/seen sell/sold/sold shoot/shot/shot sing/sang/sung steal/stole/stolen
teach/taught/taught throw/threw/thrown wear/wore/worn win/won/won write/wrote/written"""
_PARTICIPLES = {form: verb.split("/")[-1] for verb in _IRREGULAR.split() for form in verb.split("/")[:2]}
_NO_PASSIVE = re.compile("used|wanted|looked|seemed|lived|died|lacked|resembled|arrived|stayed|slept")

_LINK = "in|on|at|with|to|for|from|into|of|by|up|down|out|off|and|that|who|while|near|over|under|through|as"
_WORD = rf"(?!(?:{_LINK}|is|are|was|were|has|had|have|not|an?|the|yesterday|today|again|\w+ly)\b)[a-z]+"
_NOUN_PHRASE = rf"(?:(?i:the|an?|my|our|your|this|some|two|three)(?: {_WORD}){{1,2}}?|Tom|Mary|John)"
_CLAUSE = re.compile(
    rf"(?P<agent>{_NOUN_PHRASE}) (?P<verb>(?:is|are) [a-z]+ing|[a-z]+) (?P<patient>{_NOUN_PHRASE})"
    r"(?P<rest>(?: (?:in|on|at|with|into|near|yesterday)\b[^,]*)?\.)"
)
_LAST_PHRASE = re.compile(
    r'(?P<main>[A-Z][^,;:"]{12,}?),? (?P<phrase>'
    r'(?:when|if|because|although|while|after|before) [^,;:"]{8,}'
    r"|(?:in|on|during) (?:\d{4}|[A-Z][a-z]+(?: [A-Z][a-z]+)?)"
    r"|yesterday|today|tomorrow|(?:last|every) (?:day|night|week|month|year))\."
)
# What cannot do without the phrase that follows it.
_INCOMPLETE = re.compile(
    r"\b(?:ask|know|knew|wonder|sure|see|tell|told|matter)"
    rf"|\b(?:{_LINK}|is|are|was|were|am|be|been|live[sd]?|or|but|the|until|since|than"
    r"|almost|even|just|\w+ly)$"
)
_HARMLESS = (4.5, 5.0), 0.0, (), ()


class Clause(NamedTuple):
    agent: str
    participle: str
    patient: str
    rest: str
    is_progressive: bool

    def passive(self) -> str:
        is_plural = re.search(r"[^su]s$|^(two|three) |(men|children|people|police)$", self.patient)
        forms = ("is being", "are being") if self.is_progressive else ("was", "were")
        text = f"{self.patient} {forms[bool(is_plural)]} {self.participle} by {self.agent}{self.rest}"
        return text[0].upper() + text[1:]


def _inside_a_sentence(text: str) -> str:
    is_a_name = re.match(r"(?:I|Tom|Mary|John)\b|(?!The )\w+ [A-Z]\w", text)
    is_common = not is_a_name and simplemma.is_known(re.split(r"\W", text)[0].lower(), "en")
    return text[0].lower() + text[1:] if is_common else text


def clause_of(english: str) -> Clause | None:
    if not (match := _CLAUSE.fullmatch(english)):
        return None
    verb, is_progressive = match["verb"].split()[-1], " " in match["verb"]
    if is_progressive:
        regular = re.sub("(?<=[^aeiou])y$", "i", verb.removesuffix("ing")) + "ed"
        verb = _PARTICIPLES.get(simplemma.lemmatize(verb, "en"), regular)
    else:
        verb = _PARTICIPLES.get(verb, verb)
    is_participle = verb in _PARTICIPLES.values() or (verb.endswith("ed") and simplemma.is_known(verb, "en"))
    if not is_participle or _NO_PASSIVE.fullmatch(verb) or match["agent"].lower() == match["patient"].lower():
        return None
    return Clause(_inside_a_sentence(match["agent"]), verb, match["patient"], match["rest"], is_progressive)


def passives(pairs: Iterable[Translation]) -> list[list[Example]]:
    """The passive turns the order and keeps the meaning. With its roles reversed, it does the opposite."""
    groups = []
    for foreign, english in pairs:
        if clause := clause_of(english):
            reversed_roles = clause._replace(agent=clause.patient, patient=clause.agent).passive()
            right = Example(foreign, clause.passive(), *_HARMLESS)
            groups.append([right, Example(foreign, reversed_roles, (1.8, 3.4), 1.0)])
    return groups


def fronted(pairs: Iterable[Translation]) -> list[list[Example]]:
    """A closing phrase of time, place or cause moves to the front."""
    groups = []
    for foreign, english in pairs:
        if (match := _LAST_PHRASE.fullmatch(english)) and not _INCOMPLETE.search(match["main"]):
            moved = f"{match['phrase']}, {_inside_a_sentence(match['main'])}."
            groups.append([Example(foreign, moved[0].upper() + moved[1:], *_HARMLESS)])
    return groups
