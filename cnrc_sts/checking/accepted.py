"""False alarms that a reviewer has accepted. Each stays quiet until one of its texts changes."""

import json
from collections.abc import Sequence
from typing import Any

from cnrc_sts.base.errors import InputError, worded
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import open_binary
from cnrc_sts.text.cleaning import clean


class Accepted:
    """Accepted findings, as `check --json` printed or a report saved them. One with no `flag` covers all."""

    def __init__(self, path: PathLike | None = None) -> None:
        self.entries: list[dict[str, Any]] = []
        self._known: set[tuple[str | None, ...]] = set()
        if path is None:
            return
        with open_binary(path) as file:
            content = file.read()
        try:
            self.entries = list(json.loads(content)["findings"]) if content.strip() else []
            self._known = {_key(entry.get("flag"), entry["texts"]) for entry in self.entries}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path} is not a list of accepted findings ({error!r}): "
                "save one from a report, or "
                f"{worded('the result of `check_files` as JSON', 'from `check --json`')}"
            ) from error

    def covers(self, flag: str, texts: Sequence[str]) -> bool:
        """Whether this flag was accepted on these two texts, in either order."""
        return _key(flag, texts) in self._known or _key(None, texts) in self._known


def _key(flag: str | None, texts: Sequence[str]) -> tuple[str | None, ...]:
    first, second = sorted(map(clean, texts))
    return flag, first, second
