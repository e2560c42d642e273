"""The logical negations of a sentence, found by their cue words."""

# ruff: noqa: SIM905

from collections.abc import Sequence
from typing import NamedTuple

from cnrc_sts.base.text import Language, Token


class Negation(NamedTuple):
    cues: tuple[int, ...]  # Token indices: two for "no vino nadie".


_CUES: dict[Language, frozenset[str]] = {
    "es": frozenset(
        "no ni nunca jamás jamas nadie nada ningún ningun ninguno ninguna ningunos ningunas "
        "tampoco sin".split()
    ),
    "en": frozenset(
        "not n't no never nobody nothing none nowhere neither nor cannot without noone "
        "dont doesnt didnt isnt arent wasnt werent cant couldnt wouldnt shouldnt hasnt havent wont".split()
    ),
}

# Phrases that hold a cue and deny nothing.
_IDIOMS: dict[Language, tuple[str, ...]] = {
    "es": (
        *("sin embargo", "no obstante", "no solo", "no sólo", "no solamente", "no únicamente", "sin duda"),
        *("sin lugar a dudas", "sin ninguna duda", "nada más", "nada menos", "de nada", "más que nada"),
        *("antes que nada", "que nunca", "que nadie", "que nada", "como nunca", ", ¿ no ?", ", no ?"),
        *("no gubernamental", "no gubernamentales", "a no ser que", "o no", "hasta que no"),
    ),
    "en": (
        *("not only", "not just", "not merely", "no doubt", "without doubt", "without a doubt"),
        *("no matter", "no sooner", "none the less", "or not", "not to mention", "last but not least"),
    ),
}
_ONLY_AFTER_COMPARATIVE = ("que nunca", "que nadie", "que nada")
_COMPARATIVES = frozenset(["más", "menos", "mejor", "peor", "mayor", "antes"])

# A Spanish cue of this kind after another in its clause agrees with it: "no dijo nada a nadie".
_AGREEING = _CUES["es"] - {"no", "sin"}
_CLAUSE_ENDS = frozenset([".", ";", ":", "?", "!", "pero", "sino", "aunque", "porque", "mientras", "y"])
_SUBJECTS = frozenset(["i", "you", "he", "she", "it", "we", "they", "there"])


def may_be_negated(words: Sequence[str], language: Language) -> bool:
    """A quick test of lowercased words: without a cue there is nothing to find."""
    return not _CUES[language].isdisjoint(words)


def find_negations(tokens: Sequence[Token], language: Language) -> list[Negation]:
    """One negation for each thing denied: "no vino nadie" and "neither here nor there" count once."""
    cues = _CUES[language]
    found = [index for index, token in enumerate(tokens) if token.text.lower() in cues]
    if not found:
        return []
    words = [token.text.lower() for token in tokens]
    groups: list[list[int]] = []
    for index in found:
        if _denies_nothing(words, index, language):
            continue
        if groups and _agrees(words, groups[-1][-1], index, language):
            groups[-1].append(index)
        else:
            groups.append([index])
    return [Negation(tuple(group)) for group in groups]


def _agrees(words: list[str], earlier: int, index: int, language: Language) -> bool:
    between = words[earlier + 1 : index]
    if not _CLAUSE_ENDS.isdisjoint(between):
        return False
    if words[index] in ("ni", "nor") or (words[earlier] == "no" and between[:1] == [","]):  # "No, I won't."
        return True
    return language == "es" and words[index] in _AGREEING


def _denies_nothing(words: list[str], index: int, language: Language) -> bool:
    ahead = [*words[index + 1 : index + 4], "", "", ""]
    if words[index] == "no" and ahead[0] == "." and ahead[1].isdigit():  # No. 5
        return True
    if (
        words[index] == "n't"
        and ahead[0] in _SUBJECTS
        and ahead[1] == "?"
        and "," in words[index - 2 : index]
    ):
        return True  # A question tag.
    for idiom in _IDIOMS[language]:
        if words[index] not in idiom:
            continue
        parts = idiom.split()
        for offset, part in enumerate(parts):
            start = index - offset
            if part == words[index] and start >= 0 and words[start : start + len(parts)] == parts:
                if idiom in _ONLY_AFTER_COMPARATIVE:
                    return not _COMPARATIVES.isdisjoint(words[max(start - 3, 0) : start])
                if idiom == "de nada":
                    return start == 0
                if idiom in ("o no", "or not"):
                    return (
                        language == "en" or not ahead[0].isalpha() or "si" in words[max(start - 8, 0) : start]
                    )
                return True
    return False
