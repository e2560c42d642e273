import argparse

from cnrc_sts.cli import options
from cnrc_sts.runs import files
from cnrc_sts.runs.options import RunOptions
from cnrc_sts.runs.sinks import FORMATS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", help="default: standard output")
    parser.add_argument(
        "--format",
        choices=FORMATS,
        help="default: jsonl or table if OUT ends .jsonl, .csv, .tsv or .xlsx, else semeval",
    )
    parser.add_argument(
        "--report", metavar="FILE.html", help="also write a page for reviewing the worst pairs"
    )
    parser.add_argument(
        "--flags", metavar="all|none|A,B", help="those to look for (default: all, if an output shows them)"
    )
    options.add_inputs(parser)
    options.add_group(parser, RunOptions)
    options.add_model(parser)


def run(arguments: argparse.Namespace) -> None:
    chosen = options.picked(arguments, ["format", "report", "flags"]) | options.given(arguments, RunOptions)
    files.predict_file(options.load_model(arguments), options.inputs(arguments), arguments.output, **chosen)
