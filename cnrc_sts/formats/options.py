"""The options that say how to read a file of pairs."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from cnrc_sts.base.options import Option, with_defaults
from cnrc_sts.formats.rows import Layout


class LanguageOptions(TypedDict, total=False):
    """The languages of the pairs."""

    languages: Annotated[
        str,
        Option(
            "auto",
            "fr,en for French and then English, or fr+en for either order; any ISO 639-1 codes. "
            "auto takes those that the file states; or else Spanish and English, but for filter and check "
            "those of most rows",
        ),
    ]


class FileOptions(LanguageOptions, total=False):
    """How to read a file, where that cannot be worked out."""

    columns: Annotated[
        str | Sequence[str | int] | None,
        Option(None, "the two text columns, by name or by number from 1", "A,B"),
    ]
    header: Annotated[bool | None, Option(None, "whether the table has a header row")]
    encoding: Annotated[str | None, Option(None, "the encoding of the input, if it is not UTF-8")]


def layout_of(given: FileOptions) -> Layout:
    """The layout that the options state."""
    options = with_defaults(FileOptions, given)
    return Layout.of(options["columns"], options["header"], options["encoding"], options["languages"])
