import argparse
import sys

from cnrc_sts.cli import options
from cnrc_sts.runs import files
from cnrc_sts.runs.stream import RunOptions


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--min-score", type=options.number, required=True, metavar="X", help="the lowest score to keep")
    add(
        "-o",
        "--output",
        metavar="OUT",
        action="append",
        help="default: standard output; twice for parallel files",
    )
    add(
        "--rejected",
        metavar="FILE",
        action="append",
        help="write the other rows here; twice for parallel files",
    )
    add(
        "--reject",
        metavar="FLAG",
        action="append",
        default=[],
        help="also: number, negation, name, roles, omission",
    )
    add(
        "--keep",
        metavar="FLAG",
        action="append",
        default=[],
        help=f"keep {', '.join(files.REJECTED_UNLESS_KEPT)}",
    )
    options.add_run(parser)


def run(arguments: argparse.Namespace) -> None:
    chosen = options.picked(
        arguments, ["min_score", "reject", "keep", "rejected", *RunOptions.__annotations__]
    )
    model = options.load_model(arguments)
    kept, rejected = files.filter_file(model, options.inputs(arguments), arguments.output, **chosen)
    if sys.stderr.isatty():
        print(f"Kept {kept:,} of {kept + rejected:,} rows.", file=sys.stderr)
