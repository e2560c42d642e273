"""Options that several functions and commands share, each declared once.

A group of them is a TypedDict whose fields are annotated with an `Option`. A function takes the group as
`**options: Unpack[Group]`, and a command makes its flags from the same fields.
"""

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast, get_args, get_type_hints

from cnrc_sts.base.errors import InputError, argument

P = ParamSpec("P")
T = TypeVar("T")


class Option(NamedTuple):
    """An option's default, and how help describes it."""

    default: Any
    help: str
    metavar: str | None = None
    choices: Sequence[str] | None = None
    is_repeatable: bool = False  # As a flag.


def declared(group: type) -> dict[str, tuple[Any, Option]]:
    """The type and the `Option` of each field."""
    return {name: get_args(hint) for name, hint in get_type_hints(group, include_extras=True).items()}


def with_defaults(group: type[T], given: Mapping[str, Any]) -> T:
    """Every option of the group, as given or else by default. Raises for a value that is no choice."""
    options = {}
    for name, (_, option) in declared(group).items():
        options[name] = value = given.get(name, option.default)
        if option.choices and value not in option.choices:
            *others, last = option.choices
            raise InputError(f"{argument(name)} must be {', '.join(others)} or {last}, not {value!r}")
    return cast(T, options)


def shows_keywords(function: Callable[P, T]) -> Callable[P, T]:
    """Spell out a function's `**options` in its signature and docstring, and refuse any other keyword."""
    signature = inspect.signature(function)
    *own, options = signature.parameters.values()
    fields = declared(get_args(options.annotation)[0])
    keywords = [
        inspect.Parameter(name, options.KEYWORD_ONLY, default=option.default, annotation=kind)
        for name, (kind, option) in fields.items()
    ]
    signature = signature.replace(parameters=[*own, *keywords])

    @wraps(function)
    def checked(*arguments: P.args, **given: P.kwargs) -> T:
        if unknown := given.keys() - signature.parameters.keys():
            raise TypeError(f"{function.__name__}() got an unexpected keyword argument {min(unknown)!r}")
        return function(*arguments, **given)

    lines = [
        textwrap.fill(f"{name}: {option.help}", 100, initial_indent=" " * 4, subsequent_indent=" " * 8)
        for name, (_, option) in fields.items()
    ]
    checked.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Other keywords:", *lines])
    vars(checked)["__signature__"] = signature
    return checked
