"""Libraries that a plain install may lack."""

from cnrc_sts.base.errors import ResourceError


def require_gensim(purpose: str) -> None:
    try:
        import gensim  # noqa: F401
    except ImportError as error:
        raise ResourceError(
            f"{purpose} needs gensim, which is left out on Python 3.14 and newer for want of a wheel: "
            "use Python 3.13, or try `pip install gensim mwparserfromhell`"
        ) from error
