"""The logical negations of a sentence, found by their cue words. A language subclasses `Negations`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cnrc_sts.languages.tokens import Token


class Negation(NamedTuple):
    cues: tuple[int, ...]  # Token indices: two for "no vino nadie".


class Negations:
    """All words are in lower case."""

    cues: frozenset[str]
    idioms: Sequence[str] = ()  # Phrases that hold a cue and deny nothing.
    agreeing: frozenset[str] = frozenset()  # Cues that, after another in their clause, only agree with it.
    clause_ends = frozenset(".;:?!")
    prefixed: re.Pattern[str]  # A word with a denying prefix; the one group is its base.
    surely_prefixed: re.Pattern[str] | None = None  # The start of a word that denies, whatever its base.
    implicit: re.Pattern[str]  # Words that can carry a negation with no cue: "no logró" is "failed".
    mostly_in_idioms: frozenset[str] = frozenset()  # Of those: "doubt" is nearly always "no doubt".
    as_prefixes: frozenset[str] = frozenset()  # The cues by which a lexicon renders another language's affix.

    def find(self, tokens: Sequence[Token]) -> list[Negation]:
        """One negation for each thing denied: "no vino nadie" and "neither here nor there" count once."""
        words = [token.text.lower() for token in tokens]
        groups: list[list[int]] = []
        for index, word in enumerate(words):
            if word not in self.cues or self.denies_nothing(words, index):
                continue
            if groups and self._agrees(words, groups[-1][-1], index):
                groups[-1].append(index)
            else:
                groups.append([index])
        return [Negation(tuple(group)) for group in groups]

    def denies_nothing(self, words: list[str], index: int) -> bool:
        if words[index : index + 2] == ["no", "."] and "".join(words[index + 2 : index + 3]).isdigit():
            return True  # No. 5
        for idiom in self.idioms:
            parts = idiom.split() if words[index] in idiom else []
            for start in (index - offset for offset, part in enumerate(parts) if part == words[index]):
                if start >= 0 and words[start : start + len(parts)] == parts:
                    return self.is_idiomatic(idiom, words[:start], words[index + 1 :])
        return False

    def is_idiomatic(self, idiom: str, before: list[str], after: list[str]) -> bool:
        """For an idiom whose words can also be meant as they stand. `after` follows its cue."""
        return True

    def bases(self, word: str) -> list[str]:
        """The words that this one would deny, if its affix is one."""
        return [match[1]] if (match := self.prefixed.fullmatch(word)) else []

    def is_denying_word(self, words: Sequence[str], index: int, is_content: Sequence[bool]) -> bool:
        """Whether a word that is no cue denies as plainly as one: lacks, fails to."""
        return False

    def _agrees(self, words: list[str], earlier: int, index: int) -> bool:
        between = words[earlier + 1 : index]
        is_an_answer = words[earlier] == "no" and between[:1] == [","]  # "No, I won't."
        return self.clause_ends.isdisjoint(between) and (is_an_answer or words[index] in self.agreeing)
