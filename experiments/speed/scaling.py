"""Speed and memory of `predict` as the input grows: `python -m experiments.speed.scaling [MODEL SIZE...]`."""

import sys

from experiments.assessment.reporting import print_table
from experiments.common import WORK
from experiments.speed.measuring import measure, news_pairs

if __name__ == "__main__":
    model, *sizes = sys.argv[1:] or ("fast", "45000", "450000")
    rows = []
    for size in map(int, sizes):
        command = ["predict", news_pairs(size), "--model", model, "-o", WORK / "scaling.txt"]
        usage = measure([sys.executable, "-m", "cnrc_sts", *command])
        rows.append(
            [
                model,
                f"{size:,}",
                f"{usage.seconds:.0f}",
                f"{size / usage.seconds:.0f}",
                f"{usage.megabytes:.0f}",
            ]
        )
    print_table(["Model", "Pairs", "Seconds", "Pairs a second", "Peak MB a process"], rows)
