"""The table of flags, and the rule that raises each."""

from collections.abc import Callable, Collection, Iterable, Sequence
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
from cnrc_sts.text.preparation import Span

Located = tuple[Sequence[Span], Sequence[Span]] | None


class Rule(NamedTuple):
    """How a flag is found and explained."""

    locate: Callable[[Pair], Located] | None  # None for a flag that is raised elsewhere.
    meaning: str  # As it is explained to a reviewer.
    uses_encoder: bool = False


def _by_tokens(check: Callable[[Pair], Concerned]) -> Callable[[Pair], Located]:
    def locate(pair: Pair) -> Located:
        tokens = check(pair)
        return tokens and (pair.source.spans(map(int, tokens[0])), pair.target.spans(map(int, tokens[1])))

    return locate


def _garbled(pair: Pair) -> Located:
    spans = pair.source.prepared.garbled, pair.target.prepared.garbled
    return spans if any(spans) else None


RULES = {
    "number": Rule(_by_tokens(number.check), "a number, its sign or its unit differs"),
    "negation": Rule(_by_tokens(negation.check), "one side denies what the other states", True),
    "name": Rule(_by_tokens(name.check), "a person, place or organisation is replaced", True),
    "roles": Rule(_by_tokens(reversed_roles), "who did what to whom is reversed", True),
    "omission": Rule(_by_tokens(omission.check), "something is said on one side only", True),
    "meaning": Rule(None, "a word or phrase says something else", True),
    "untranslated": Rule(_by_tokens(untranslated.check), "words are left in the original language"),
    "language": Rule(_by_tokens(language.check), "a side is not in the expected language"),
    "placeholder": Rule(placeholder.locate, "a placeholder, tag, code or address is lost, added or changed"),
    "repetition": Rule(_by_tokens(repetition.check), "one side repeats itself"),
    "encoding": Rule(_garbled, "letters were garbled by a wrong character encoding"),
    "empty": Rule(lambda pair: ((), ()) if pair.is_empty else None, "a side is empty"),
    "plural": Rule(None, "a plural form is missing, empty or unusable"),
    # Only a whole catalogue shows these.
    "consistency": Rule(None, "it disagrees with another translation in the same catalogue"),
    "glossary": Rule(None, "a term is not translated as the glossary says"),
    "missing": Rule(None, "a text has no translation"),
}
FLAGS = tuple(RULES)
_CERTAIN = ("placeholder", "encoding", "empty")


def flag_names(names: Iterable[str] | str) -> tuple[str, ...]:
    """The named flags in their usual order. Names may be joined by commas, or be `all` or `none`."""
    listed = [names] if isinstance(names, str) else names
    wanted = {name.strip().lower() for each in listed for name in each.split(",")}
    if unknown := wanted - {*FLAGS, "all", "none"}:
        raise InputError(f"there is no flag named {min(unknown)!r}: choose from {', '.join(FLAGS)}")
    return tuple(name for name in FLAGS if name in wanted or "all" in wanted)


def find_flags(pair: Pair, names: Collection[str] = FLAGS) -> list[Finding]:
    """What the named rules find, in the order of FLAGS. With an empty side, only `empty` is raised."""
    rules = {"empty": RULES["empty"]} if pair.is_empty else RULES
    return [
        Finding(name, *pair.in_input_order(*spans), "error" if name in _CERTAIN else "warning")
        for name, rule in rules.items()
        if name in names and rule.locate and (spans := rule.locate(pair))
    ]
