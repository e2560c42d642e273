"""Flags for the translation errors that a similarity score passes over."""

from collections.abc import Callable, Collection

from cnrc_sts.base.errors import InputError
from cnrc_sts.features.analysis import Concerned, Pair
from cnrc_sts.features.analysis.reversal import reversed_roles
from cnrc_sts.features.flags import language, name, negation, number, omission, untranslated
from cnrc_sts.features.flags.flag import Flag

__all__ = ["FLAGS", "Flag", "find_flags"]

_CHECKS: dict[str, Callable[[Pair], Concerned]] = {
    "number": number.check,
    "negation": negation.check,
    "name": name.check,
    "roles": reversed_roles,
    "omission": omission.check,
    "untranslated": untranslated.check,
    "language": language.check,
}
FLAGS = (*_CHECKS, "empty")


def find_flags(pair: Pair, names: Collection[str] = FLAGS) -> list[Flag]:
    """Those of the named flags that the pair raises, in the order of FLAGS. Only their work is done."""
    if unknown := sorted(set(names) - set(FLAGS)):
        raise InputError(f"no flag is called {unknown[0]!r}: choose from {', '.join(FLAGS)}")
    if pair.is_empty:
        return [Flag("empty", (), ())] if "empty" in names else []
    flags = []
    for flag, check in _CHECKS.items():
        if flag in names and (finding := check(pair)):
            source, target = (tuple(sorted({int(index) for index in side})) for side in finding)
            flags.append(Flag(flag, source, target))
    return flags
