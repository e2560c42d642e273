"""Tune the comparer further on your own scored pairs, marked errors or parallel text."""

import argparse

from cnrc_sts.cli import options
from cnrc_sts.formats.options import FileOptions


def configure(parser: argparse.ArgumentParser) -> None:
    for flag, metavar, summary in (
        ("--scores", "DATA", "pairs scored from 0 to 5, as `train` takes them"),
        ("--errors", "FILE", "tables of pairs with a column `error`, 1 or 0, and perhaps the wrong `words`"),
        ("--parallel", "FILE", "sound translations: files or folders of pairs, or two parallel files"),
    ):
        parser.add_argument(flag, nargs="+", action="extend", default=[], metavar=metavar, help=summary)
    parser.add_argument("--gold", metavar="FILE", help="the scores of one file of --scores")
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help="folder for the comparer")
    parser.add_argument("--start", metavar="DIR", help="a comparer to go on from (default: the shipped one)")
    parser.add_argument("--epochs", type=int, default=2, help="passes over the pairs (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="for the random numbers (default: %(default)s)")
    options.add_group(parser, FileOptions)
    options.add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    from cnrc_sts.fitting.comparer import build_comparer

    files = options.picked(arguments, ["gold", "errors", "parallel"]) | options.given(arguments, FileOptions)
    tuning = options.picked(arguments, ["start", "epochs", "seed", "device"])
    result = build_comparer(arguments.output, scores=arguments.scores or None, **files, **tuning)
    print(
        f"Tuned on {result['pairs'] - result['held_out']} pairs. The loss on {result['held_out']} others "
        f"went from {result['before']:.3f} to {result['after']:.3f}. Use it with --model {arguments.output}"
    )
