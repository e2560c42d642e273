import argparse

from cnrc_sts.cli import options
from cnrc_sts.fitting.ablation import ablate
from cnrc_sts.fitting.experiment import TrainingOptions


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--subset",
        dest="subsets",
        metavar="A,B",
        action="append",
        default=[],
        help="also try these; repeatable",
    )
    add("--plot", metavar="FILE", help="save a figure: .png, .svg or .pdf")
    options.add_training(parser)


def run(arguments: argparse.Namespace) -> None:
    names = ["subsets", "plot", *TrainingOptions.__annotations__]
    result = ablate(arguments.data, **options.picked(arguments, names))
    if arguments.json:
        options.print_json(result)
        return
    rows = [(r["kind"], r["name"], len(r["features"]), r["linear"], r["isotonic"]) for r in result["subsets"]]
    options.print_table(rows, ["subset", "name", "features", "linear", "isotonic"])
    print(f"\nCross-validated Pearson on {result['pairs']:,} pairs, holding out {result['folds']}.")
