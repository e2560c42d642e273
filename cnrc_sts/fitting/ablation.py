"""What each feature is worth: cross-validated correlations of subsets, from features computed once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Unpack

import numpy as np

from cnrc_sts.assessment.datasets import Data, Dataset, read_datasets
from cnrc_sts.assessment.years import set_name
from cnrc_sts.base.correlation import pearson
from cnrc_sts.base.errors import argument, warn
from cnrc_sts.base.options import shows_keywords
from cnrc_sts.base.plots import check_plot_file
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.registry import Matrix, all_features
from cnrc_sts.fitting.ablation_figure import draw
from cnrc_sts.fitting.ablation_result import Ablation, LayerRow, SubsetRow
from cnrc_sts.fitting.experiment import Experiment, prepare
from cnrc_sts.fitting.met import Unmet, gives_a_figure
from cnrc_sts.fitting.options import Names, TrainingOptions
from cnrc_sts.fitting.selection import Choice, CrossValidation, Mask
from cnrc_sts.formats.options import layout_of
from cnrc_sts.scoring.layer import Array
from cnrc_sts.scoring.presets import feature_names
from cnrc_sts.text.cleaning import sentence_key

_RESAMPLES = 1000


class _Subset(NamedTuple):
    kind: str
    name: str
    label: str
    features: list[str]


class _Test(NamedTuple):
    dataset: Dataset
    matrix: Matrix
    unmet: Unmet


@shows_keywords
def ablate(
    data: Data,
    *,
    subsets: Sequence[Names] = (),
    test: Data | None = None,
    plot: PathLike | None = None,
    **options: Unpack[TrainingOptions],
) -> Ablation:
    """Cross-validate all the features, each alone, each left out, each group, `subsets`, and the
    features added in order of their correlation with the gold (Figure 1 of Lo et al.).

    Args:
        subsets: Further lists of features to try.
        test: Held-out data. Each subset is fitted on all of `data` and scored on each of its sets.
        plot: A file for a figure.

    Returns:
        What `train` records, with a row for each of the `subsets`, and under `layers` the best single
        feature, the linear layer and the isotonic one (Table 2 of Lo et al.). A figure is None where a tuned
        network has met nearly all the pairs.
    """
    if plot is not None:
        check_plot_file(plot)
    listed = {
        each if isinstance(each, str) else ",".join(each): feature_names(each, options.get("encoder"))
        for each in ([subsets] if isinstance(subsets, str) else subsets)
    }
    held_out = _named(read_datasets(test, None, layout_of(options)) if test is not None else [])
    experiment = prepare(data, options, [name for subset in listed.values() for name in subset])
    _warn_if_trained_on(held_out, experiment.datasets)
    tests = {name: _Test(each, experiment.matrix(each), Unmet(each.pairs)) for name, each in held_out.items()}
    names, validation = experiment.names, experiment.validation
    counted = experiment.counted()
    ranked = validation.ranked(range(len(names)))
    choice, nested = experiment.choice(), experiment.nested()
    tried = list(_subsets(names, [names[column] for column in ranked], listed))
    if experiment.selection != "all":
        tried.append(
            _Subset("selected", "selected", "selected", [names[column] for column in choice.columns])
        )
    whole = validation.nested("all", range(len(names)), experiment.options["isotonic"]).predictions
    kept = Counter(column for each in nested.choices for column in each.columns)
    result: Ablation = {
        **experiment.record(choice, nested),
        "same_folds_pearson": experiment.figure(validation.predictions(*choice), counted),
        "kept": {names[column]: kept[column] / len(nested.choices) for column in ranked},
        "tests": [
            {"name": name, "pairs": _unmet_count(name, each, experiment)} for name, each in tests.items()
        ],
        "correlations": {names[at]: experiment.figure(validation.features[:, at], counted) for at in ranked},
        "layers": _layer_rows(experiment, tests),
        "subsets": [
            _row(experiment, each, whole, tests) for each in track(tried, "Subsets") if each.features
        ],
    }
    if plot is not None:
        draw(result, plot)
    return result


def _row(experiment: Experiment, subset: _Subset, whole: Array, tests: dict[str, _Test]) -> SubsetRow:
    """A subset's figures. `whole` are the held-out predictions with all the features."""
    validation, isotonic = experiment.validation, experiment.options["isotonic"]
    networks = experiment.networks(subset.features)
    counted, columns = (
        experiment.counted(subset.features),
        sorted(map(experiment.columns.index, subset.features)),
    )
    selection, among = "all", columns
    if subset.kind == "selected":  # Each fold selects for itself.
        selection, among = experiment.selection, list(range(len(experiment.names)))
    without, with_curve, as_trained = (
        validation.nested(selection, among, curve).predictions for curve in ("no", "yes", isotonic)
    )
    difference, interval = None, None
    if counted.any():
        difference = validation.correlation(as_trained, counted) - validation.correlation(whole, counted)
        interval = _interval(validation, as_trained, whole, counted)
    return {
        "kind": subset.kind,
        "name": subset.name,
        "label": subset.label,
        "features": subset.features,
        "pairs": int(counted.sum()),
        "linear": experiment.figure(without, counted),
        "isotonic": experiment.figure(with_curve, counted),
        "pearson": experiment.figure(as_trained, counted),
        "difference": difference,
        "interval": interval,
        "tests": _on_tests(validation, validation.choose(selection, among, isotonic), networks, tests),
    }


