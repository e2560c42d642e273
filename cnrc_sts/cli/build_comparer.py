"""Tune the comparer further on your own scored pairs, marked errors or parallel text."""

import argparse


def configure(parser: argparse.ArgumentParser) -> None:
    for flag, metavar, summary in (
        ("--scores", "DATA", "pairs scored from 0 to 5, as `train` takes them"),
        ("--errors", "FILE", "tables of pairs with a column `error`, 1 or 0, and perhaps the wrong `words`"),
        ("--parallel", "FILE", "sound translations: one file or folder of pairs, or two parallel files"),
    ):
        parser.add_argument(flag, nargs="+", action="extend", default=[], metavar=metavar, help=summary)
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help="folder for the comparer")
    parser.add_argument(
        "--start",
        default="comparer",
        metavar="DIR",
        help="a comparer to go on from (default: the shipped one)",
    )
    parser.add_argument("--epochs", type=int, default=2, help="passes over the pairs (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="for the random numbers (default: %(default)s)")
    parser.add_argument("--languages", default="auto", help="the two to take from a file that has more")
    parser.add_argument("--encoding", help="of the files (default: UTF-8)")
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")


def run(arguments: argparse.Namespace) -> None:
    from cnrc_sts.fitting.comparer import build_comparer

    names = ("errors", "parallel", "start", "epochs", "seed", "languages", "encoding", "device")
    options = {name: getattr(arguments, name) for name in names}
    result = build_comparer(arguments.output, scores=arguments.scores or None, **options)
    print(
        f"Tuned on {result['pairs'] - result['held_out']} pairs. The loss on {result['held_out']} others "
        f"went from {result['before']:.3f} to {result['after']:.3f}. Use it with --model {arguments.output}"
    )
