"""Tune the comparer a second time: `python -m experiments.distilling.tune RUN --minutes N`.

Run it again to go on. Minutes are of processor time. A run keeps its checkpoint in the cache, and its
development figures in `curves/`.
"""

import argparse
import json
import random
import signal
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from cnrc_sts.features.comparer.tuning import Schedule
from cnrc_sts.networks.tuned import COMPARER, tuned_named
from experiments.common import WORK
from experiments.cross_encoder.development import figures
from experiments.distilling.curriculum import curriculum
from experiments.distilling.labse import string_vectors
from experiments.distilling.pupil import Pupil


class Plan(NamedTuple):
    layers: int
    likeness: float
    encoder_rate: float


RUNS = {"nine-layers": Plan(9, 4.0, 3e-4), "twelve-layers": Plan(12, 0.0, 7e-5)}
CURVES = Path(__file__).with_name("curves")

_SIMILARITY = {"es-en": 600, "zh-en": 300, "nl-en": 300, "pl-en": 300, "Spanish news": 200, "tweets": 200}
_ERRORS = {"biomedical es": 300, "hallucinations de": 200, "reordered es": 300}
_MINUTES_BETWEEN_SAVES = 2


class Run:
    def __init__(self, name: str) -> None:
        self.name, plan = name, RUNS[name]
        schedule = Schedule(encoder_rate=plan.encoder_rate, head_rate=5e-4, pieces_a_step=2000, warm_up=60)
        self.pupil = Pupil(tuned_named(COMPARER), schedule, string_vectors(), plan.layers, plan.likeness)
        self._draw, self._checkpoint, self.minutes = curriculum(), WORK / f"{name}.pt", 0.0
        if self._checkpoint.exists():
            self.pupil.resume(self._checkpoint)
            self.minutes = float(self._checkpoint.with_suffix(".minutes").read_text())
        # Sources prepare a language when it is first drawn, which is no tuning.
        for seed in range(5000):
            self._draw(random.Random(seed))

    def step(self) -> list[float]:
        # Seeded by the step, so that a resumed run sees what an unbroken one would.
        chance, start = random.Random(f"pupil {self.pupil.steps}"), time.process_time()
        losses = self.pupil.step(lambda: self._draw(chance))
        self.minutes += (time.process_time() - start) / 60
        return losses

    def save(self) -> None:
        self.pupil.save(self._checkpoint)
        self._checkpoint.with_suffix(".minutes").write_text(str(self.minutes))

    def report(self) -> None:
        found = figures(lambda rows: self.pupil.judge([row[:2] for row in rows]), _SIMILARITY, _ERRORS)
        point = {"pairs": self.pupil.pairs_seen, "minutes": round(self.minutes, 1), "figures": found}
        with (CURVES / f"{self.name}.jsonl").open("a", encoding="utf-8") as file:
            print(json.dumps(point), file=file)


def tune(run: str, minutes: float, report_every: float) -> None:
    """SIGTERM stops it after the step in hand, with nothing lost."""
    torch.set_num_threads(1)
    own, recent, stopping = Run(run), [], []
    signal.signal(signal.SIGTERM, lambda *_: stopping.append(True))
    if not (saved := own.minutes):
        own.report()
    while not stopping and own.minutes < minutes:
        recent.append(own.step())
        if stopping or own.minutes >= min(saved + _MINUTES_BETWEEN_SAVES, minutes):
            own.save()
            print(
                f"{own.minutes:.1f} minutes, {own.pupil.pairs_seen} pairs",
                np.mean(recent, 0).round(3),
                flush=True,
            )
            if own.minutes >= minutes or own.minutes // report_every > saved // report_every:
                own.report()
            recent, saved = [], own.minutes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=RUNS)
    parser.add_argument("--minutes", type=float, required=True, help="in all, earlier runs included")
    parser.add_argument("--report-every", type=float, default=20, metavar="MINUTES")
    tune(**vars(parser.parse_args()))
