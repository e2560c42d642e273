import argparse

from cnrc_sts.cli import options
from cnrc_sts.formats.options import FileOptions
from cnrc_sts.runs.files import features_file


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", help="TSV, CSV or xlsx (default: standard output)")
    options.add_inputs(parser)
    options.add_group(parser, FileOptions)
    options.add_model(parser)


def run(arguments: argparse.Namespace) -> None:
    chosen = options.given(arguments, FileOptions)
    features_file(options.load_model(arguments), options.inputs(arguments), arguments.output, **chosen)
