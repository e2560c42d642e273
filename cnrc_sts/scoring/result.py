"""What a model made of a pair. Every output is a view of this."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, NotRequired, Self, TypedDict

from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.expectation import LanguagePair

NO_SCORE = math.nan  # Of a pair whose form alone was checked.


class Figures(TypedDict):
    """A pair's score from 0 to 5, and its risk where the model has one."""

    score: float
    risk: NotRequired[float]


class Checked(Figures):
    """What `Model.check` gives for a pair."""

    flags: list[str]


class Result(NamedTuple):
    """A pair's score, its risk and its findings."""

    score: float
    risk: float | None = None  # The chance of a serious error of meaning, where that was worked out.
    findings: Sequence[Finding] = ()
    detected_languages: LanguagePair | None = None  # What the pair seems to be in, if that was not expected.
    is_misread: bool = False  # Whether it was scored as if it were in the expected languages all the same.
    languages: LanguagePair | None = None  # What the first text and the second were read as.

    @classmethod
    def from_json(cls, fields: Sequence[Any]) -> Self:
        """The result that `json.dumps` wrote as a list."""
        score, risk, found, detected, is_misread, languages = fields
        findings = [
            Finding(flag, list(map(tuple, first)), list(map(tuple, second)), *rest)
            for flag, first, second, *rest in found
        ]
        return cls(
            score, risk, findings, detected and tuple(detected), is_misread, languages and tuple(languages)
        )

    @property
    def has_score(self) -> bool:
        """Whether the pair was scored."""
        return not math.isnan(self.score)

    @property
    def has_error(self) -> bool:
        """Whether any finding is an error, as opposed to a warning."""
        return any(finding.severity == "error" for finding in self.findings)

    @property
    def flags(self) -> list[str]:
        """The flag of each finding."""
        return [finding.flag for finding in self.findings]

    def figures(self) -> Figures:
        """The score and the risk, rounded as every output file has them."""
        figures = Figures(score=round(self.score, 4))
        if self.risk is not None:
            figures["risk"] = round(self.risk, 4)
        return figures

    def checked(self) -> Checked:
        """The figures, unrounded, with the flags."""
        checked = Checked(score=self.score, flags=self.flags)
        if self.risk is not None:
            checked["risk"] = self.risk
        return checked

    def sort_key(self) -> tuple[bool, bool, float, float]:
        """Order results from worst to best: errors, warnings and the rest, each by risk and then by score."""
        return not self.has_error, not self.findings, -(self.risk or 0), self.score if self.has_score else 0
