"""What each feature is worth: cross-validated correlations of subsets, from features computed once."""

from collections.abc import Iterator, Sequence
from typing import Any, Unpack

import numpy as np

from cnrc_sts.assessment.datasets import Data, Dataset, read_datasets
from cnrc_sts.assessment.years import set_name
from cnrc_sts.base.correlation import pearson
from cnrc_sts.base.errors import argument, warn
from cnrc_sts.base.options import shows_keywords
from cnrc_sts.base.plots import check_plot_file
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.registry import all_features
from cnrc_sts.fitting.ablation_figure import draw
from cnrc_sts.fitting.experiment import prepare
from cnrc_sts.fitting.options import Names, TrainingOptions
from cnrc_sts.fitting.selection import CrossValidation
from cnrc_sts.formats.options import layout_of
from cnrc_sts.scoring.layer import Array
from cnrc_sts.scoring.presets import feature_names

_RESAMPLES = 1000


@shows_keywords
def ablate(
    data: Data,
    *,
    subsets: Sequence[Names] = (),
    test: Data | None = None,
    plot: PathLike | None = None,
    **options: Unpack[TrainingOptions],
) -> dict[str, Any]:
    """Cross-validate all the features, each alone, each left out, each group, `subsets`, and the
    features added in order of their correlation with the gold (Figure 1 of Lo et al.).

    Args:
        subsets: Further lists of features to try.
        test: Held-out data. Each subset is fitted on all of `data` and scored on each of its sets.
        plot: A file for a figure.

    Returns:
        The `sets` and `tests` that were used, whether `train` would keep the `isotonic` layer, each
        feature's own correlation under `correlations`, and `subsets`. Each of those has a `kind`, `name`,
        short `label` and `features`; its score without and with that layer (`linear`, `isotonic`); and, as
        `train` would have it, its `pearson`, the `difference` from all, that one's `interval`, and `tests`.
    """
    if plot is not None:
        check_plot_file(plot)
    given = [subsets] if isinstance(subsets, str) else subsets
    listed = {
        each if isinstance(each, str) else ",".join(each): feature_names(each, options.get("encoder"))
        for each in given
    }
    layout = layout_of(options)
    held_out = _named(read_datasets(test, None, layout) if test is not None else [])
    experiment = prepare(data, options, [name for subset in listed.values() for name in subset])
    base, names, validation = experiment.names, experiment.columns, experiment.validation
    ranked = [names[column] for column in validation.ranked(range(len(base)))]
    choice, matrices = experiment.choice(), list(map(experiment.matrix, held_out.values()))
    isotonic, selected = choice.isotonic, [names[column] for column in choice.columns]
    _warn_if_trained_on(held_out, experiment.pairs)
    rows: list[dict[str, Any]] = []
    predictions = []
    for row in track(
        [each for each in _subsets(base, ranked, selected, listed) if each["features"]], "Subsets"
    ):
        own = sorted(map(names.index, row["features"]))
        predictions.append(validation.predictions(own, isotonic))
        scores = {"linear": validation.score(own, False), "isotonic": validation.score(own, True)}
        fitted = validation.fit(own, isotonic) if held_out else None
        tests = {
            name: float(np.nan_to_num(pearson(fitted(matrix[:, own]), dataset.gold)))
            for (name, dataset), matrix in zip(held_out.items(), matrices, strict=True)
            if fitted
        }
        rows.append(row | scores | {"pearson": validation.score(own, isotonic), "tests": tests})
    for row, ends in zip(rows, _intervals(validation, np.array(predictions).T).tolist(), strict=True):
        row |= {"difference": row["pearson"] - rows[0]["pearson"], "interval": ends}
    result = experiment.record | {
        "isotonic": isotonic,
        "tests": [{"name": name, "pairs": len(each.pairs)} for name, each in held_out.items()],
        "correlations": {
            name: validation.correlation(validation.features[:, names.index(name)]) for name in ranked
        },
        "subsets": rows,
    }
    if plot is not None:
        draw(result, plot)
    return result


def _warn_if_trained_on(held_out: dict[str, Dataset], pairs: set[tuple[str, ...]]) -> None:
    for name, dataset in held_out.items():
        if seen := sum(tuple(pair) in pairs for pair in dataset.pairs):
            warn(
                f"{seen:,} pairs of the test set {name} are in the training data too: "
                f"use {argument('exclude')}"
            )


def _named(datasets: list[Dataset]) -> dict[str, Dataset]:
    """By their sets' names alone, where those tell them apart."""
    short = {set_name(each.name) or each.name.rpartition("/")[2]: each for each in datasets}
    if len(short) == len(datasets):
        return short
    return {f"{number} {each.name}": each for number, each in enumerate(datasets, 1)}


def _subsets(
    base: list[str], ranked: list[str], selected: list[str], listed: dict[str, list[str]]
) -> Iterator[dict[str, Any]]:
    def row(kind: str, name: str, label: str, features: list[str]) -> dict[str, Any]:
        return {"kind": kind, "name": name, "label": label, "features": features}

    yield row("all", "all", "all", base)
    yield from (row("alone", name, f"only {name}", [name]) for name in base)
    yield from (row("without", name, f"no {name}", [each for each in base if each != name]) for name in base)
    groups: dict[str, list[str]] = {}
    for name in base:
        for group in all_features()[name].groups:
            groups.setdefault(group, []).append(name)
    for group, members in groups.items():
        if 1 < len(members) < len(base):
            yield row("group", group, f"only group {group}", members)
            yield row("without group", group, f"no group {group}", [n for n in base if n not in members])
    yield from (row("listed", ",".join(subset), label, subset) for label, subset in listed.items())
    yield from (row("added", name, f"top {n}: {name}", ranked[:n]) for n, name in enumerate(ranked, 1))
    if len(selected) < len(base):
        yield row("selected", "selected", "selected", selected)


def _intervals(validation: CrossValidation, predictions: Array) -> Array:
    """For each column of held-out predictions: 95% of its correlation less the first's, pairs resampled."""
    generator, sets = np.random.default_rng(validation.seed), validation.scored_sets()
    totals = np.zeros((_RESAMPLES, predictions.shape[1]))
    for rows in sets:
        x, y, size = predictions[rows], validation.gold[rows, None], int(rows.sum())
        for draws in np.array_split(totals, 10):
            shares = generator.multinomial(size, np.full(size, 1 / size), len(draws)) / size
            mean_x, mean_y = shares @ x, shares @ y
            variances = (shares @ x**2 - mean_x**2) * (shares @ y**2 - mean_y**2)
            draws += size * (shares @ (x * y) - mean_x * mean_y) / np.sqrt(np.maximum(variances, 1e-12))
    differences = (totals - totals[:, :1]) / sum(rows.sum() for rows in sets)
    return np.percentile(differences, [2.5, 97.5], axis=0).T
