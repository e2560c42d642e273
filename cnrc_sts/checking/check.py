"""`check`: translation files in, and findings out."""

from collections.abc import Collection
from typing import NotRequired, TypedDict, Unpack

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.options import shows_keywords
from cnrc_sts.base.storage import PathLike, Paths, check_output_file, listed
from cnrc_sts.base.wording import first_few
from cnrc_sts.checking.accepted import Accepted
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.features.flags.rules import FLAGS, flag_names
from cnrc_sts.formats.options import layout_of
from cnrc_sts.formats.pairs import grouped_inputs
from cnrc_sts.formats.rows import Place, Row
from cnrc_sts.review.report import Review
from cnrc_sts.runs.options import LocalRunOptions
from cnrc_sts.runs.stream import Run
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.result import Figures, Result
from cnrc_sts.text.preparation import prepare


class PlacedFinding(Figures):
    """A finding with its place, the `words` and `texts` of both sides, and its unit's score and risk."""

    file: str
    line: int
    key: str
    flag: str
    words: list[list[str]]
    texts: list[str]
    state: NotRequired[str]  # Such as "fuzzy".


class CheckSummary(TypedDict):
    """The numbers of `units` checked, of those `flagged`, and of findings `accepted`; and the `findings`."""

    units: int
    flagged: int
    accepted: int
    findings: list[PlacedFinding]


@shows_keywords
def check_files(
    model: Model,
    sources: Paths,
    *,
    report: PathLike | None = None,
    max_risk: float | None = None,
    ignore: Collection[str] = (),
    accept: PathLike | None = None,
    **options: Unpack[LocalRunOptions],
) -> CheckSummary:
    """Look for errors in files or folders of translations, two message files, or two parallel files.

    Args:
        report: An HTML file for reviewing them.
        max_risk: The risk above which a pair raises `meaning`, in place of the model's own threshold.
        ignore: Flags to leave out.
        accept: A file of false alarms, as this result saved as JSON or as a report saves it.

    Returns:
        The numbers of `units` checked, of those `flagged`, and of findings `accepted`; and the `findings`,
        worst first. Each has a `file`, `line`, `key`, `flag`, the `words` and `texts` of both sides, the
        `score` and, where the model has one, the `risk`.
    """
    ignored, accepted, review = flag_names(ignore), Accepted(accept), Review(model.name)
    if max_risk is not None:
        model = model.with_max_risk(max_risk)
    if report is not None:
        check_output_file(report, [*listed(sources), accept])
    if not listed(sources):
        raise InputError("give a file or folder to check")
    flagged: list[tuple[Row, Result, Place]] = []
    names, units, quiet = [], 0, 0
    for inputs in grouped_inputs(listed(sources), layout_of(options)):
        run = Run(model, inputs, listed(report), FLAGS, options)
        names.append(run.file.name)
        with run.scored([]) as rows:
            for row, result in rows:
                place = run.file.place(row)
                if result is not None:
                    raised = [finding for finding in result.findings if finding.flag not in ignored]
                    new = [finding for finding in raised if not accepted.covers(finding.flag, row.texts)]
                    units, quiet = units + 1, quiet + len(raised) - len(new)
                    result = result._replace(findings=new)
                    if new:
                        flagged.append((row, result, place))
                review.add(row, result, place, run.explained)
    if report is not None:
        review.write(report, first_few(names), accepted.entries)
    flagged.sort(key=lambda each: each[1].sort_key())
    findings = [
        _placed(finding, row, result, place) for row, result, place in flagged for finding in result.findings
    ]
    return {"units": units, "flagged": len(flagged), "accepted": quiet, "findings": findings}


def _placed(finding: Finding, row: Row, result: Result, place: Place) -> PlacedFinding:
    placed: PlacedFinding = {
        "file": place.file,
        "line": place.line,
        "key": place.key,
        "flag": finding.flag,
        "words": finding.words(map(prepare, row.texts)),
        "texts": list(row.texts),
        **result.figures(),  # type: ignore[typeddict-item]  # mypy wants the optional `state` here.
    }
    if row.unit and row.unit.state:
        placed["state"] = row.unit.state
    return placed
