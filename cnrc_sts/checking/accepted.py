"""False alarms that a reviewer has accepted. Each stays quiet until one of its texts changes."""

import json
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, Self

from cnrc_sts.base.errors import InputError, worded
from cnrc_sts.base.storage import PathLike
from cnrc_sts.checking.units import CheckedUnit
from cnrc_sts.formats.lines import open_binary
from cnrc_sts.text.cleaning import clean


class Scope(NamedTuple):
    """Where an accepted finding holds. What is None does not narrow it."""

    language: str | None
    path: tuple[str, ...] | None  # Its parts, from the root of a project that may lie anywhere.
    key: str | None

    @classmethod
    def of(cls, entry: Mapping[str, Any]) -> Self:
        """That of an entry: its `language` and, if it is `here_only`, its `key` in its `file`."""
        if entry.get("here_only"):
            return cls(entry.get("language"), PurePosixPath(entry["file"]).parts, entry["key"])
        return cls(entry.get("language"), None, None)

    def holds(self, unit: CheckedUnit) -> bool:
        """Whether the unit is within it. A table's rows may be in either order, so they have no language."""
        if unit.row.unit and self.language and self.language != unit.tag:
            return False
        if self.path is None:
            return True
        parts = Path(os.path.abspath(unit.place.file)).parts
        # Standard input and two parallel files have no one path.
        is_in_file = parts[-len(self.path) :] == self.path or not os.path.isfile(unit.place.file)
        in_its_sheet = unit.run.file.sheet_of(unit.row).place(
            unit.row
        )  # Its workbook may have gained others.
        return is_in_file and self.key in (unit.place.key, in_its_sheet.key)


class Accepted:
    """Accepted findings, as `check --json` printed or a report saved them. One with no `flag` covers all."""

    def __init__(self, path: PathLike | None = None) -> None:
        self.entries: list[dict[str, Any]] = []
        self._scopes: dict[tuple[str | None, ...], list[Scope]] = defaultdict(list)
        if path is None:
            return
        with open_binary(path) as file:
            content = file.read()
        try:
            self.entries = list(json.loads(content)["findings"]) if content.strip() else []
            for entry in self.entries:
                self._scopes[_key(entry.get("flag"), entry["texts"])].append(Scope.of(entry))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path} is not a list of accepted findings ({error!r}): "
                "save one from a report, or "
                f"{worded('the result of `check_files` as JSON', 'from `check --json`')}"
            ) from error

    def covers(self, flag: str, unit: CheckedUnit) -> bool:
        """Whether this flag was accepted on the unit's two texts in either order, or on its whole message."""
        whole = unit.row.unit.message if unit.row.unit else ()
        keys = (_key(each, texts) for each in (flag, None) for texts in (unit.row.texts, whole) if texts)
        return any(scope.holds(unit) for key in keys for scope in self._scopes.get(key, ()))


def _key(flag: str | None, texts: Sequence[str]) -> tuple[str | None, ...]:
    first, second = sorted(map(clean, texts))
    return flag, first, second
