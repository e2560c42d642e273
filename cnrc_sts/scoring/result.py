"""What a model made of a pair. Every output is a view of this."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.expectation import LanguagePair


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

    def sort_key(self) -> tuple[float, float]:
        """Order results from worst to best: by risk, or else flagged before unflagged; then by score."""
        concern = float(bool(self.findings)) if self.risk is None else self.risk
        return -concern, self.score
