"""The options of a run through a file."""

from typing import Annotated

from cnrc_sts.base.options import Option
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.options import FileOptions


class LocalRunOptions(FileOptions, total=False):
    """What `check` takes: it runs on this machine, from start to end."""

    on_error: Annotated[str, Option("stop", "what a bad row does", choices=("stop", "skip"))]
    jobs: Annotated[int | None, Option(None, "the cores to use, if not all", "N")]


class RunOptions(LocalRunOptions, total=False):
    """What `predict` and `filter` take."""

    translations: Annotated[
        PathLike | None, Option(None, "for MT models: a file with your English of each foreign side", "FILE")
    ]
    cluster: Annotated[str | None, Option(None, "score on the workers of this Dask scheduler", "ADDRESS")]
    resume: Annotated[bool, Option(False, "continue a killed run to the same output")]
