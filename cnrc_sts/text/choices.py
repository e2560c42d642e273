"""One model of a message for every format: text, and choices among branches such as plural forms."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

CATEGORIES = ("zero", "one", "two", "few", "many", "other")  # CLDR's, in its order.


class Branch(NamedTuple):
    """What a choice shows for one selector."""

    pattern: "Pattern"
    line: int = 0  # Where it has a line of its own.
    key: str = ""  # Where it has a key of its own, as i18next's forms do.


@dataclass(frozen=True, eq=False)
class Choice:
    """A part of a message that depends on a number or on a keyword."""

    kind: str  # plural, selectordinal or select
    branches: Mapping[str, Branch]  # By selector: a category, a number as in "=1", or a keyword.
    name: str = ""  # Of the variable that decides.
    count: str = ""  # The key of the placeholder that shows the number, if the format always provides one.
    offset: int = 0
    default: str = "other"
    needs_other: bool = True  # Even in a language that uses it for fractions alone.
    lends_default: bool = False  # Whether a default with no numbers of its own may stand for one category.
    has_own_zero: bool = False  # Whether `zero` serves 0 in every language.
    numbers: Mapping[str, Sequence[int]] | None = None  # That each branch serves, where CLDR does not say.

    @property
    def fallback(self) -> str:
        """The selector of the branch that serves when no other does."""
        return self.default if self.default in self.branches else next(reversed(list(self.branches)))


Pattern = Sequence[str | Choice]


def choices_in(pattern: Pattern) -> Iterator[Choice]:
    """Its choices, nested ones included."""
    for part in pattern:
        if isinstance(part, Choice):
            yield part
            for branch in part.branches.values():
                yield from choices_in(branch.pattern)


def texts_in(pattern: Pattern) -> Iterator[str]:
    """Its stretches of text, in every branch."""
    for part in pattern:
        if isinstance(part, str):
            yield part
        else:
            for branch in part.branches.values():
                yield from texts_in(branch.pattern)
