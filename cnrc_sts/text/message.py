"""A text from a catalogue, which brings along what its file says about it."""

from typing import Literal, NamedTuple, Self

Severity = Literal["error", "warning"]


class Fault(NamedTuple):
    """Something wrong with a translation that only its whole entry shows, such as a missing plural form."""

    flag: str
    note: str  # What is wrong, in a clause for the reader.
    severity: Severity = "error"


class Facts(NamedTuple):
    """What a catalogue says about a text. It is hashable, fit for JSON, and the same in every run."""

    syntax: tuple[str, ...] = ()  # Of its placeholders. With none, they are known by their looks.
    is_translation: bool = False
    optional: tuple[str, ...] = ()  # The placeholders that a translation is free to use or not.
    faults: tuple[Fault, ...] = ()
    is_draft: bool = False  # No user sees it, as with a fuzzy entry, so nothing in it is an error.


class Message(str):
    """A string with `facts`, which `prepare` and the flags read. It equals the plain string."""

    facts: Facts

    def __new__(cls, text: str, facts: Facts | None = None) -> Self:
        message = super().__new__(cls, text)
        message.facts = facts or Facts()
        return message


def facts_of(text: str) -> Facts | None:
    """A message's facts, or None for a plain string. Results depend on them, so a cache keys on them too."""
    return text.facts if isinstance(text, Message) else None
