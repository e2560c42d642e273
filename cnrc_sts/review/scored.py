"""A row of an input, with what the model made of it."""

from collections.abc import Sequence
from typing import NamedTuple

from cnrc_sts.formats.rows import Row
from cnrc_sts.scoring.scorer import Finding


class Scored(NamedTuple):
    row: Row
    translation: str | None
    score: float | None  # None for a bad row that was skipped.
    findings: Sequence[Finding]
