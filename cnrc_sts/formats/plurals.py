"""Which numbers each plural form serves by CLDR's rules, and the forms that a translation must have."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from cnrc_sts.base.wording import first_few
from cnrc_sts.text.choices import CATEGORIES, Choice
from cnrc_sts.text.message import Fault, Severity

# A form for millions alone, as French has, or for fractions alone, is not asked for.
NUMBERS = range(1001)

Numbers = Mapping[str, Sequence[int]]


@lru_cache(maxsize=1000)
def categories(tag: str, kind: str = "plural") -> Numbers:
    """The whole numbers of each of a language's categories, in CLDR's order. Empty if CLDR lacks it."""
    from babel import Locale, UnknownLocaleError

    for name in (tag, tag.partition("-")[0]):
        try:
            locale = Locale.parse(name, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
        rule = locale.ordinal_form if kind == "selectordinal" else locale.plural_form
        found = defaultdict(list)
        for number in NUMBERS:
            found[rule(number)].append(number)
        return {category: found[category] for category in CATEGORIES if category in found}
    return {}


def served(choice: Choice, tag: str) -> Numbers:
    """The whole numbers that each branch of a plural is shown for. A branch that has none is left out."""
    if choice.numbers is not None:
        return choice.numbers
    selectors = tuple(choice.branches)
    return _served(selectors, choice.default, tag, choice.kind, choice.offset, choice.has_own_zero)


@lru_cache(maxsize=1000)
def _served(
    selectors: tuple[str, ...], default: str, tag: str, kind: str, offset: int, has_own_zero: bool
) -> Numbers:
    own = categories(tag, kind) or {"zero": [0], "one": [1], "two": [2], "other": NUMBERS[3:]}
    category_of = {number: category for category, numbers in own.items() for number in numbers}
    found = defaultdict(list)
    for number in NUMBERS:
        named = "zero" if has_own_zero and not number else None
        wanted = f"={number}", named, category_of.get(abs(number - offset))
        found[next((each for each in wanted if each and each in selectors), default)].append(number)
    return {selector: numbers for selector, numbers in found.items() if selector in selectors}


def missing_forms(choice: Choice, tag: str) -> list[str]:
    """The categories that a plural lacks. Branches for exact numbers may make up for one."""
    if choice.kind == "select" or choice.numbers is not None:
        return []
    exact = {int(each[1:]) - choice.offset for each in choice.branches if each[1:].isdecimal()}
    if 1 in exact:
        exact.add(0 if 0 in categories(tag, choice.kind).get("one", ()) else 1)  # French 0 may go either way.
    needed = [name for name, numbers in categories(tag, choice.kind).items() if not exact.issuperset(numbers)]
    if choice.needs_other and "other" not in needed:
        needed.append("other")
    missing = [name for name in needed if name not in choice.branches]
    is_default_free = choice.default == "other" and "other" not in categories(tag, choice.kind)
    return [] if choice.lends_default and is_default_free and missing == ["many"] else missing


def faults(choice: Choice, tag: str, severity: Severity) -> Iterator[Fault]:
    """What is wrong with the set of a plural's forms. `severity` is for a missing one that is not `other`."""
    if choice.numbers is not None:
        return
    if unknown := [each for each in choice.branches if each not in CATEGORIES and each[:1] != "="]:
        yield Fault("plural", f"no plural form is named {first_few(unknown)}")
    if missing := missing_forms(choice, tag):
        names = " and ".join(filter(None, (", ".join(missing[:-1]), missing[-1])))
        note = f"the forms {names} are missing" if missing[1:] else f"the form {names} is missing"
        yield Fault("plural", note, "error" if "other" in missing else severity)
