"""Train a semantic role labeller on PropBank and AnCora gold."""

import argparse

from cnrc_sts.features.roles.build import DEFAULT_EPOCHS, build_roles
from cnrc_sts.networks.hub import DEFAULT_ENCODER


def configure(parser: argparse.ArgumentParser) -> None:
    for flag, metavar, summary in (
        ("--propbank", "FILE", "English gold: CoNLL-U with PropBank rolesets and bracketed spans"),
        ("--ancora", "PATH", "Spanish gold: AnCora XML, as files, folders or tar archives"),
    ):
        parser.add_argument(flag, nargs="+", action="extend", default=[], metavar=metavar, help=summary)
    parser.add_argument("-o", "--output", required=True, metavar="DIR", help="folder for the labeller")
    parser.add_argument(
        "--encoder", default=DEFAULT_ENCODER, help="Hub name or folder (default: %(default)s)"
    )
    parser.add_argument(
        "--epochs", type=int, default=DEFAULT_EPOCHS, help="passes over the corpora (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=0, help="for the random numbers (default: %(default)s)")
    parser.add_argument("--encoding", help="of the PropBank files (default: UTF-8)")


def run(arguments: argparse.Namespace) -> None:
    build_roles(
        arguments.output,
        propbank=arguments.propbank,
        ancora=arguments.ancora,
        encoder=arguments.encoder,
        epochs=arguments.epochs,
        seed=arguments.seed,
        encoding=arguments.encoding,
    )
