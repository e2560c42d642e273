"""Narrow the first comparer and tune it: `python -m experiments.distilling.tune`. Run it again to go on.

Run it after `experiments.cross_encoder.tune` or beside it, for that one's judgements. Minutes are of
processor time. The run keeps its checkpoint in the cache, and its development figures in `curve.jsonl`.
"""

import argparse
import json
import random
import time
from pathlib import Path

import numpy as np
import torch

from cnrc_sts.features.comparer.batches import fits
from cnrc_sts.features.comparer.tuning import Schedule, Tuner
from cnrc_sts.networks.hub import download
from cnrc_sts.networks.tuned import COMPARER, tuned_named
from experiments.common import WORK
from experiments.comparer.near_misses import Source
from experiments.cross_encoder.development import figures
from experiments.distilling.curriculum import curriculum
from experiments.distilling.labse import string_vectors
from experiments.distilling.narrowing import Narrow, narrow_layers
from experiments.distilling.pupil import Pupil
from experiments.tuning_loop import tune

CHECKPOINT = WORK / "pupil.pt"
CURVE = Path(__file__).with_name("curve.jsonl")

MINUTES = 150
WIDTHS = {6: 768, 7: 512, 8: 256, 9: 256, 10: 256, 11: 256}  # Of 1,536 neurons, by layer.
_SCHEDULE = Schedule(encoder_rate=2e-4, head_rate=5e-4, pieces_a_step=2000, warm_up=60)
_SLOWING = (0, 40, MINUTES), (1, 1, 0.05)  # Minutes, and the share of the rates at each.
_LIKENESS = (0, 30), (6, 2)  # Minutes, and its weight at each.
_FIRST_DRAWS, _DRAWS_TO_NARROW_BY = 5000, 1500

_SIMILARITY = {"es-en": 600, "zh-en": 300, "nl-en": 300, "pl-en": 300, "Spanish news": 200, "tweets": 200}
_ERRORS = {"biomedical es": 300, "hallucinations de": 200, "reordered es": 300}


def _narrow(teacher: Tuner, draw: Source) -> dict[int, Narrow]:
    if not (path := CHECKPOINT.with_suffix(".narrow")).exists():
        drawn = (example for seed in range(_DRAWS_TO_NARROW_BY) for example in draw(random.Random(seed)))
        found = narrow_layers(teacher, [each for each in drawn if fits(each, teacher.tokenizer)], WIDTHS)
        torch.save({at: tuple(each) for at, each in found.items()}, path)
    return {at: Narrow(*each) for at, each in torch.load(path, weights_only=True).items()}


def _figures(tuner: Tuner) -> dict[str, float]:
    return figures(lambda rows: tuner.judge([row[:2] for row in rows]), _SIMILARITY, _ERRORS)


class Run:
    def __init__(self) -> None:
        first, self._draw = tuned_named(COMPARER), curriculum()
        # Sources prepare a language when it is first drawn, which is no tuning.
        for seed in range(_FIRST_DRAWS):
            self._draw(random.Random(seed))
        self.teacher = Tuner(download(first.base), _SCHEDULE)
        self.teacher.start_from(first)
        narrow = _narrow(self.teacher, self._draw)
        self.pupil = Pupil(download(first.base), self.teacher, narrow, string_vectors())
        self.progress = {"pairs": 0, "minutes": 0.0}
        if CHECKPOINT.exists():
            self.pupil.resume(CHECKPOINT)
            self.progress = json.loads(CHECKPOINT.with_suffix(".json").read_text())

    def step(self) -> list[float]:
        chance, start = random.Random(f"pupil {self.pupil.steps}"), time.process_time()
        minutes = self.progress["minutes"]
        self.pupil.pace = float(np.interp(minutes, *_SLOWING))
        self.pupil.likeness = float(np.interp(minutes, *_LIKENESS))
        losses = self.pupil.step(lambda: self._draw(chance))
        self.progress = {
            "pairs": self.pupil.pairs_seen,
            "minutes": minutes + (time.process_time() - start) / 60,
        }
        return losses

    def save(self) -> None:
        self.pupil.save(CHECKPOINT)
        CHECKPOINT.with_suffix(".json").write_text(json.dumps(self.progress))

    def figures(self) -> dict[str, float]:
        return _figures(self.pupil)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=MINUTES, help="in all, earlier runs included")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    run = Run()
    if not run.progress["pairs"]:
        print("The first comparer:", _figures(run.teacher), flush=True)
    tune(run, arguments.minutes, CURVE, report_every=15)
