import argparse

from cnrc_sts.base.wording import counted
from cnrc_sts.checking.check import PlacedFinding, check_files
from cnrc_sts.cli import options
from cnrc_sts.runs.options import LocalRunOptions
from cnrc_sts.scoring.reasons import shortened, side_by_side


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", metavar="INPUT", nargs="+", help="PO, XLIFF, TMX, JSON messages, a table, or a folder")
    add("--report", metavar="FILE.html", help="also write a page for reviewing the findings")
    add("--max-risk", type=options.number, metavar="X", help="raise `meaning` above this risk, from 0 to 1")
    add("--ignore", metavar="FLAG", action="append", default=[], help="leave this flag out; repeatable")
    add("--accept", metavar="FILE", help="false alarms to keep quiet, from a report or from --json")
    options.add_json(parser)
    options.add_group(parser, LocalRunOptions)
    options.add_model(parser)


def run(arguments: argparse.Namespace) -> int:
    chosen = options.picked(arguments, ["report", "max_risk", "ignore", "accept"])
    chosen |= options.given(arguments, LocalRunOptions)
    result = check_files(options.load_model(arguments), arguments.inputs, **chosen)
    findings = result["findings"]
    if arguments.json:
        options.print_json(result)
    else:
        for finding in findings:
            print(_line(finding))
        count = counted(len(findings), "finding")
        accepted = f"; {result['accepted']:,} accepted" if result["accepted"] else ""
        print(f"{count} in {result['flagged']:,} of {result['units']:,} units{accepted}")
    return 1 if findings else 0


def _line(finding: PlacedFinding) -> str:
    key = shortened(finding["key"] or finding["texts"][0], 40)
    fuzzy = " (fuzzy)" if finding.get("state") == "fuzzy" else ""
    place = f"{finding['file']}:{finding['line']}"
    return f"{place}: {key}: {finding['flag']}: {side_by_side(finding['words'])}{fuzzy}"
