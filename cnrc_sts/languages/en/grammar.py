"""English clauses."""

import re
from collections.abc import Sequence

from cnrc_sts.languages.grammar import Grammar
from cnrc_sts.languages.tokens import word_set

_BE = word_set("is are was were be been being am get gets got 's 're")


class EnglishGrammar(Grammar):
    prepositions = word_set(
        "of to in on at by for with from about into onto over after before during against without as than"
    )
    determiners = word_set("the a an my your his her its our their this these those")
    clause_breaks = Grammar.clause_breaks | word_set(
        "that but because when if while although where who which whom"
    )
    infinitive_marker = "to"
    agent_marker = "by"
    object_markers = word_set("to")
    circumstance_markers = word_set("with by in")
    subject_pronouns = word_set("i you he she it we they")
    object_pronouns = word_set("me you him her us them")
    mutual_verbs = re.compile(r"(meet|met|marr|resembl|equal|border|becom|becam|remain|mean).{0,4}")
    liking_verbs = re.compile(
        r"(lik|dislik|lov|enjoy|ador|fanc|lack|need|miss|car|own|consist|compris|includ).*"
    )

    def is_passive(self, words: Sequence[str], verb: int, has_agent: bool) -> bool:
        if words[verb].endswith("ing"):
            return False
        follows_be = not _BE.isdisjoint(words[max(verb - 3, 0) : verb]) and "to" not in words[verb - 1 : verb]
        return follows_be or "by" in words[verb + 1 : verb + 2]