def _layer_rows(experiment: Experiment, tests: dict[str, _Test]) -> list[LayerRow]:
    """The best single feature, and the selected ones under each layer: cross-validated, then on each test."""
    validation, among, networks = experiment.validation, range(len(experiment.names)), experiment.networks()
    counted, figures = experiment.counted(), []
    for selection, isotonic in (("top", "no"), (experiment.selection, "no"), (experiment.selection, "yes")):
        held_out = experiment.figure(validation.nested(selection, among, isotonic).predictions, counted)
        tested = _on_tests(validation, validation.choose(selection, among, isotonic), networks, tests)
        figures.append([held_out, *tested.values()])
    return [
        {"name": name, "top_feature": top, "linear": linear, "isotonic": with_curve}
        for name, top, linear, with_curve in zip(["cross-validated", *tests], *figures, strict=True)
    ]


def _on_tests(
    validation: CrossValidation, choice: Choice, networks: frozenset[str], tests: dict[str, _Test]
) -> dict[str, float | None]:
    """The correlation on each test set of a layer that is fitted on all the training pairs."""
    figures: dict[str, float | None] = dict.fromkeys(tests)
    if tests:
        layer = validation.fit(*choice)
    for name, (dataset, matrix, unmet) in tests.items():
        if gives_a_figure(counted := unmet.by(networks)):
            scores, gold = layer(matrix[counted][:, choice.columns]), np.asarray(dataset.gold)[counted]
            figures[name] = float(np.nan_to_num(pearson(scores, gold)))
    return figures


def _unmet_count(name: str, test: _Test, experiment: Experiment) -> int:
    """How many pairs of a test set its column is from, with a warning if that is not all."""
    unmet = test.unmet.by(experiment.networks())
    count = int(unmet.sum()) if gives_a_figure(unmet) else 0
    if not unmet.all():
        outcome = f"its figures are from the other {count:,}" if count else "it gets no figure"
        warn(f"a tuned network has met {(~unmet).sum():,} pairs of the test set {name}, so {outcome}")
    return count


def _warn_if_trained_on(held_out: dict[str, Dataset], training: Sequence[Dataset]) -> None:
    def key(pair: Sequence[str]) -> frozenset[str]:
        return frozenset(map(sentence_key, pair))

    known = {key(pair) for dataset in training for pair in dataset.pairs} if held_out else set()
    for name, dataset in held_out.items():
        if seen := sum(key(pair) in known for pair in dataset.pairs):
            warn(
                f"{seen:,} pairs of the test set {name} are in the training data too: "
                f"use {argument('exclude')}"
            )


def _named(datasets: list[Dataset]) -> dict[str, Dataset]:
    """The sets by their own names alone, where those tell them apart."""
    short = {set_name(each.name) or each.name.rpartition("/")[2]: each for each in datasets}
    if len(short) == len(datasets):
        return short
    return {f"{number} {each.name}": each for number, each in enumerate(datasets, 1)}


def _subsets(base: list[str], ranked: list[str], listed: dict[str, list[str]]) -> Iterator[_Subset]:
    yield _Subset("all", "all", "all", base)
    yield from (_Subset("alone", name, f"only {name}", [name]) for name in base)
    yield from (
        _Subset("without", name, f"no {name}", [each for each in base if each != name]) for name in base
    )
    groups: dict[str, list[str]] = {}
    for name in base:
        for group in all_features()[name].groups:
            groups.setdefault(group, []).append(name)
    for group, members in groups.items():
        if 1 < len(members) < len(base):
            yield _Subset("group", group, f"only group {group}", members)
            yield _Subset("without group", group, f"no group {group}", [n for n in base if n not in members])
    yield from (_Subset("listed", ",".join(subset), label, subset) for label, subset in listed.items())
    yield from (_Subset("added", name, f"top {n}: {name}", ranked[:n]) for n, name in enumerate(ranked, 1))


def _interval(validation: CrossValidation, own: Array, whole: Array, counted: Mask) -> list[float]:
    """95% of the correlation of `own` less that of `whole`, with the pairs of each set resampled."""
    generator, sets = np.random.default_rng(validation.seed), validation.scored_sets(counted)
    totals = np.zeros((_RESAMPLES, 2))
    for rows in sets:
        x, y, size = np.column_stack([own, whole])[rows], validation.gold[rows, None], int(rows.sum())
        for draws in np.array_split(totals, 10):
            shares = generator.multinomial(size, np.full(size, 1 / size), len(draws)) / size
            mean_x, mean_y = shares @ x, shares @ y
            variances = (shares @ x**2 - mean_x**2) * (shares @ y**2 - mean_y**2)
            draws += size * (shares @ (x * y) - mean_x * mean_y) / np.sqrt(np.maximum(variances, 1e-12))
    differences = (totals[:, 0] - totals[:, 1]) / sum(rows.sum() for rows in sets)
    return list(np.percentile(differences, [2.5, 97.5]).tolist())
