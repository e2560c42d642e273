"""`check`: translation files in, and findings out."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Unpack

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.options import shows_keywords, with_defaults
from cnrc_sts.base.storage import Paths, check_output_file, listed
from cnrc_sts.checking.accepted import Accepted
from cnrc_sts.checking.consistency import inconsistencies
from cnrc_sts.checking.glossary import Glossary
from cnrc_sts.checking.missing import missing_translations
from cnrc_sts.checking.options import CheckOptions
from cnrc_sts.checking.scorer import Scorer
from cnrc_sts.checking.scripts import wrong_scripts
from cnrc_sts.checking.summary import CheckSummary, IncompleteCheckError, summarised
from cnrc_sts.checking.units import CheckedUnit, read_inputs
from cnrc_sts.features.flags.rules import FLAGS, flag_names
from cnrc_sts.languages.expectation import DetectedLanguages
from cnrc_sts.review.project import Project
from cnrc_sts.review.report import Review
from cnrc_sts.runs.stream import Run
from cnrc_sts.scoring.model import Model

_OF_CATALOGUES = ("consistency", "glossary", "missing")


@shows_keywords
def check_files(model: Model, sources: Paths, **options: Unpack[CheckOptions]) -> CheckSummary:
    """Look for errors in files or folders of translations, two message files, or two parallel files.

    Returns:
        The numbers of `units` checked, of those `flagged`, and of findings `accepted`; and the `findings`,
        errors first and then warnings by risk. Each has a `file`, `line`, `key`, `language`, `flag` and
        `severity`, the `words` and `texts` of both sides, the `score` and, where the model has one, the
        `risk`. The score is None if no flag that is looked for needs the encoder in the unit's languages.

    Raises:
        IncompleteCheckError: If a file cannot be read. The others are checked first, and their `summary` is
            on the error.
    """
    options = with_defaults(CheckOptions, options)
    flags, accepted, report = _flags(options), Accepted(options["accept"]), options["report"]
    glossary = None if options["glossary"] is None else Glossary(options["glossary"])
    if options["max_risk"] is not None:
        model = model.with_max_risk(options["max_risk"])
    if not (paths := listed(sources)):
        raise InputError("give a file or folder to check")
    if report is not None:
        check_output_file(report, [*paths, options["accept"], options["glossary"]])
    inputs = read_inputs(model, paths, options, with_untranslated="missing" in flags)
    if report is not None:
        check_output_file(report, [path for run in inputs.runs for path in run.sources])

    project, scorer = Project.of(paths), Scorer(model, options["jobs"], options["cache"] is not False)
    translated = [unit for unit in inputs.units if not unit.row.is_untranslated]
    _score(translated, scorer, [flag for flag in flags if flag not in _OF_CATALOGUES])
    found = list(missing_translations(inputs.units))
    if "language" in flags:
        found += wrong_scripts(translated)
    if "consistency" in flags:
        found += inconsistencies(translated, scorer, project)
    if "glossary" in flags and glossary:
        found += glossary.findings(translated)
    for unit, finding in found:
        unit.add(finding)
    units = [unit for unit in inputs.units if unit.result.findings or not unit.row.is_untranslated]
    summary = summarised(units, sum(_silence(unit, accepted) for unit in units), inputs.failures)

    if report is not None and (units or not inputs.failures):
        review = Review(model.name, project)
        review.skipped = inputs.skipped
        for unit in units:
            review.add(unit.row, unit.result, unit.place, unit.run.explained)
        review.write(report, accepted.entries, [each.for_command() for each in inputs.failures])
    if inputs.failures:
        raise IncompleteCheckError(inputs.failures, summary)
    return summary


def _flags(options: CheckOptions) -> list[str]:
    """Those to look for."""
    only, ignored = flag_names(options["only"]), flag_names(options["ignore"])
    given = {"missing": ("complete", options["complete"]), "glossary": ("glossary", options["glossary"])}
    lacking = {flag: option for flag, (option, value) in given.items() if not value}
    if only != FLAGS and (asked := lacking.keys() & only):
        raise InputError(f"the flag {min(asked)} needs {argument(lacking[min(asked)])}")
    wanted = only if options["only"] else FLAGS
    return [flag for flag in wanted if flag not in ignored and flag not in lacking]


def _score(units: Sequence[CheckedUnit], scorer: Scorer, flags: Sequence[str]) -> None:
    """Give each unit its result, and warn of an input that is mostly in other languages than expected."""
    detected: dict[Run, DetectedLanguages] = defaultdict(DetectedLanguages)
    for unit, result in zip(units, scorer.results([unit.query for unit in units], flags), strict=True):
        unit.result = result
        detected[unit.run].add(result.detected_languages)
    for each in detected.values():
        each.warn_if_most()


def _silence(unit: CheckedUnit, accepted: Accepted) -> int:
    """Take a unit's accepted findings away, and return their number."""
    raised = unit.result.findings
    new = [finding for finding in raised if not accepted.covers(finding.flag, unit)]
    unit.result = unit.result._replace(findings=new)
    return len(raised) - len(new)
