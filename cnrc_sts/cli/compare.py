import argparse

from cnrc_sts.assessment.evaluation import Difference, compare
from cnrc_sts.cli import options
from cnrc_sts.cli.tables import add_format, interval, print_results


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="a gold file, or a year")
    parser.add_argument("first", metavar="SYSTEM_A", help="its scores, or a folder of them")
    parser.add_argument("second", metavar="SYSTEM_B")
    add_format(parser)
    options.add_encoding(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    result = compare((arguments.gold, arguments.first, arguments.second), encoding=arguments.encoding)
    sets = result["sets"]
    if arguments.json:
        options.print_json(result)
    elif len(sets) == 1 and arguments.format == "text":
        print(f"Pearson on {result['n']:,} pairs: A {result['pearson_a']:.5f}, B {result['pearson_b']:.5f}")
        print(f"A - B: {result['difference']:+.5f}, 95% interval {interval(result['interval'])}")
        print(f"p = {result['p_value']:.4f} (paired bootstrap, two-sided)")
        print(result["signature"])
    else:
        rows = [_row(each["name"], each) for each in sets]
        if len(sets) > 1:
            rows.append(_row("weighted mean", result))
        note = f"Pearson of A ({arguments.first}) and B ({arguments.second}); two-sided paired bootstrap."
        header = ["set", "n", "A", "B", "A - B", "95% interval", "p"]
        print_results(rows, header, arguments.format, f"{note}\n{result['signature']}")


def _row(name: str, test: Difference) -> list[object]:
    figures = f"{test['pearson_a']:.4f}", f"{test['pearson_b']:.4f}", f"{test['difference']:+.4f}"
    return [name, test["n"], *figures, interval(test["interval"], "+.3f"), f"{test['p_value']:.4f}"]
