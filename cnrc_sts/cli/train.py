import argparse
from typing import cast

from cnrc_sts.base.storage import check_output_folder
from cnrc_sts.cli import options
from cnrc_sts.cli.tables import figure
from cnrc_sts.features.resources import BUILT_IN
from cnrc_sts.fitting import training
from cnrc_sts.fitting.experiment import Record
from cnrc_sts.fitting.options import TrainingOptions


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="MODEL", required=True, help="the folder to save the model in"
    )
    add_training(parser)


def add_training(parser: argparse.ArgumentParser) -> None:
    summary = "a SemEval folder or file, a scored table, or a name from `data list`"
    parser.add_argument("data", metavar="DATA", nargs="+", help=summary)
    options.add_group(parser, TrainingOptions)
    options.add_plugins(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output_folder(arguments.output, "model")
    chosen = options.given(arguments, TrainingOptions)
    model = training.train(arguments.data, **chosen)
    model.save(arguments.output)
    record = cast(Record, model.training)
    if arguments.json:
        options.print_json({"model": arguments.output, "features": model.selected, **record})
        return
    excluded = f" ({record['excluded']:,} excluded)" if "exclude" in chosen else ""
    print(f"Pairs: {record['pairs']:,}{excluded}; sets: {len(record['sets'])}")
    print(f"Features: {', '.join(model.selected)}")
    print(resources_used(record))
    print(f"Isotonic layer: {'kept' if record['isotonic'] else 'not kept'}")
    pearson = record["cross_validated_pearson"]
    which = "" if record["cross_validated_pairs"] == record["pairs"] else f" {pairs_counted(record)}"
    print(f"Cross-validated Pearson: {figure(pearson)}{which}")
    print(f"Saved in {arguments.output}")


def pairs_counted(record: Record) -> str:
    """Which pairs the figure is from, or why there is none."""
    counted, pairs = record["cross_validated_pairs"], record["pairs"]
    if counted == pairs:
        return f"on {pairs:,} pairs"
    if counted:
        return (
            f"on {counted:,} of {pairs:,} pairs: those new to the tuned networks, in sets with a correlation"
        )
    return "for want of pairs that no tuned network has met (try --preset untuned)"


def resources_used(record: Record) -> str:
    """A line that names each resource."""
    named = [f"{kind} {name}" for kind, name in record["resources"].items() if name != BUILT_IN]
    if built_in := [kind for kind, name in record["resources"].items() if name == BUILT_IN]:
        named.append(f"built-in {', '.join(built_in)}")
    return f"Resources: {'; '.join(named) or 'none'}"
