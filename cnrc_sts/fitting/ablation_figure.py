"""The figure of an ablation."""

import numpy as np

from cnrc_sts.base.plots import figure
from cnrc_sts.base.storage import PathLike
from cnrc_sts.fitting.ablation_result import Ablation

_LABELS = {"fontsize": 8, "parse_math": False}


def draw(result: Ablation, path: PathLike) -> None:
    """Plot both layers as features are added, and the change that each other subset makes."""
    added = [row for row in result["subsets"] if row["kind"] == "added"]
    panels = {
        "Each feature left out": ("without",),
        "Groups and your subsets": ("group", "without group", "listed"),
    }
    bars = {
        title: [row for row in result["subsets"] if row["kind"] in kinds and row["interval"]]
        for title, kinds in panels.items()
    }
    bars = {title: rows for title, rows in bars.items() if rows}
    with figure(path, columns=1 + len(bars)) as (curve, *others):
        curve.figure.suptitle(f"Output layer: {result['layer']}")
        curve.plot(np.array([row["linear"] for row in added], float), "o-", label=result["layer"])
        curve.plot(
            np.array([row["isotonic"] for row in added], float), "s--", label="with the isotonic layer"
        )
        curve.legend()
        curve.set(title="Features added in order of correlation", ylabel="Cross-validated Pearson")
        names = [row["name"] for row in added]
        curve.set_xticks(range(len(names)), names, rotation=60, ha="right", rotation_mode="anchor", **_LABELS)
        for axes, (title, rows) in zip(others, bars.items(), strict=True):
            axes.barh(range(len(rows)), [row["difference"] for row in rows])
            axes.hlines(range(len(rows)), *np.array([row["interval"] for row in rows]).T, "black")
            axes.set_yticks(range(len(rows)), [row["label"][:32] for row in rows], **_LABELS)
            axes.set(title=title, xlabel="Change in Pearson, with its 95% interval")
            axes.locator_params(axis="x", nbins=4)
            axes.invert_yaxis()
