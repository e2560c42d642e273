"""`check`: translation files in, and findings out."""

from collections.abc import Collection, Sequence
from typing import Any

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike, Paths, check_output_file, listed
from cnrc_sts.features.flags import FLAGS, flag_names
from cnrc_sts.formats.pairs import grouped_inputs
from cnrc_sts.formats.rows import Layout, Place
from cnrc_sts.review.accepted import Accepted
from cnrc_sts.review.report import Review
from cnrc_sts.review.scored import Scored
from cnrc_sts.runs.stream import Run, RunOptions
from cnrc_sts.scoring.model import Model, with_max_risk
from cnrc_sts.scoring.scorer import Finding
from cnrc_sts.text.preparation import prepare

_LOW_SCORE = 2.5  # A model that has no risk raises `meaning` below it.


def check_files(
    model: Model,
    sources: Paths,
    *,
    report: PathLike | None = None,
    max_risk: float | None = None,
    ignore: Collection[str] = (),
    accept: PathLike | None = None,
    languages: str = "auto",
    columns: str | Sequence[str | int] | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    on_error: str = "stop",
    jobs: int | None = None,
) -> dict[str, Any]:
    """Look for errors in files or folders of translations, two message files, or two parallel files.

    Args:
        report: An HTML file for reviewing them.
        max_risk: The risk above which a pair raises `meaning`, in place of the model's own threshold.
        ignore: Flags to leave out.
        accept: A file of false alarms, as this result saved as JSON or as a report saves it.

    The rest is as for `predict_file`.

    Returns:
        The numbers of `units` checked, of those `flagged`, and of findings `accepted`; and the `findings`,
        worst first. Each has a `file`, `line`, `key`, `flag`, the `words` and `texts` of both sides, the
        `score` and, where the model has one, the `risk`.
    """
    options = RunOptions(languages, columns, header, encoding, on_error=on_error, jobs=jobs)
    ignored, accepted, review = flag_names(ignore), Accepted(accept), Review(model.name)
    if max_risk is not None:
        model = with_max_risk(model, max_risk)
    if report is not None:
        check_output_file(report, [*listed(sources), accept])
    if not listed(sources):
        raise InputError("give a file or folder to check")
    found: list[tuple[Scored, Place]] = []
    names, units, quiet = [], 0, 0
    for inputs in grouped_inputs(listed(sources), Layout.of(columns, header, encoding, languages)):
        run = Run(model, inputs, listed(report), FLAGS, options)
        names.append(run.file.name)
        with run.scored([]) as rows:
            for scored in rows:
                raised = [finding for finding in _findings(scored) if finding.name not in ignored]
                new = [finding for finding in raised if not accepted.covers(finding.name, scored.row.texts)]
                units, quiet = units + (scored.score is not None), quiet + len(raised) - len(new)
                scored, place = scored._replace(findings=new), run.file.place(scored.row)
                review.add(scored, place, run.explained)
                found += [(scored, place)] * bool(new)
    if report is not None:
        review.write(report, ", ".join(names[:3]) + " and more" * (len(names) > 3), accepted.entries)
    found.sort(key=lambda each: each[0].badness, reverse=True)
    findings = [_described(finding, scored, place) for scored, place in found for finding in scored.findings]
    return {"units": units, "flagged": len(found), "accepted": quiet, "findings": findings}


def _findings(scored: Scored) -> Sequence[Finding]:
    if scored.findings or scored.risk is not None or scored.score is None or scored.score >= _LOW_SCORE:
        return scored.findings
    first, second = ([(0, len(prepare(text).original))] for text in scored.row.texts)
    return [Finding("meaning", first, second)]


def _described(finding: Finding, scored: Scored, place: Place) -> dict[str, Any]:
    texts, state = scored.row.texts, scored.row.unit and scored.row.unit.state
    return {
        **place._asdict(),
        "flag": finding.name,
        "words": finding.words(texts),
        "texts": list(texts),
        **scored.figures(),
        **({"state": state} if state else {}),
    }
