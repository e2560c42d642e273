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
    risk: float | None = None

    @property
    def flags(self) -> tuple[str, ...]:
        return tuple(finding.name for finding in self.findings)

    @property
    def badness(self) -> tuple[float, float]:
        """By risk. Without one, a flag counts for more than any score."""
        return (bool(self.findings) if self.risk is None else self.risk), -(self.score or 0)

    def figures(self) -> dict[str, float | None]:
        """As JSON gives them."""
        score = {"score": None if self.score is None else round(self.score, 4)}
        return score if self.risk is None else score | {"risk": round(self.risk, 4)}
