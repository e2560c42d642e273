import argparse

from cnrc_sts.assessment.threshold import suggest_threshold
from cnrc_sts.cli import options
from cnrc_sts.formats.options import FileOptions


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("labelled", metavar="LABELLED", help="pairs with a label: 1 or 0, yes or no, or a 0-5 score")
    add(
        "--precision",
        type=options.number,
        metavar="P",
        help="the best recall at this precision, not the best F1",
    )
    add(
        "--good-from",
        type=options.number,
        metavar="X",
        help="the lowest 0-5 label of a good pair (default: 4)",
    )
    add("--gold", metavar="FILE", help="the labels, one a line")
    options.add_group(parser, FileOptions)
    options.add_model(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    chosen = options.picked(arguments, ["precision", "good_from", "gold"]) | options.given(
        arguments, FileOptions
    )
    result = suggest_threshold(options.load_model(arguments), arguments.labelled, **chosen)
    if arguments.json:
        options.print_json(result)
        return
    print("--min-score {min_score:.4f}".format(**result))
    print(
        "precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f} on {n} pairs ({good} good)".format(
            **result
        )
    )
