import argparse
import sys

from cnrc_sts.cli import options
from cnrc_sts.features.flags.rules import FLAGS
from cnrc_sts.runs.filtering import filter_file
from cnrc_sts.runs.options import RunOptions
from cnrc_sts.runs.row_filter import REJECTED_UNLESS_KEPT

_WITH_A_COUNT = ["dedupe", "min_words", "orient", "reasons"]  # It is then printed off a terminal too.


def configure(parser: argparse.ArgumentParser) -> None:
    add, twice = parser.add_argument, "twice for parallel files"
    others = ", ".join(name for name in FLAGS if name not in REJECTED_UNLESS_KEPT)
    add("--min-score", type=options.number, required=True, metavar="X", help="the lowest score to keep")
    add("-o", "--output", metavar="OUT", action="append", help=f"default: standard output; {twice}")
    add("--rejected", metavar="FILE", action="append", help=f"write the other rows here; {twice}")
    add("--reject", metavar="FLAG", action="append", default=[], help=f"all, or some of {others}")
    add("--keep", metavar="FLAG", action="append", default=[], help=f"keep {', '.join(REJECTED_UNLESS_KEPT)}")
    add("--dedupe", action="store_true", help="reject repeated pairs, case and punctuation aside")
    add("--min-words", type=int, default=0, metavar="N", help="reject pairs with a side of fewer words")
    add("--orient", action="store_true", help="exchange the sides of rows that are the wrong way round")
    add("--reasons", metavar="FILE", help="write each rejected row's line, score and cause here")
    options.add_inputs(parser)
    options.add_group(parser, RunOptions)
    options.add_model(parser)


def run(arguments: argparse.Namespace) -> None:
    names = ["min_score", "reject", "keep", "rejected", *_WITH_A_COUNT]
    model, chosen = (
        options.load_model(arguments),
        options.picked(arguments, names) | options.given(arguments, RunOptions),
    )
    tally = filter_file(model, options.inputs(arguments), arguments.output, **chosen)
    if sys.stderr.isatty() or any(map(chosen.get, _WITH_A_COUNT)) or "all" in arguments.reject:
        causes = ", ".join(f"{count:,} {cause}" for cause, count in tally.causes.items())
        parts = [f"Kept {tally[0]:,} of {sum(tally):,} rows."]
        if causes:
            parts.append(f"Rejected: {causes}.")
        if arguments.orient:
            parts.append(f"Turned {tally.turned:,}.")
        print(*parts, file=sys.stderr)
