"""What `check_files` gives: every finding with its place, as data that JSON can hold."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.wording import counted
from cnrc_sts.checking.units import CheckedUnit
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.scoring.reasons import shortened, side_by_side
from cnrc_sts.text.message import Severity
from cnrc_sts.text.preparation import prepare


class PlacedFinding(TypedDict):
    """A finding with its place, the `words` and `texts` of both sides, and its unit's score and risk."""

    file: str
    line: int
    key: str
    language: str  # Of the translation.
    flag: str
    severity: Severity
    words: list[list[str]]
    texts: list[str]
    score: float | None  # None for a unit that was not scored.
    risk: NotRequired[float]
    note: NotRequired[str]  # What is wrong, where the words do not show it.
    state: NotRequired[str]  # Such as "fuzzy".


class CheckSummary(TypedDict):
    """The numbers of `units` checked, of those `flagged`, and of findings `accepted`; and the `findings`.

    `failures` says why each file that could not be checked was not.
    """

    units: int
    flagged: int
    accepted: int
    findings: list[PlacedFinding]
    failures: list[str]


class IncompleteCheckError(InputError):
    """Some files could not be checked. Each has an error in `failures`, and `summary` is that of the rest."""

    def __init__(self, failures: Sequence[InputError], summary: CheckSummary) -> None:
        super().__init__("\n".join(each.both_wordings for each in failures))
        self.failures, self.summary = failures, summary

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.failures, self.summary)


def summarised(units: Sequence[CheckedUnit], accepted: int, failures: Sequence[InputError]) -> CheckSummary:
    """The summary of checked units: errors first, and then warnings by risk."""
    flagged = [unit for unit in units if unit.result.findings]
    found = [(unit, finding) for unit in flagged for finding in unit.result.findings]
    found.sort(key=lambda each: each[0].result._replace(findings=[each[1]]).sort_key())
    return {
        "units": len(units),
        "flagged": len(flagged),
        "accepted": accepted,
        "findings": [_placed(unit, finding) for unit, finding in found],
        "failures": list(map(str, failures)),
    }


def _placed(unit: CheckedUnit, finding: Finding) -> PlacedFinding:
    figures = unit.result.figures()
    placed: PlacedFinding = {
        "file": unit.place.file,
        "line": unit.place.line,
        "key": unit.place.key,
        "language": unit.tag,
        "flag": finding.flag,
        "severity": finding.severity,
        "words": finding.words(map(prepare, unit.row.texts)),
        "texts": list(map(str, unit.row.texts)),
        "score": figures["score"] if unit.result.has_score else None,
    }
    if "risk" in figures:
        placed["risk"] = figures["risk"]
    if finding.note:
        placed["note"] = finding.note
    if unit.row.unit and unit.row.unit.state:
        placed["state"] = unit.row.unit.state
    return placed


def label_of(finding: PlacedFinding) -> str:
    """The unit's key, or else the start of its first text."""
    return shortened(finding["key"] or finding["texts"][0], 40)


def detail_of(finding: PlacedFinding) -> str:
    """What is wrong, on one line: the finding's note, or else the words of both sides."""
    if "note" in finding:
        return shortened(finding["note"], 300)
    return side_by_side(finding["words"]) if any(finding["words"]) else ""


def totals_of(summary: CheckSummary) -> str:
    """The line that ends the output."""
    findings = counted(len(summary["findings"]), "finding")
    parts = [f"{findings} in {summary['flagged']:,} of {summary['units']:,} units"]
    if summary["accepted"]:
        parts.append(f"{summary['accepted']:,} accepted")
    if summary["failures"]:
        parts.append(f"{counted(len(summary['failures']), 'file')} could not be checked")
    return "; ".join(parts)
