"""What the library raises and warns about. Each message gives the cause and, where there is one, the fix."""

import warnings


class StsError(Exception):
    """Base of every error that a user can put right."""


class InputError(StsError, ValueError):
    """A file, text or option that cannot be used as given."""


class ResourceError(StsError):
    """A model or learned resource that is missing, damaged or too new."""


class StsWarning(UserWarning):
    """The work went on, but the user should know."""


def warn(message: str) -> None:
    warnings.warn(message, StsWarning, stacklevel=3)
