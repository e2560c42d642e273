import argparse

from cnrc_sts.assessment.evaluation import Evaluation, evaluate
from cnrc_sts.assessment.systems import LEVEL, SystemTable, evaluate_systems, pearsons
from cnrc_sts.assessment.years import is_year_and_runs, paired
from cnrc_sts.cli import options
from cnrc_sts.cli.tables import Marked, add_format, figure, interval, print_results


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="GOLD SYSTEM",
        nargs="+",
        help="a gold file and a system file for each set, or a year and one or more folders of outputs",
    )
    parser.add_argument("--baseline", metavar="RUN", help="test each run against this one")
    add_format(parser)
    options.add_encoding(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    gold, *runs = arguments.files
    if arguments.baseline is not None or is_year_and_runs(arguments.files):
        table = evaluate_systems(gold, runs, **options.picked(arguments, ["baseline", "encoding"]))
        options.print_json(table) if arguments.json else _print_systems(table, arguments.format)
    else:
        result = evaluate(*paired(arguments.files), encoding=arguments.encoding)
        options.print_json(result) if arguments.json else _print_sets(result, arguments.format)


def _print_systems(table: SystemTable, format: str) -> None:
    rows: list[list[object]] = []
    for name, evaluation in table["systems"].items():
        tests = table["tests"].get(name, {})
        cells = (
            Marked(
                figure(pearson),
                name in table["best"][column],
                column in tests and tests[column]["significant"],
            )
            for column, pearson in zip(table["columns"], pearsons(evaluation), strict=True)
        )
        rows.append([name, *cells])
    notes = ["Pearson; the best in bold."]
    if table["tests"]:
        notes.append(
            f"† differs from {table['baseline']} at p < {LEVEL}: paired bootstrap, with Holm's correction."
        )
    print_results(rows, ["system", *table["columns"]], format, "\n".join([*notes, table["signature"]]))


def _print_sets(result: Evaluation, format: str) -> None:
    sets = result["sets"]
    is_by_set = len({each["name"] for each in sets}) == len(sets) > 1
    rows: list[list[object]] = [
        [
            each["name"] if is_by_set else each["system"],
            each["n"],
            f"{each['pearson']:.5f}",
            interval(each["pearson_interval"]),
            f"{each['spearman']:.5f}",
            interval(each["spearman_interval"]),
        ]
        for each in sets
    ]
    if len(rows) > 1:
        mean = f"{result['weighted_pearson']:.5f}", interval(result["weighted_pearson_interval"])
        rows.append(
            ["weighted mean", sum(e["n"] for e in sets), *mean, f"{result['weighted_spearman']:.5f}", ""]
        )
    header = ["set" if is_by_set else "system", "n", "Pearson", "95% interval", "Spearman", "95% interval"]
    print_results(rows, header, format, result["signature"])
