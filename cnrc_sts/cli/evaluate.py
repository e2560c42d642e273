import argparse

from cnrc_sts.assessment.evaluation import evaluate
from cnrc_sts.assessment.years import paired
from cnrc_sts.cli import options
from cnrc_sts.cli.tables import add_format, interval, print_results


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="GOLD SYSTEM",
        nargs="+",
        help="a gold file and a system file for each set, or a year and a folder of outputs",
    )
    add_format(parser)
    options.add_encoding(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    result = evaluate(*paired(arguments.files), encoding=arguments.encoding)
    if arguments.json:
        options.print_json(result)
        return
    sets = result["sets"]
    is_by_set = len({each["name"] for each in sets}) == len(sets) > 1
    rows = [
        [
            each["name" if is_by_set else "system"],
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
    print_results(rows, header, arguments.format, result["signature"])
