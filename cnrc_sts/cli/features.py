import argparse
from itertools import chain, islice

from cnrc_sts.cli import options
from cnrc_sts.corpus import features_of_file
from cnrc_sts.formats.pairs import Layout
from cnrc_sts.formats.writers import text_output
from cnrc_sts.storage import check_output_file


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="OUT", help="default: standard output")
    options.add_inputs(parser)
    options.add_model(parser)


def run(arguments: argparse.Namespace) -> None:
    path = None if arguments.output == "-" else arguments.output
    if path is not None:
        check_output_file(path, options.inputs(arguments))
    model = options.load_model(arguments)
    layout = Layout.of(arguments.columns, arguments.header, arguments.encoding)
    rows = features_of_file(model, options.inputs(arguments), layout, arguments.languages)
    first = list(islice(rows, 1))  # So that a bad input prints no header.
    with text_output(path) as output:
        print(*model.feature_names, sep="\t", file=output)
        for values in chain(first, rows):
            print(*(f"{value:.6f}" for value in values), sep="\t", file=output)
