"""Tables 2 and 3 and Figure 1 of Lo et al., beside the published figures, and the effect of the bias."""

import numpy as np

import cnrc_sts
from cnrc_sts.assessment.datasets import sentences_of, without_sentences
from cnrc_sts.base.correlation import pearson
from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.features.resources import Resources
from cnrc_sts.fitting.experiment import prepare
from cnrc_sts.fitting.options import TrainingOptions
from cnrc_sts.scoring.presets import feature_names
from experiments.assessment.reporting import correlation, print_table, shipped
from experiments.common import FIGURES
from experiments.models.data import english, purged, trial

TABLE_2 = {"emap": (0.674, 0.659, 0.708), "mt1": (0.714, 0.723, 0.731), "mt2": (0.713, 0.720, 0.727)}
TABLE_3 = {"mt1": (0.876, 0.646, 0.762), "mt2": (0.878, 0.631, 0.756), "emap": (0.719, 0.411, 0.567)}


def emap_row() -> list[float]:
    names = feature_names("emap")
    validation = prepare(trial(), TrainingOptions(preset="emap", features=names)).validation
    chosen = [names.index(name) for name in shipped("emap").selected]
    print(f"emap, nested: {validation.correlation(validation.nested_predictions('ranked')):.3f}\n")
    top = validation.features[:, validation.ranked(range(len(names)))[0]]
    return [validation.correlation(top), validation.score(chosen, False), validation.score(chosen, True)]


def mt_row(name: str) -> list[float]:
    """The layer is fitted on English pairs, less those that the trial pairs were translated from."""
    names, (pairs,) = feature_names(name), trial()
    years = purged(english())
    validation = prepare(years, TrainingOptions(preset=name, features=names, languages="en,en")).validation
    originals = sentences_of(pairs)
    is_clear = [set(without_sentences(year, originals).pairs) for year in years]
    rows = np.flatnonzero(
        [pair in clear for year, clear in zip(years, is_clear, strict=True) for pair in year.pairs]
    )
    print(f"{name}: {len(validation.gold) - len(rows)} more pairs share a sentence with the trial set\n")
    chosen = [names.index(feature) for feature in shipped(name).selected]
    features = shipped(name).features(pairs.pairs)
    layers = [
        validation.fit(chosen, isotonic, rows).predict(features[:, chosen]) for isotonic in (False, True)
    ]
    top = features[:, validation.ranked(range(len(names)))[0]]
    return [pearson(scores, pairs.gold) for scores in (top, *layers)]


def unbiased_score() -> float:
    (pairs,), resources = trial(), Resources()
    spanish = [pair.source.text for pair in analyse(pairs.pairs, resources)]
    return pearson(
        shipped("mt1").predict(pairs.pairs, translations=resources.translator.translate(spanish)), pairs.gold
    )


if __name__ == "__main__":
    FIGURES.mkdir(exist_ok=True)
    cnrc_sts.ablate(trial(), preset="emap", plot=FIGURES / "figure-1.png")
    ours = {"emap": emap_row(), "mt1": mt_row("mt1"), "mt2": mt_row("mt2")}
    rows = [
        [name, *(x for both in zip(ours[name], TABLE_2[name], strict=True) for x in both)] for name in TABLE_2
    ]
    print_table(["Trial", "Top feature", "Paper", "Linear", "Paper", "Isotonic", "Paper"], rows)
    sets = ("News", "MultiSource", "2016")
    rows = [
        [
            name,
            *(
                x
                for each, paper in zip(sets, TABLE_3[name], strict=True)
                for x in (correlation(name, each)[:5], paper)
            ),
        ]
        for name in TABLE_3
    ]
    print_table(["Test", "News", "Paper", "MultiSource", "Paper", "Mean", "Paper"], rows)
    (pairs,) = trial()
    biased = pearson(shipped("mt1").predict(pairs.pairs), pairs.gold)
    print(f"mt1 on the trial pairs: {biased:.3f} with its bias, {unbiased_score():.3f} without")
