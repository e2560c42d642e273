"""Libraries that a plain install may lack."""

import importlib

from cnrc_sts.base.errors import ResourceError

_MODULES_OF_EXTRAS = {"build": ["eflomal"], "cluster": ["distributed"], "neural": ["torch", "transformers"]}


def require_extra(extra: str, purpose: str) -> None:
    """Raise, with the command that installs it, if a library of the extra is missing."""
    for name in _MODULES_OF_EXTRAS[extra]:
        try:
            importlib.import_module(name)
        except ImportError as error:
            raise ResourceError(
                f"{purpose} needs {name}: install cnrc-sts with its `{extra}` extra, "
                f'as pip install ".[{extra}]" does in a clone'
            ) from error


def require_library(name: str, purpose: str) -> None:
    """Raise, with the command that installs it, if a library that few users need is missing."""
    try:
        importlib.import_module(name)
    except ImportError as error:
        raise ResourceError(f"{purpose} needs {name}: pip install {name}") from error
