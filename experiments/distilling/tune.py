"""Tune the comparer a second time: `python -m experiments.distilling.tune`. Run it again to go on.

Run it after `experiments.cross_encoder.tune` or beside it, for that one's judgements. Minutes are of
processor time. The run keeps its checkpoint in the cache, and its development figures in `curve.jsonl`.
With no checkpoint it goes on from `candidate/`, which --export writes from one, or else starts from the
first comparer. --ship puts the checkpoint's weights, mixed with the first comparer's, in the package.
"""

import argparse
import json
import random
import time
from pathlib import Path

import numpy as np
import torch

from cnrc_sts.features.comparer.batches import fits
from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.features.comparer.exporting import export
from cnrc_sts.features.comparer.tuning import Schedule, Tuner
from cnrc_sts.networks.hub import download
from cnrc_sts.networks.tuned import COMPARER, FIRST_COMPARER, tuned_named
from experiments.common import RESOURCES, WORK
from experiments.comparer import corpora
from experiments.cross_encoder.development import figures
from experiments.distilling.curriculum import curriculum
from experiments.distilling.labse import string_vectors
from experiments.distilling.pupil import Pupil
from experiments.tuning_loop import tune

CHECKPOINT = WORK / "pupil.pt"
CURVE, CANDIDATE = Path(__file__).with_name("curve.jsonl"), Path(__file__).with_name("candidate")
MINUTES = 170

_PROGRESS = CHECKPOINT.with_suffix(".json")
_SCHEDULE = Schedule(encoder_rate=9e-5, head_rate=5e-4, pieces_a_step=2000, warm_up=60)
_SLOWING = (0, 60, MINUTES), (1, 1, 0.05)  # Minutes, and the share of the rates at each.
_FIRST_DRAWS = 5000
# In the shipped weights. It mends the similarity that tuning wears down, and more would cost word order.
_SHARE_OF_THE_FIRST = 0.25

_SIMILARITY = {"es-en": 600, "zh-en": 300, "nl-en": 300, "pl-en": 300, "Spanish news": 200, "tweets": 200}
_ERRORS = {"biomedical es": 300, "hallucinations de": 200, "reordered es": 300}


class Run:
    def __init__(self) -> None:
        candidate = tuned_named(str(CANDIDATE))
        self.pupil = Pupil(candidate or tuned_named(FIRST_COMPARER), _SCHEDULE, string_vectors())
        self._draw, minutes = curriculum(), candidate.content["training"]["minutes"] if candidate else 0.0
        if CHECKPOINT.exists():
            self.pupil.resume(CHECKPOINT)
            minutes = json.loads(_PROGRESS.read_bytes())["minutes"]
        self.progress = {"pairs": self.pupil.pairs_seen, "minutes": minutes}
        # Sources prepare a language when it is first drawn, which is no tuning.
        for seed in range(_FIRST_DRAWS):
            self._draw(random.Random(seed))

    def step(self) -> list[float]:
        chance, start = random.Random(f"pupil {self.pupil.steps}"), time.process_time()
        self.pupil.pace = float(np.interp(self.progress["minutes"], *_SLOWING))
        losses = self.pupil.step(lambda: self._draw(chance))
        self.progress["pairs"] = self.pupil.pairs_seen
        self.progress["minutes"] += (time.process_time() - start) / 60
        return losses

    def save(self) -> None:
        self.pupil.save(CHECKPOINT)
        _PROGRESS.write_text(json.dumps(self.progress))

    def figures(self) -> dict[str, float]:
        return figures(lambda rows: self.pupil.judge([row[:2] for row in rows]), _SIMILARITY, _ERRORS)


def export_to(folder: Path, share_of_the_first: float = 0.0) -> None:
    first, chance = tuned_named(FIRST_COMPARER), random.Random(0)
    tuner = Tuner(download(first.base), _SCHEDULE)
    tuner.start_from(first)
    at_the_start = tuner.average
    tuner.resume(CHECKPOINT)
    for name, each in tuner.average.items():
        each.lerp_(at_the_start[name], share_of_the_first)
    pairs = [
        Example(*pair)
        for corpus in (corpora.prose(), corpora.everyday())
        for language, own in corpus.items()
        for pair in chance.sample(own, 200 if language == "es" else 10)
    ]
    sample = sorted((each for each in pairs if fits(each, tuner.tokenizer)), key=lambda each: len(each.first))
    training = {"minutes": round(json.loads(_PROGRESS.read_bytes())["minutes"], 1)}
    export(tuner, first.base, folder, sample, {"training": training}, first.head(), is_compact=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=MINUTES, help="in all, earlier runs included")
    parser.add_argument("--export", action="store_true", help="write the candidate, and tune nothing")
    parser.add_argument("--ship", action="store_true", help="write the shipped comparer, and tune nothing")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    if arguments.export:
        export_to(CANDIDATE)
    elif arguments.ship:
        export_to(RESOURCES / COMPARER, _SHARE_OF_THE_FIRST)
    else:
        tune(Run(), arguments.minutes, CURVE, report_every=20)
