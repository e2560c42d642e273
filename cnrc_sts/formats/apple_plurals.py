"""Apple's formats with variables, as in "%#@files@ in %#@folders@", in .stringsdict and .xcstrings."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from cnrc_sts.text.choices import Choice, Pattern
from cnrc_sts.text.printf import APPLE

_VARIABLE = re.compile(r"%(?:(?P<place>[1-9]\d{0,3})\$|\d)?#@(?P<variable>\w{1,100})@")
_DIRECTIVE = re.compile(rf"{_VARIABLE.pattern}|{APPLE.pattern.pattern.replace('<place>', '<own_place>')}")
_MOST_VARIABLES = 50  # In one message, with each use counted: variables may name each other.

# From a variable's name: its choice, and its argument if the file says which that is.
Lookup = Callable[[str], tuple[Choice, int | None] | None]


class VariableError(ValueError):
    """A format names a variable that is not defined, or too many."""


def expanded(text: str, lookup: Lookup) -> Pattern:
    """The format with each variable's choice in its place. Each choice is named for its argument."""
    uses = count(1)
    is_simple = bool(_VARIABLE.search(text)) and len(_DIRECTIVE.findall(text)) == 1

    def expand(text: str, first: int, is_numbered: bool) -> Pattern:
        """One branch may leave out its count, so beside others each directive must say which it takes."""
        parts: list[str | Choice] = []
        places, done = count(first), 0
        for match in _DIRECTIVE.finditer(text):
            parts.append(text[done : match.start()])
            done = match.end()
            if match["variable"]:
                parts.append(variable(match["variable"], int(match["place"] or next(places))))
            elif match["type"] and not match["own_place"] and is_numbered:
                parts.append(f"%{next(places)}${match[0][1:]}")
            else:
                parts.append(match[0])
        return _joined([*parts, text[done:]])

    def variable(name: str, place: int) -> Choice:
        if next(uses) > _MOST_VARIABLES:
            raise VariableError(f"it uses variables more than {_MOST_VARIABLES} times")
        if not (found := lookup(name)):
            raise VariableError(f"the variable {name} is not defined")
        choice, place = found[0], found[1] or place
        branches = {
            selector: branch._replace(
                pattern=expand(str(branch.pattern[0]), place, place > 1 or not is_simple)
            )
            for selector, branch in choice.branches.items()
        }
        return replace(choice, branches=branches, name=str(place))

    return expand(text, 1, True) if _VARIABLE.search(text) else [text]


def _joined(parts: list[str | Choice]) -> Pattern:
    joined: list[str | Choice] = []
    for part in parts:
        if isinstance(part, str) and joined and isinstance(joined[-1], str):
            joined[-1] += part
        else:
            joined.append(part)
    return joined
