import argparse

from cnrc_sts.base.storage import check_output_folder
from cnrc_sts.cli import options
from cnrc_sts.fitting import training
from cnrc_sts.fitting.options import TrainingOptions


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="MODEL", required=True, help="the folder to save the model in"
    )
    options.add_training_data(parser)
    options.add_group(parser, TrainingOptions)
    options.add_plugins(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    check_output_folder(arguments.output, "model")
    chosen = options.given(arguments, TrainingOptions)
    model = training.train(arguments.data, **chosen)
    model.save(arguments.output)
    record = model.training
    if arguments.json:
        options.print_json({"model": arguments.output, "features": model.selected, **record})
        return
    excluded = f" ({record['excluded']:,} excluded)" if "exclude" in chosen else ""
    print(f"Pairs: {record['pairs']:,}{excluded}; sets: {len(record['sets'])}")
    print(f"Features: {', '.join(model.selected)}")
    print(f"Isotonic layer: {'kept' if record['isotonic'] else 'not kept'}")
    print(f"Cross-validated Pearson: {record['cross_validated_pearson']:.4f}")
    print(f"Saved in {arguments.output}")
