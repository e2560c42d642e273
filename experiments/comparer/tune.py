"""Tune the comparer: `python -m experiments.comparer.tune RUN --minutes N`. Run it again to go on.

A run keeps its checkpoint and its development figures in the cache. Minutes are of processor time.
With --processes, each works out its own steps and applies them to shared weights, without waiting for
the others. That uses spare cores fully, but no two such runs end alike.
"""

import argparse
import json
import multiprocessing
import os
import random
import signal
import time
from pathlib import Path

import numpy as np
import torch

from cnrc_sts.features.comparer.tuning import Recipe, Tuner
from cnrc_sts.networks.hub import DEFAULT_ENCODER, HubModel, download
from experiments.comparer.corpora import FOLDER
from experiments.comparer.curriculum import curriculum
from experiments.comparer.development import figures

RUNS = {
    "main": Recipe(),
    "shallow-head": Recipe(distances=(1,)),
    "upper-layers": Recipe(frozen_layers=6),
    "faster": Recipe(encoder_rate=1.5e-4),
}

_STEPS_BETWEEN_SAVES = 100


def resumed(run: str, device: str = "cpu") -> Tuner:
    tuner = Tuner(download(HubModel(DEFAULT_ENCODER)), RUNS[run], device)
    if (checkpoint := FOLDER / "runs" / run / "checkpoint.pt").exists():
        tuner.resume(checkpoint)
    return tuner


class Run:
    def __init__(self, name: str, device: str) -> None:
        self.folder: Path = FOLDER / "runs" / name
        self.folder.mkdir(parents=True, exist_ok=True)
        self.tuner, self.draw = resumed(name, device), curriculum()
        clock = self.folder / "seconds"
        seconds = float(clock.read_text()) if clock.exists() else 0.0
        self.progress = multiprocessing.Array("d", [self.tuner.steps, self.tuner.pairs_seen, seconds])

    @property
    def minutes(self) -> float:
        return self.progress[2] / 60

    def step(self) -> list[float]:
        tuner, start = self.tuner, time.process_time()
        with self.progress.get_lock():
            tuner.steps, tuner.pairs_seen = int(self.progress[0]), 0
            self.progress[0] += 1
        # Seeded by the step, so that a resumed run sees what an unbroken one would.
        chance = random.Random(f"{tuner.recipe.seed} {tuner.steps}")
        losses = tuner.step(lambda: self.draw(chance))
        with self.progress.get_lock():
            self.progress[1] += tuner.pairs_seen
            self.progress[2] += time.process_time() - start
            tuner.steps, tuner.pairs_seen = map(int, self.progress[:2])
        return losses

    def help(self, parent: int) -> None:
        os.nice(19)
        while os.getppid() == parent:
            self.step()

    def save(self) -> None:
        self.tuner.save(self.folder / "checkpoint.pt")
        (self.folder / "seconds").write_text(str(self.progress[2]))

    def report(self) -> None:
        point = {"steps": self.tuner.steps, "pairs": self.tuner.pairs_seen, "minutes": round(self.minutes, 1)}
        with (self.folder / "figures.jsonl").open("a", encoding="utf-8") as file:
            print(json.dumps(point | {"figures": figures(self.tuner.judge)}), file=file)


def tune(run: str, minutes: float, report_every: int, device: str, processes: int) -> None:
    own = Run(run, device)
    tuner, losses, stopping = own.tuner, [], []
    for weights in (*tuner.tuned.values(), *tuner.average.values()):
        weights.share_memory_()
    for _ in range(processes - 1):
        multiprocessing.get_context("fork").Process(target=own.help, args=[os.getpid()], daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: stopping.append(True))
    is_done, saved = own.minutes >= minutes, tuner.steps
    while not is_done:
        losses.append(own.step())
        is_done = bool(stopping) or own.minutes >= minutes
        if is_done or tuner.steps >= saved + _STEPS_BETWEEN_SAVES:
            own.save()
            mean = np.mean(losses, 0).round(3)
            print(f"{tuner.steps} steps, {tuner.pairs_seen} pairs, {own.minutes:.1f} min: {mean}", flush=True)
            if tuner.steps // report_every > saved // report_every or (is_done and not stopping):
                own.report()
            losses, saved = [], tuner.steps


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=RUNS)
    parser.add_argument("--minutes", type=float, required=True, help="in all, earlier runs included")
    parser.add_argument("--report-every", type=int, default=1200, metavar="STEPS")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--processes", type=int, default=1, metavar="N", help="on a processor, one a core")
    tune(**vars(parser.parse_args()))
