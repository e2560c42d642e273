"""What shows who acts and who is acted on in a clause. A language subclasses `Grammar`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_NO_WORD = re.compile("(?!)")


class Participants(NamedTuple):
    actors: set[int]  # Word indices.
    undergoers: set[int]


class ObjectPronoun(NamedTuple):
    """A pronoun that stands just before its verb, and the English for it."""

    place: int
    as_subject: str
    as_object: str


class Grammar:
    """For languages that put the subject before the verb and the object after. Words are in lower case."""

    prepositions: frozenset[str]
    determiners: frozenset[str]
    clause_breaks = frozenset(".;:?!()")
    infinitive_marker: str
    agent_marker: str  # Of a passive.
    object_markers: frozenset[str]  # Prepositions that a person acted on may follow.
    circumstance_markers: frozenset[str]  # Prepositions that never belong to the verb.
    subject_pronouns: frozenset[str] = frozenset()
    object_pronouns: frozenset[str] = frozenset()
    drops_subjects = False
    mutual_verbs = _NO_WORD  # These say the same either way round.
    # A pleasing verb has for its subject what a liking verb has for its object: me gusta, I like.
    pleasing_verbs = _NO_WORD
    liking_verbs = _NO_WORD

    def is_passive(self, words: Sequence[str], verb: int, has_agent: bool) -> bool:
        raise NotImplementedError

    def may_precede_verb(self, before: str, verb: str) -> bool:
        return before == self.infinitive_marker or not (
            before in self.determiners or before in self.prepositions
        )

    def by_pronoun(
        self, words: Sequence[str], verb: int, before: dict[int, str], after: dict[int, str]
    ) -> Participants | None:
        """The participants, where a pronoun by the verb overrules word order.

        `before` and `after` give the content words of the clause, each with its preposition or "".
        """
        return None

    def pronouns_before_verbs(self, words: Sequence[str]) -> Iterator[ObjectPronoun]:
        return iter(())


def governed_by(words: dict[int, str], *prepositions: str) -> set[int]:
    return {word for word, preposition in words.items() if preposition in prepositions}
