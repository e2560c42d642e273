"""The table of flags, and the rule that raises each."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from cnrc_sts.base.errors import InputError
from cnrc_sts.features.analysis import Concerned, Pair
from cnrc_sts.features.flags import (
    bounds,
    branches,
    chatter,
    code,
    dates,
    keys,
    language,
    left_words,
    name,
    negation,
    number,
    omission,
    placeholder,
    repetition,
    roles,
    swaps,
    units,
    untranslated,
)
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.text.message import Facts, Fault

Locator = Callable[[Pair], Finding | None]


class Rule(NamedTuple):
    """How a flag is found and explained.

    Saved risk models were fitted to what `suspect` finds, so that never changes. The locators look closer:
    they clear some suspects, and find what it misses.
    """

    locators: tuple[Locator, ...]  # The first to find something raises the flag.
    meaning: str  # As it is explained to a reviewer.
    uses_encoder: bool = False
    suspect: Locator | None = None


def _by_tokens(flag: str, check: Callable[[Pair], Concerned]) -> Locator:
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
    "number": Rule(
        (_by_tokens("number", number.check), units.locate, dates.locate, bounds.locate),
        "a number or a date, or its sign, unit or limit, differs",
        suspect=_by_tokens("number", number.suspect),
    ),
    "negation": Rule(
        (_by_tokens("negation", negation.check),),
        "one side denies what the other states",
        uses_encoder=True,
        suspect=_by_tokens("negation", negation.suspect),
    ),
    "name": Rule(
        (_by_tokens("name", name.check),),
        "a person, place or organisation is replaced",
        uses_encoder=True,
        suspect=_by_tokens("name", name.suspect),
    ),
    "roles": Rule(
        (_by_tokens("roles", roles.check),),
        "who did what to whom is reversed",
        uses_encoder=True,
        suspect=_by_tokens("roles", roles.suspect),
    ),
    "omission": Rule(
        (chatter.locate, _by_tokens("omission", omission.check)),
        "something is said on one side only",
        uses_encoder=True,
        suspect=_by_tokens("omission", omission.suspect),
    ),
    "meaning": Rule((), "a word or phrase says something else", uses_encoder=True),
    "untranslated": Rule(
        (
            _by_tokens("untranslated", untranslated.check),
            branches.locate_copied,
            _by_tokens("untranslated", left_words.check),
        ),
        "words are left in the original language",
        suspect=_by_tokens("untranslated", untranslated.suspect),
    ),
    "language": Rule(
        (_by_tokens("language", language.check), language.locate_script),
        "a side is not in the expected language",
    ),
    "placeholder": Rule(
        (placeholder.locate, code.locate, keys.locate, swaps.locate),
        "a placeholder, tag, code or address is lost, added or changed",
    ),
    "repetition": Rule(
        (_by_tokens("repetition", repetition.check),),
        "one side repeats itself",
        suspect=_by_tokens("repetition", repetition.suspect),
    ),
    "encoding": Rule((_garbled,), "letters were garbled by a wrong character encoding"),
    "empty": Rule((_empty,), "a side is empty"),
    "plural": Rule((branches.locate_empty,), "a plural form is missing, empty or unusable"),
    # Only a whole catalogue shows these.
    "consistency": Rule((), "it disagrees with another translation in the same catalogue"),
    "glossary": Rule((), "a term is not translated as the glossary says"),
    "missing": Rule((), "a text has no translation"),
}
FLAGS = tuple(RULES)


def flag_names(names: Iterable[str] | str) -> tuple[str, ...]:
    """The named flags in their usual order. Names may be joined by commas, or be `all` or `none`."""
    listed = [names] if isinstance(names, str) else names
    wanted = {name.strip().lower() for each in listed for name in each.split(",")}
    if unknown := wanted - {*FLAGS, "all", "none"}:
        raise InputError(f"there is no flag named {min(unknown)!r}: choose from {', '.join(FLAGS)}")
    return tuple(name for name in FLAGS if name in wanted or "all" in wanted)


def uses_encoder(names: Collection[str], languages: Iterable[Language]) -> bool:
    """Whether any of these flags does on pairs in those languages. All but `meaning` go by a pack's rules."""
    packs = map(pack_of, languages)
    has_rules = all(each.negations or each.names or each.grammar or each.relative_length for each in packs)
    return "meaning" in names or (has_rules and any(RULES[name].uses_encoder for name in names))


def find_flags(pair: Pair, names: Collection[str] = FLAGS) -> list[Finding]:
    """What the named rules find, with the faults that the pair's catalogue noted, in the order of FLAGS.

    With an empty side only `empty` is raised, or the fault that explains it.
    """
    facts, findings = _facts_of_translation(pair), []
    for flag in (flag for flag in _possible_flags(pair) if flag in names):
        finding = _located(pair, flag)
        for fault in facts.faults:
            if fault.flag == flag:
                finding = _with_fault(finding or Finding(flag, (), ()), fault)
        if finding:
            findings.append(finding._replace(severity="warning") if facts.is_draft else finding)
    return findings


def _located(pair: Pair, flag: str) -> Finding | None:
    """It is remembered, since a ceiling on the score may have asked already."""
    if (key := (_located, flag)) not in pair.memo:
        locators = RULES[flag].locators if flag == "empty" or not pair.is_empty else ()
        pair.memo[key] = next(filter(None, (locate(pair) for locate in locators)), None)
    finding: Finding | None = pair.memo[key]
    return finding


def find_suspects(pair: Pair) -> list[Finding]:
    """What the rules suspect before they look closer, which is what a risk model weighs."""
    suspects = () if pair.is_empty else (RULES[flag].suspect for flag in _possible_flags(pair))
    return [finding for suspect in suspects if suspect and (finding := suspect(pair))]


def find_equal_numbers(pair: Pair) -> list[Finding]:
    """Numbers that only look unlike."""
    finding = _by_tokens("number", number.equal_when_reread)(pair)
    return [finding] if finding else []


def _possible_flags(pair: Pair) -> list[str]:
    facts = _facts_of_translation(pair)
    if pair.is_empty:
        explaining = {fault.flag for fault in facts.faults} or {"empty"}
        return [flag for flag in FLAGS if flag in explaining]
    may_be_a_copy = facts.is_translation and pair.source.language == pair.target.language  # British English.
    return [flag for flag in FLAGS if flag != "untranslated" or not may_be_a_copy]


def _facts_of_translation(pair: Pair) -> Facts:
    sides = (side.prepared.facts for side in (pair.source, pair.target))
    return next((facts for facts in sides if facts and facts.is_translation), Facts())


def _with_fault(finding: Finding, fault: Fault) -> Finding:
    note = f"{finding.note}; {fault.note}" if finding.note else fault.note
    return finding._replace(severity="error" if fault.severity == "error" else finding.severity, note=note)
