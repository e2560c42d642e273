"""The options of `check`."""

from collections.abc import Collection
from typing import Annotated, TypedDict

from cnrc_sts.base.options import Option
from cnrc_sts.base.storage import PathLike
from cnrc_sts.runs.options import LocalRunOptions


class CheckOptions(LocalRunOptions, total=False):
    """What `check_files` takes."""

    report: Annotated[
        PathLike | None, Option(None, "also write a page for reviewing the findings", "FILE.html")
    ]
    max_risk: Annotated[
        float | None, Option(None, "raise `meaning` above this risk, in place of the model's threshold", "X")
    ]
    ignore: Annotated[Collection[str], Option((), "flags to leave out", "FLAG", is_repeatable=True)]
    only: Annotated[
        Collection[str], Option((), "flags to look for, in place of all", "FLAG", is_repeatable=True)
    ]
    exclude: Annotated[
        Collection[str],
        Option((), "files of a folder to leave out, written as in .gitignore", "PATTERN", is_repeatable=True),
    ]
    accept: Annotated[
        PathLike | None,
        Option(None, "false alarms to keep quiet: a file saved from a report, or a result as JSON", "FILE"),
    ]
    glossary: Annotated[
        PathLike | None, Option(None, "a table of terms, with a column for each language", "FILE")
    ]
    complete: Annotated[bool | None, Option(None, "whether a text with no translation raises `missing`")]
    cache: Annotated[
        bool | None, Option(None, "whether to keep results for the next run, and use them (default: yes)")
    ]


class OutputOptions(TypedDict, total=False):
    """What the command does with the result."""

    format: Annotated[
        str, Option("text", "how to print the findings", choices=("text", "json", "github", "sarif"))
    ]
    fail_on: Annotated[
        str, Option("warning", "the least severity that gives exit status 1", choices=("error", "warning"))
    ]
