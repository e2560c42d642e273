"""What each feature is worth: cross-validated correlations of subsets, from features computed once."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from cnrc_sts.assessment.datasets import Data
from cnrc_sts.base.plots import check_plot_file, figure
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.registry import all_features
from cnrc_sts.fitting.experiment import TrainingOptions, prepare
from cnrc_sts.scoring.presets import feature_names

Names = Sequence[str] | str


def ablate(
    data: Data,
    *,
    preset: str = "balanced",
    features: Names | None = None,
    subsets: Sequence[Names] = (),
    plot: PathLike | None = None,
    gold: PathLike | None = None,
    exclude: Data | None = None,
    folds: str = "rows",
    seed: int = 0,
    ridge: float | None = None,
    languages: str = "auto",
    columns: str | Sequence[str | int] | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    device: str = "cpu",
    encoder: PathLike | None = None,
    vectors: PathLike | None = None,
    lexicon: PathLike | None = None,
    translator: PathLike | None = None,
    roles: PathLike | None = None,
    space: PathLike | None = None,
) -> dict[str, Any]:
    """Cross-validate all the features, each alone, each left out, each group, `subsets`, and the
    features added in order of their correlation with the gold (Figure 1 of Lo et al.).

    `plot` is a file for that figure. The other keywords are those of `train`. The result has the sets that
    were used, each feature's own correlation under "correlations", and a row for each subset under "subsets".
    """
    options = TrainingOptions.among(locals())
    if plot is not None:
        check_plot_file(plot)
    listed = [feature_names(subset) for subset in ([subsets] if isinstance(subsets, str) else subsets)]
    experiment = prepare(data, options, [name for subset in listed for name in subset])
    base, names, validation = experiment.names, experiment.columns, experiment.validation
    ranked = [names[column] for column in validation.ranked(range(len(base)))]

    @cache
    def scores(subset: frozenset[str]) -> dict[str, float]:
        columns = sorted(map(names.index, subset))
        return {"linear": validation.score(columns, False), "isotonic": validation.score(columns, True)}

    rows = [
        {"kind": kind, "name": name, "features": subset, **scores(frozenset(subset))}
        for kind, name, subset in track(list(_subsets(base, ranked, listed)), "Subsets")
        if subset
    ]
    correlations = {
        name: validation.correlation(validation.features[:, names.index(name)]) for name in ranked
    }
    result = experiment.record | {"correlations": correlations, "subsets": rows}
    if plot is not None:
        _draw(rows, plot)
    return result


def _subsets(
    base: list[str], ranked: list[str], listed: list[list[str]]
) -> Iterator[tuple[str, str, list[str]]]:
    yield "all", "all", base
    yield from (("alone", name, [name]) for name in base)
    yield from (("without", name, [other for other in base if other != name]) for name in base)
    groups: dict[str, list[str]] = {}
    for name in base:
        for group in all_features()[name].groups:
            groups.setdefault(group, []).append(name)
    for group, members in groups.items():
        if 1 < len(members) < len(base):
            yield "group", group, members
            yield "without group", group, [name for name in base if name not in members]
    yield from (("listed", ",".join(subset), subset) for subset in listed)
    yield from (("added", name, ranked[:count]) for count, name in enumerate(ranked, 1))


def _draw(rows: list[dict[str, Any]], path: PathLike) -> None:
    added = [row for row in rows if row["kind"] == "added"]
    without = {row["name"]: row["isotonic"] for row in rows if row["kind"] == "without"}
    names = [row["name"] for row in added]
    with figure(path, columns=2) as (curve, losses):
        curve.plot(names, [row["linear"] for row in added], "o--", label="linear")
        curve.plot(names, [row["isotonic"] for row in added], "^-", label="linear + isotonic")
        curve.set(title="Features added in order of correlation", ylabel="Cross-validated Pearson")
        curve.legend()
        losses.bar(names, [rows[0]["isotonic"] - without.get(name, 0) for name in names])
        losses.set(title="Each feature left out", ylabel="Pearson lost")
        for axes in (curve, losses):
            axes.set_xticks(
                range(len(names)), names, rotation=60, ha="right", rotation_mode="anchor", fontsize=8
            )
