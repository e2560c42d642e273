import argparse
import textwrap

from cnrc_sts.cli import options
from cnrc_sts.cli.tables import add_format, figure, interval, print_results
from cnrc_sts.cli.train import add_training, pairs_counted, resources_used
from cnrc_sts.fitting.ablation import ablate
from cnrc_sts.fitting.ablation_result import Ablation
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
    add("--table", choices=("subsets", "layers"), help="only this one (default: both as text, else subsets)")
    add_format(parser)
    add_training(parser)


def run(arguments: argparse.Namespace) -> None:
    chosen = options.picked(arguments, ["subsets", "test", "plot"]) | options.given(
        arguments, TrainingOptions
    )
    result, format = ablate(arguments.data, **chosen), arguments.format
    if arguments.json:
        options.print_json(result)
    elif arguments.table == "layers":
        _print_layers(result, format, _notes(result))
    elif arguments.table == "subsets" or format != "text":
        _print_subsets(result, format, _notes(result))
    else:
        _print_subsets(result, format, [])
        print()
        _print_layers(result, format, _notes(result))


def _print_subsets(result: Ablation, format: str, notes: list[str]) -> None:
    tests, is_text = [each["name"] for each in result["tests"]], format == "text"
    room = max(_TERMINAL - _FIGURES - _A_TEST * len(tests), 19) if is_text else 1000
    rows, own_notes = [], []
    for row in result["subsets"]:
        ends, change = row["interval"], ["", ""]
        if ends and row["kind"] != "all":
            change = [f"{row['difference']:+.4f}", interval(ends, "+.4f")]
        rows.append(
            [
                _fitted(row["label"], room),
                figure(row["pearson"]),
                *change,
                *map(figure, row["tests"].values()),
            ]
        )
        if row["pairs"] != result["subsets"][0]["pairs"]:
            own_notes.append(f"{row['label']}: on the {row['pairs']:,} pairs that its networks have not met.")
    numbered = [f"test{number}" for number in range(1, len(tests) + 1)]
    shown = numbered if is_text and any(len(name) > 5 for name in tests) else tests
    own_notes += [f"{short}: {name}" for short, name in zip(shown, tests, strict=True) if short != name]
    header = ["features", "Pearson", "change", "95% interval", *shown]
    _print(rows, header, format, ["Intervals: paired bootstrap.", *own_notes, *notes])


def _print_layers(result: Ablation, format: str, notes: list[str]) -> None:
    rows = [
        [row["name"], figure(row["top_feature"]), figure(row["linear"]), figure(row["isotonic"])]
        for row in result["layers"]
    ]
    _print(rows, ["Pearson", "top feature", result["layer"], "isotonic"], format, notes)


def _notes(result: Ablation) -> list[str]:
    layer = f"{result['layer']} + isotonic" if result["isotonic"] else result["layer"]
    notes = [
        f"Cross-validated Pearson {pairs_counted(result)}.",
        f"The folds hold out {result['folds']}. Output layer: {layer}.",
    ]
    if result["cross_validated_pearson"] != result["same_folds_pearson"]:
        notes.append(
            f"With all choosing inside the folds: {figure(result['cross_validated_pearson'])}. "
            f"On the folds that chose, which flatters: {figure(result['same_folds_pearson'])}."
        )
    if result["subsets"][-1]["kind"] == "selected":
        shares = ", ".join(f"{name} {share:.0%}" for name, share in result["kept"].items())
        notes.append(f"Folds that kept each feature: {shares}.")
    return [*notes, resources_used(result), result["signature"]]


def _print(rows: list[list[str]], header: list[str], format: str, notes: list[str]) -> None:
    if format == "text":
        notes = [
            textwrap.fill(note.replace("|", "| "), _TERMINAL, break_on_hyphens=False).replace("| ", "|")
            for note in notes
        ]
    print_results(rows, header, format, "\n".join(notes))


def _fitted(label: str, room: int) -> str:
    return label if len(label) <= room else f"{label[: room - 9]}…{label[-8:]}"
