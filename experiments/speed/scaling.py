"""Speed and memory of `predict` as the input grows: `python -m experiments.speed.scaling [MODEL...]`."""

import sys

from experiments.assessment.reporting import print_table
from experiments.common import WORK
from experiments.speed.measuring import measure, news_pairs

RUNS = {"fast": ("news-commentary-v11", 45_000), "balanced": ("tatoeba", 4_500)}

if __name__ == "__main__":
    rows = []
    for model in sys.argv[1:] or RUNS:
        corpus, fewest = RUNS[model]
        for size in (fewest, 10 * fewest):
            command = ["predict", news_pairs(size, corpus), "--model", model, "-o", WORK / "scaling.txt"]
            usage = measure([sys.executable, "-m", "cnrc_sts", *command])
            rows.append([model, corpus, f"{size:,}", f"{size / usage.seconds:.0f}", f"{usage.megabytes:.0f}"])
    print_table(["Model", "Corpus", "Pairs", "Pairs a second", "Peak MB a process"], rows)
