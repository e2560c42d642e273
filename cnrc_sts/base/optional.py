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


def require_gensim(purpose: str) -> None:
    """Raise if gensim is missing."""
    try:
        import gensim  # noqa: F401
    except ImportError as error:
        raise ResourceError(
            f"{purpose} needs gensim, which is left out on Python 3.14 and newer for want of a wheel: "
            "use Python 3.13, or try `pip install gensim mwparserfromhell`"
        ) from error
