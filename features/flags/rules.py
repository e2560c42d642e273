"""The table of flags, and the rule that raises each."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from cnrc_sts.base.errors import InputError
from cnrc_sts.features.analysis import Concerned, Pair
from cnrc_sts.features.analysis.reversal import reversed_roles
from cnrc_sts.features.flags import (
    language,
    name,
    negation,
    number,
    omission,
    placeholder,
    repetition,
    untranslated,
)
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.text.message import Facts, Fault


class Rule(NamedTuple):
    """How a flag is found and explained."""

    locate: Callable[[Pair], Finding | None] | None  # None for a flag that is raised elsewhere.
    meaning: str  # As it is explained to a reviewer.
    uses_encoder: bool = False


def _by_tokens(flag: str, check: Callable[[Pair], Concerned]) -> Callable[[Pair], Finding | None]:
    def find(pair: Pair) -> Finding | None:
        if not (tokens := check(pair)):
            return None
        spans = pair.source.spans(map(int, tokens[0])), pair.target.spans(map(int, tokens[1]))
        return Finding(flag, *pair.in_input_order(*spans))

    return find


def _garbled(pair: Pair) -> Finding | None:
    spans = pair.in_input_order(pair.source.prepared.garbled, pair.target.prepared.garbled)
    return Finding("encoding", *spans, "error") if any(spans) else None


def _empty(pair: Pair) -> Finding | None:
    return Finding("empty", (), (), "error") if pair.is_empty else None


RULES = {
    "number": Rule(_by_tokens("number", number.check), "a number, its sign or its unit differs"),
    "negation": Rule(_by_tokens("negation", negation.check), "one side denies what the other states", True),
    "name": Rule(_by_tokens("name", name.check), "a person, place or organisation is replaced", True),
    "roles": Rule(_by_tokens("roles", reversed_roles), "who did what to whom is reversed", True),
    "omission": Rule(_by_tokens("omission", omission.check), "something is said on one side only", True),
    "meaning": Rule(None, "a word or phrase says something else", True),
    "untranslated": Rule(
        _by_tokens("untranslated", untranslated.check), "words are left in the original language"
    ),
    "language": Rule(_by_tokens("language", language.check), "a side is not in the expected language"),
    "placeholder": Rule(placeholder.locate, "a placeholder, tag, code or address is lost, added or changed"),
    "repetition": Rule(_by_tokens("repetition", repetition.check), "one side repeats itself"),
    "encoding": Rule(_garbled, "letters were garbled by a wrong character encoding"),
    "empty": Rule(_empty, "a side is empty"),
    "plural": Rule(lambda _: None, "a plural form is missing, empty or unusable"),  # From its faults alone.
    # Only a whole catalogue shows these.
    "consistency": Rule(None, "it disagrees with another translation in the same catalogue"),
    "glossary": Rule(None, "a term is not translated as the glossary says"),
    "missing": Rule(None, "a text has no translation"),
}
FLAGS = tuple(RULES)


def flag_names(names: Iterable[str] | str) -> tuple[str, ...]:
    """The named flags in their usual order. Names may be joined by commas, or be `all` or `none`."""
    listed = [names] if isinstance(names, str) else names
    wanted = {name.strip().lower() for each in listed for name in each.split(",")}
    if unknown := wanted - {*FLAGS, "all", "none"}:
        raise InputError(f"there is no flag named {min(unknown)!r}: choose from {', '.join(FLAGS)}")
    return tuple(name for name in FLAGS if name in wanted or "all" in wanted)


def find_flags(pair: Pair, names: Collection[str] = FLAGS) -> list[Finding]:
    """What the named rules find, with the faults that the pair's catalogue noted, in the order of FLAGS.

    With an empty side only `empty` is raised, or the fault that explains it.
    """
    facts = _facts_of_translation(pair)
    possible = set(RULES)
    if pair.is_empty:
        possible = {fault.flag for fault in facts.faults} or {"empty"}
    elif facts.is_translation and pair.source.language == pair.target.language:
        possible.remove("untranslated")  # British English mostly is a copy.
    findings = []
    for flag in (flag for flag in FLAGS if flag in names and flag in possible):
        locate = RULES[flag].locate if flag == "empty" or not pair.is_empty else None
        finding = locate(pair) if locate else None
        for fault in facts.faults:
            if fault.flag == flag:
                finding = _with_fault(finding or Finding(flag, (), ()), fault)
        if finding:
            findings.append(finding._replace(severity="warning") if facts.is_draft else finding)
    return findings


def _facts_of_translation(pair: Pair) -> Facts:
    sides = (side.prepared.facts for side in (pair.source, pair.target))
    return next((facts for facts in sides if facts and facts.is_translation), Facts())


def _with_fault(finding: Finding, fault: Fault) -> Finding:
    note = f"{finding.note}; {fault.note}" if finding.note else fault.note
    return finding._replace(severity="error" if fault.severity == "error" else finding.severity, note=note)
