import argparse

from cnrc_sts.assessment.evaluation import evaluate
from cnrc_sts.base.errors import InputError
from cnrc_sts.cli import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="GOLD SYSTEM", nargs="+", help="a gold file and a system file for each set"
    )
    options.add_encoding(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    files = arguments.files
    if len(files) % 2:
        raise InputError(f"files come in twos, GOLD SYSTEM, and {files[-1]} has no partner")
    result = evaluate(*zip(files[::2], files[1::2], strict=True), encoding=arguments.encoding)
    if arguments.json:
        options.print_json(result)
        return
    rows = [
        [
            each["system"],
            each["n"],
            each["pearson"],
            options.interval(each["pearson_interval"]),
            each["spearman"],
            options.interval(each["spearman_interval"]),
        ]
        for each in result["sets"]
    ]
    if len(rows) > 1:
        mean = [result["weighted_pearson"], options.interval(result["weighted_pearson_interval"])]
        rows.append(
            [
                "weighted mean",
                sum(each["n"] for each in result["sets"]),
                *mean,
                result["weighted_spearman"],
                "",
            ]
        )
    options.print_table(rows, ["system", "n", "Pearson", "95% interval", "Spearman", "95% interval"], ".5f")
    print(f"\n{result['signature']}")
