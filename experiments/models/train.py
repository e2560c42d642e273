"""Make the shipped models: `python experiments/train_models.py [NAME...]`."""

import sys

import cnrc_sts
from cnrc_sts.scoring.presets import PRESETS
from experiments.common import RESOURCES, STS
from experiments.models.data import (
    by_domain,
    english,
    many_domains,
    minimal_pairs,
    model_labelled,
    purged,
    trial,
    unseen_by_cross_encoder,
)


def fit(name: str) -> cnrc_sts.Model:
    if name in ("balanced", "fast"):
        extra = model_labelled() + (minimal_pairs() if name == "balanced" else [])
        return cnrc_sts.train(by_domain(many_domains()) + extra, preset=name, folds="sets")
    if name == "best":
        return cnrc_sts.train(unseen_by_cross_encoder(), preset=name, folds="sets")
    if name in ("mt1", "mt2"):
        return cnrc_sts.train(purged(english()), preset=name, languages="en,en")
    return cnrc_sts.train(trial() if name == "emap" else STS / "sts2017-en-es-train", preset=name)


if __name__ == "__main__":
    for name in sys.argv[1:] or PRESETS:
        model = fit(name)
        model.save(RESOURCES / "models" / name)
        record = model.training
        print(
            name,
            record["pairs"],
            model.selected,
            record["isotonic"],
            record["cross_validated_pearson"],
            flush=True,
        )
