"""`check`: translation files in, and findings out."""

import os
from collections.abc import Collection, Sequence
from typing import Any

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.preparation import prepare
from cnrc_sts.base.storage import PathLike, check_output_file
from cnrc_sts.features.flags import FLAGS, flag_names
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.messages import original_of
from cnrc_sts.formats.pairs import are_message_files, holds_lines
from cnrc_sts.formats.rows import Layout, Place
from cnrc_sts.review.accepted import Accepted
from cnrc_sts.review.report import Review
from cnrc_sts.review.scored import Scored
from cnrc_sts.runs.stream import Paths, Run, RunOptions, listed
from cnrc_sts.scoring.model import Model, with_max_risk
from cnrc_sts.scoring.scorer import Finding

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
    found: list[tuple[Scored, Place]] = []
    names, units, quiet = [], 0, 0
    for inputs in _grouped(listed(sources), Layout.of(columns, header, encoding, languages)):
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


def _grouped(paths: list[PathLike], layout: Layout) -> list[list[PathLike]]:
    """Each input is one path, or two that hold a language each."""
    if not paths:
        raise InputError("give a file or folder to check")
    messages = [path for path in paths if are_message_files(path) and os.path.isfile(path)]
    originals = {path: original_of(path, layout) for path in messages}
    is_a_twosome = len(paths) == 2 and (
        all(map(holds_lines, paths)) or (len(messages) == 2 and not any(originals.values()))
    )
    if is_a_twosome:
        return [paths]
    # An original is read with each of its translations, and a template has nothing to check.
    used = {os.path.realpath(original) for original in originals.values() if original}
    own = [path for path in paths if os.path.realpath(path) not in used and format_ending(path) != ".pot"]
    return [[path] for path in dict.fromkeys(own or paths)]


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
