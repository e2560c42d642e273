"""Spanish clauses."""

import re
from collections.abc import Iterator, Sequence

from cnrc_sts.languages.grammar import Grammar, ObjectPronoun, Participants, governed_by
from cnrc_sts.languages.tokens import word_set

_DIRECT_CLITICS = word_set("lo la los las")
_CLITICS = _DIRECT_CLITICS | {"le", "les"}
_PARTICIPLE = re.compile(r".*(?:[aií]d|[^n]t|ch|s)[oa]s?")
_HABER = word_set("he has ha hemos han había habían habrá habría haya hayan hubiera haber")
_SER = word_set("es son era eran fue fueron sido ser será serán sería sea sean siendo")
_IN_ENGLISH = {
    "me": ("i", "me"),
    "te": ("you", "you"),
    "nos": ("we", "us"),
    "lo": ("he", "him"),
    "la": ("she", "her"),
}
_AFTER_PREPOSITIONS = word_set("mí ti él ella usted ustedes nosotros ellos ellas conmigo contigo su sus")


class SpanishGrammar(Grammar):
    prepositions = word_set(
        "a al de del en con por para sobre entre desde hasta hacia tras ante según sin contra durante como"
    )
    determiners = word_set(
        "el la los las un una unos unas mi mis tu tus su sus este esta estos estas ese esa esos esas "
        "nuestro nuestra"
    )
    clause_breaks = Grammar.clause_breaks | word_set(
        "que pero porque cuando si mientras aunque donde quien quienes cual"
    )
    infinitive_marker = "a"
    agent_marker = "por"
    object_markers = word_set("a al")
    circumstance_markers = word_set("con por en")
    drops_subjects = True
    pleasing_verbs = re.compile(
        r"(gust|encant|agrad|apetec|fascin|apasion|falt|import|interes|pertenec|cae|cay|compon|form).*"
    )

    def is_passive(self, words: Sequence[str], verb: int, has_agent: bool) -> bool:
        form, before = words[verb], set(words[max(verb - 3, 0) : verb])
        is_active_perfect = bool(before & _HABER) and "sido" not in before
        if not _PARTICIPLE.fullmatch(form) or is_active_perfect:
            return False
        return bool(before & _SER) or (has_agent and form.endswith(("do", "da", "dos", "das")))

    def may_precede_verb(self, before: str, verb: str) -> bool:
        if before in _DIRECT_CLITICS and verb.endswith(("ó", "ron")):  # "La" is "her", not the article.
            return True
        return super().may_precede_verb(before, verb)

    def by_pronoun(
        self, words: Sequence[str], verb: int, before: dict[int, str], after: dict[int, str]
    ) -> Participants | None:
        clitic = words[verb - 1 - (words[verb - 1] in _HABER)]
        subject, fronted = governed_by(before, ""), governed_by(before, *self.object_markers)
        if clitic in _CLITICS and fronted and not subject:  # Al niño le mordió un perro.
            return Participants(governed_by(after, ""), fronted)
        if clitic in _DIRECT_CLITICS:  # El papel lo hace un niño.
            return Participants(governed_by(after, ""), subject)
        if clitic == "se" and self.object_markers.isdisjoint(words[verb + 1 : verb + 2]):  # Se venden casas.
            return Participants(set(), set())
        return None

    def pronouns_before_verbs(self, words: Sequence[str]) -> Iterator[ObjectPronoun]:
        for place, (before, clitic, verb) in enumerate(zip(["", *words], words, words[1:], strict=False)):
            if clitic not in _IN_ENGLISH or before in ("se", "me", "te", "nos"):
                continue
            is_the_article = clitic == "la" and not verb.endswith(("ó", "é", "í", "ron"))
            # A reflexive verb names its object after a preposition: me acuerdo de ti.
            is_reflexive = not _AFTER_PREPOSITIONS.isdisjoint(words[place + 2 : place + 5])
            if not (is_the_article or is_reflexive or self.pleasing_verbs.fullmatch(verb)):
                yield ObjectPronoun(place, *_IN_ENGLISH[clitic])
