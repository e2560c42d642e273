"""Development figures against pairs seen: `python -m experiments.comparer.curves`."""

import json

import numpy as np

from cnrc_sts.base.plots import figure
from cnrc_sts.formats.lines import read_lines
from experiments.assessment.reporting import print_table
from experiments.common import FIGURES
from experiments.comparer.tune import CURVES

SIMILARITY = {
    "Spanish and Chinese": ("es-en", "zh-en"),
    "Languages never tuned on": ("nl-en", "pl-en"),
    "Domains never tuned on": ("Spanish news", "tweets", "definitions", "answers"),
}
ERRORS = {
    "Biomedical": ("biomedical es", "biomedical others"),
    "Other people's errors": ("general zh", "hallucinations de", "assessed et", "critical cs"),
    "Reordered words": ("reordered es",),
    "Interface strings": ("strings es", "strings tr"),
}
GROUPS = (("similarity", "Pearson", SIMILARITY), ("error", "Area under the ROC curve", ERRORS))


def mean(point: dict, output: str, sets: tuple[str, ...]) -> float:
    return float(np.mean([point["figures"][name][output] for name in sets]))


if __name__ == "__main__":
    runs = {path.stem: list(map(json.loads, read_lines(path))) for path in sorted(CURVES.glob("*.jsonl"))}
    rows = [
        [
            name,
            first["pairs"],
            *(mean(first, output, sum(groups.values(), ())) for output, _, groups in GROUPS),
        ]
        for name, (first, *_) in runs.items()
        if name != "main"
    ]
    print_table(["After 7 minutes", "Pairs", "Mean Pearson", "Mean area"], rows)
    with figure(FIGURES / "comparer-tuning.png", 2) as panels:
        for axes, (output, measure, groups) in zip(panels, GROUPS, strict=True):
            for label, sets in groups.items():
                thousands = [point["pairs"] / 1000 for point in runs["main"]]
                axes.plot(thousands, [mean(point, output, sets) for point in runs["main"]], ".-", label=label)
            axes.set(xlabel="Thousands of pairs seen", ylabel=measure)
            axes.legend()
