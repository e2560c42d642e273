"""The folder that paths are given from, in what is sent on or shown beside a repository."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from cnrc_sts.base.storage import PathLike


class Project(NamedTuple):
    """A project's `root`, and the `inputs` that were named in it."""

    root: Path
    inputs: Sequence[PathLike]

    @classmethod
    def of(cls, inputs: Sequence[PathLike]) -> Self:
        """The inputs' git repository, or else the working folder if it holds them, or else their own."""
        paths = [Path(os.path.abspath(each)) for each in inputs] or [Path.cwd()]
        try:
            common = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths]))
        except ValueError:  # They are on several drives.
            common = paths[0].parent
        # These hold more than a project.
        above = [
            each for each in (common, *common.parents) if each not in (Path.home(), *Path.home().parents)
        ]
        repositories = (each for each in above if (each / ".git").exists())
        return cls(next(repositories, Path.cwd() if Path.cwd() in above else common), inputs)

    def relative(self, path: PathLike) -> str:
        """A path from the root, with forward slashes. Of a file outside the project, only the name."""
        if len(self.inputs) == 2 and os.fspath(path) == " and ".join(map(str, self.inputs)):
            path = self.inputs[1]  # Two parallel files have one name.
        whole = Path(os.path.abspath(path))
        if not whole.exists() and not os.path.isabs(path):  # A name such as "standard input".
            return os.fspath(path)
        if whole == self.root or not whole.is_relative_to(self.root):
            return whole.name
        return whole.relative_to(self.root).as_posix()

    def within(self, message: str) -> str:
        """A message with its paths from the root."""
        for root in (self.root, os.path.relpath(self.root)):
            if root != os.curdir:
                message = message.replace(f"{root}{os.sep}", "")
        return message
