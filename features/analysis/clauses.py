"""Who acts and who is acted on around a verb, read from word order, prepositions and voice.

This is far cheaper than labelling roles, so it picks out the few pairs that are worth labelling.
"""

from cnrc_sts.features.analysis.sentence import Sentence
from cnrc_sts.languages.grammar import Grammar, Participants, governed_by

REACH = 10  # Words on either side of a verb.

_LONGEST_PHRASE = 6  # Tokens from a preposition to its noun.


class Clauses:
    def __init__(self, side: Sentence, grammar: Grammar) -> None:
        self.side, self.grammar = side, grammar
        self._tokens = [token.text.lower() for token in side.tokens]

    def possible_verbs(self) -> list[int]:
        """Leaves out most nouns and names, and words with no room for a subject and an object."""
        side, has_names = self.side, not self.side.text.istitle()
        return [
            word
            for word in range(1, len(side.words) - 1)
            if side.is_content[word]
            and side.forms[word].isalpha()
            and not (has_names and side.tokens[side.words[word]].text.istitle())
            and self.grammar.may_precede_verb(side.forms[word - 1], side.forms[word])
        ]

    def participants(self, verb: int) -> Participants:
        grammar, forms = self.grammar, self.side.forms
        before, after = self._neighbours(verb, -1), self._neighbours(verb, 1)
        subject = governed_by(before, "")
        if grammar.is_passive(forms, verb, grammar.agent_marker in after.values()):
            objects = governed_by(after, "", *grammar.object_markers)
            return Participants(governed_by(after, grammar.agent_marker), subject | objects)
        if overruling := grammar.by_pronoun(forms, verb, before, after):
            return overruling
        # A preposition right after the verb belongs to it: look at, depender de.
        markers = {"", *grammar.object_markers, *forms[verb + 1 : verb + 2]} - grammar.circumstance_markers
        return Participants(subject, governed_by(after, *markers))

    def _neighbours(self, verb: int, step: int) -> dict[int, str]:
        """The content words on one side of the verb in its clause, each with the preposition governing it."""
        side, found = self.side, dict[int, str]()
        last = side.words[verb]
        for word in range(verb + step, min(max(verb + step * REACH, -1), len(side.words)), step):
            token = side.words[word]
            passed = self._tokens[token:last] if step < 0 else self._tokens[last + 1 : token + 1]
            comma_ends_it = step > 0 or "" in found.values()  # Before the verb, only once past the subject.
            if not self.grammar.clause_breaks.isdisjoint(passed) or ("," in passed and comma_ends_it):
                break
            if side.is_content[word] and self._tokens[token] not in self.grammar.prepositions:
                found[word] = self._governor(token, side.words[verb] if step > 0 else -1)
            last = token
        return found

    def _governor(self, token: int, floor: int) -> str:
        is_determined = False
        for earlier in (self._tokens[at] for at in range(token - 1, max(floor, token - _LONGEST_PHRASE), -1)):
            if earlier in self.grammar.prepositions:
                return earlier
            if is_determined or earlier == "," or earlier in self.grammar.clause_breaks:
                break
            is_determined = earlier in self.grammar.determiners
        return ""
