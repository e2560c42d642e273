"""False alarms that a reviewer has accepted. Each stays quiet until one of its texts changes."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from cnrc_sts.base.errors import InputError, worded
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import open_binary
from cnrc_sts.formats.rows import Place
from cnrc_sts.text.cleaning import clean

_Where = tuple[tuple[str, ...], str]  # The parts of a path, and a key.


class Accepted:
    """Accepted findings, as `check --json` printed or a report saved them.

    One with no `flag` covers all. One that is `here_only` covers only its `key` in its `file`.
    """

    def __init__(self, path: PathLike | None = None) -> None:
        self.entries: list[dict[str, Any]] = []
        self._places: dict[tuple[str | None, ...], list[_Where | None]] = defaultdict(list)
        if path is None:
            return
        with open_binary(path) as file:
            content = file.read()
        try:
            self.entries = list(json.loads(content)["findings"]) if content.strip() else []
            for entry in self.entries:
                where = (PurePosixPath(entry["file"]).parts, entry["key"]) if entry.get("here_only") else None
                self._places[_key(entry.get("flag"), entry["texts"])].append(where)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path} is not a list of accepted findings ({error!r}): "
                "save one from a report, or "
                f"{worded('the result of `check_files` as JSON', 'from `check --json`')}"
            ) from error

    def covers(self, flag: str, texts: Sequence[str], place: Place) -> bool:
        """Whether this flag was accepted here on these two texts, in either order."""
        accepted = [where for each in (flag, None) for where in self._places.get(_key(each, texts), ())]
        return any(where is None or _is_at(where, place) for where in accepted)


def _is_at(where: _Where, place: Place) -> bool:
    """The saved path is relative to the project, which may lie anywhere."""
    parts, key = where
    return key == place.key and Path(os.path.abspath(place.file)).parts[-len(parts) :] == parts


def _key(flag: str | None, texts: Sequence[str]) -> tuple[str | None, ...]:
    first, second = sorted(map(clean, texts))
    return flag, first, second
