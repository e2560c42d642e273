import argparse

from cnrc_sts.assessment.evaluation import compare
from cnrc_sts.cli import options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD")
    parser.add_argument("first", metavar="SYSTEM_A")
    parser.add_argument("second", metavar="SYSTEM_B")
    options.add_encoding(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> None:
    result = compare((arguments.gold, arguments.first, arguments.second), encoding=arguments.encoding)
    if arguments.json:
        options.print_json(result)
        return
    print(f"Pearson on {result['n']:,} pairs: A {result['pearson_a']:.5f}, B {result['pearson_b']:.5f}")
    print(f"A - B: {result['difference']:+.5f}, 95% interval {options.interval(result['interval'])}")
    print(f"p = {result['p_value']:.4f} (paired bootstrap, two-sided)")
    print(result["signature"])
