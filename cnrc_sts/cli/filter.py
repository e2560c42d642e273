import argparse
import sys

from cnrc_sts.cli import options
from cnrc_sts.features.flags.rules import FLAGS
from cnrc_sts.languages.expectation import described
from cnrc_sts.runs.filtering import filter_file
from cnrc_sts.runs.options import RunOptions
from cnrc_sts.runs.row_filter import REJECTED_UNLESS_KEPT


def configure(parser: argparse.ArgumentParser) -> None:
    add, twice = parser.add_argument, "twice for parallel files"
    usual = ", ".join(REJECTED_UNLESS_KEPT)
    others = ", ".join(name for name in FLAGS if name not in REJECTED_UNLESS_KEPT)
    add(
        "--min-score",
        type=options.number,
        metavar="X",
        help="the lowest score to keep (default: the model's)",
    )
    add("-o", "--output", metavar="OUT", action="append", help=f"default: standard output; {twice}")
    add("--rejected", metavar="FILE", action="append", help=f"write the other rows here; {twice}")
    add("--reject", metavar="FLAG", action="append", default=[], help=f"all, or some of {others}")
    add("--keep", metavar="CAUSE", action="append", default=[], help=f"all, or some of {usual}")
    add("--dedupe", action="store_true", help="reject repeated pairs, case and punctuation aside")
    add("--min-words", type=int, default=0, metavar="N", help="reject pairs with a side of fewer words")
    add("--orient", action="store_true", help="exchange the sides of rows that are the wrong way round")
    add("--reasons", metavar="FILE", help="write each rejected row's line, score and cause here")
    options.add_inputs(parser)
    options.add_group(parser, RunOptions)
    options.add_model(parser)


def run(arguments: argparse.Namespace) -> None:
    names = ["min_score", "reject", "keep", "rejected", "dedupe", "min_words", "orient", "reasons"]
    model, chosen = (
        options.load_model(arguments),
        options.picked(arguments, names) | options.given(arguments, RunOptions),
    )
    tally = filter_file(model, options.inputs(arguments), arguments.output, **chosen)
    for languages in tally.languages:
        print(f"Expected {described(languages)}, as most rows are.", file=sys.stderr)
    causes = ", ".join(f"{count:,} {cause}" for cause, count in tally.causes.items())
    parts = [f"Kept {tally[0]:,} of {sum(tally):,} rows."]
    if causes:
        parts.append(f"Rejected: {causes}.")
    if arguments.orient:
        parts.append(f"Turned {tally.turned:,}.")
    print(*parts, file=sys.stderr)
