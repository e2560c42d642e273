"""What the library raises and warns about. Each message gives the cause and, where there is one, the fix.

A message names an argument as a program passes it. The command shows the same message with the flag.
"""

import re
import warnings

# Unicode's noncharacters, which no text holds, part the two wordings.
_TWO_WORDINGS = re.compile("\ufdd0([^\ufdd1]*)\ufdd1([^\ufdd2]*)\ufdd2")


def worded(for_program: str, for_command: str) -> str:
    """A part of a message that reads one way in Python and another on the command line."""
    return f"\ufdd0{for_program}\ufdd1{for_command}\ufdd2"


def argument(name: str, value: object = None) -> str:
    """A keyword in a message, perhaps with a value: `min_score=3` in Python, and --min-score 3 as a flag."""
    flag = "-o" if name == "output" else f"--{name.replace('_', '-')}"
    if value is None:
        return worded(f"`{name}`", flag)
    if isinstance(value, bool):
        return worded(f"`{name}={value}`", flag if value else f"--no-{flag[2:]}")
    return worded(f"`{name}={value!r}`", f"{flag} {value}")


class _Message(Exception):
    """`str` gives its wording for a program. `both_wordings` is for quoting it in another message."""

    def __init__(self, message: object = "") -> None:
        self.both_wordings = str(message)
        super().__init__(_TWO_WORDINGS.sub(r"\1", self.both_wordings))

    def for_command(self) -> str:
        """The message with flags in place of keywords."""
        return _TWO_WORDINGS.sub(r"\2", self.both_wordings)


class StsError(_Message):
    """Base of every error that a user can put right."""


class InputError(StsError, ValueError):
    """A file, text or option that cannot be used as given."""


class ResourceError(StsError):
    """A model or learned resource that is missing, damaged or too new."""


class StsWarning(_Message, UserWarning):
    """The work went on, but the user should know."""


def warn(message: str) -> None:
    warnings.warn(StsWarning(message), stacklevel=3)
