import argparse
import sys
from pathlib import Path

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.options import declared, with_defaults
from cnrc_sts.checking.annotations import github_commands, sarif_log
from cnrc_sts.checking.check import check_files
from cnrc_sts.checking.options import CheckOptions, OutputOptions
from cnrc_sts.checking.settings import MODEL_SETTINGS, read_settings
from cnrc_sts.checking.summary import (
    CheckSummary,
    IncompleteCheckError,
    PlacedFinding,
    detail_of,
    label_of,
    totals_of,
)
from cnrc_sts.cli import options
from cnrc_sts.features.flags.rules import RULES
from cnrc_sts.review.project import Project
from cnrc_sts.scoring.loading import load


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar="INPUT",
        nargs="*",
        help="folders, translation files or tables (default: `paths` of the settings, or else this folder)",
    )
    options.add_group(parser, OutputOptions)
    parser.add_argument(
        "--json", dest="format", action="store_const", const="json", help="the same as --format json"
    )
    options.add_group(parser, CheckOptions)
    options.add_model(parser)
    parser.set_defaults(model=None, device=None)  # So that the settings can be told from a choice.
    parser.epilog = "Options are also read from cnrc-sts.toml, or from [tool.cnrc-sts] in pyproject.toml."


def run(arguments: argparse.Namespace) -> int:
    given = {name: value for name, value in vars(arguments).items() if value not in (None, [])}
    chosen = read_settings(Path()) | given
    output, paths = with_defaults(OutputOptions, chosen), chosen.get("paths", ["."])
    model = load(**{name: chosen[name] for name in MODEL_SETTINGS if name in chosen})
    failures: list[InputError] = []
    try:
        summary = check_files(
            model, paths, **{name: chosen[name] for name in chosen.keys() & declared(CheckOptions)}
        )
    except IncompleteCheckError as error:
        failures, summary = list(error.failures), error.summary
        summary["failures"] = [each.for_command() for each in failures]
    if summary["units"] or not failures or output["format"] in ("github", "sarif"):
        _print(summary, output["format"], Project.of(paths))
    sys.stdout.flush()
    for failure in summary["failures"]:
        print(f"cnrc-sts: error: {failure}", file=sys.stderr)
    if failures:
        return 2
    severities = {finding["severity"] for finding in summary["findings"]}
    return 1 if severities & {"error", output["fail_on"]} else 0


def _print(summary: CheckSummary, format: str, project: Project) -> None:
    if format == "json":
        options.print_json(summary)
    elif format == "sarif":
        options.print_json(sarif_log(summary, project))
    else:
        lines = github_commands(summary, project) if format == "github" else map(_line, summary["findings"])
        for line in lines:
            print(line)
        print(totals_of(summary))


def _line(finding: PlacedFinding) -> str:
    detail = detail_of(finding) or RULES[finding["flag"]].meaning
    error = " (error)" if finding["severity"] == "error" else ""
    fuzzy = " (fuzzy)" if finding.get("state") == "fuzzy" else ""
    return (
        f"{finding['file']}:{finding['line']}: {label_of(finding)}: {finding['flag']}: {detail}{error}{fuzzy}"
    )
