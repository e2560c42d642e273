import argparse

from cnrc_sts.cli import options
from cnrc_sts.cli.tables import add_format, interval, print_results
from cnrc_sts.fitting.ablation import ablate
from cnrc_sts.fitting.ablation_figure import layer_name
from cnrc_sts.fitting.options import TrainingOptions

_TERMINAL, _FIGURES, _A_TEST = 80, 43, 9  # Widths.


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
    add("--test", metavar="DATA", action="append", help="a column for each of its sets; repeatable")
    add("--plot", metavar="FILE", help="save a figure: .png, .svg or .pdf")
    add_format(parser)
    options.add_training_data(parser)
    options.add_group(parser, TrainingOptions)
    options.add_plugins(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    chosen = options.picked(arguments, ["subsets", "test", "plot"]) | options.given(
        arguments, TrainingOptions
    )
    result = ablate(arguments.data, **chosen)
    if arguments.json:
        options.print_json(result)
        return
    tests, is_text = [each["name"] for each in result["tests"]], arguments.format == "text"
    room = max(_TERMINAL - _FIGURES - _A_TEST * len(tests), 19) if is_text else 1000
    rows = [
        [
            _fitted(row["label"], room),
            f"{row['pearson']:.4f}",
            *([f"{row['difference']:+.4f}", interval(row["interval"], "+.4f")] if number else ["", ""]),
            *(f"{row['tests'][name]:.4f}" for name in tests),
        ]
        for number, row in enumerate(result["subsets"])
    ]
    numbered = [f"test{number}" for number in range(1, len(tests) + 1)]
    shown = numbered if is_text and any(len(name) > 5 for name in tests) else tests
    notes = [
        f"Cross-validated Pearson on {result['pairs']:,} pairs, holding out {result['folds']}.",
        f"Output layer: {layer_name(result)}. Intervals: paired bootstrap.",
        *(f"{short}: {name}" for short, name in zip(shown, tests, strict=True) if short != name),
    ]
    header = ["features", "Pearson", "change", "95% interval", *shown]
    print_results(rows, header, arguments.format, "\n".join(notes))


def _fitted(label: str, room: int) -> str:
    return label if len(label) <= room else f"{label[: room - 9]}…{label[-8:]}"
