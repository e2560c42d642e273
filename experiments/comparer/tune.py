"""Tune the first comparer: `python -m experiments.comparer.tune RUN --minutes N`. Run it again to go on.

A run keeps its checkpoint in the cache, and its development figures in `curves/`. Minutes are of processor
time. With --export it also writes a comparer to `candidate/`. If it has no checkpoint, it then goes on
from that one or from the shipped `first-comparer`.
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

from cnrc_sts.features.comparer.exporting import export
from cnrc_sts.features.comparer.tuning import Schedule, Tuner
from cnrc_sts.networks.hub import DEFAULT_ENCODER, HubModel, download
from cnrc_sts.networks.tuned import FIRST_COMPARER, tuned_named
from experiments.comparer.corpora import FOLDER
from experiments.comparer.curriculum import curriculum
from experiments.comparer.development import figures

RUNS = {
    "all-layers": Schedule(frozen_layers=0),
    "upper-layers": Schedule(),
    "main": Schedule(encoder_rate=1e-4),
}
_PILOT = "upper-layers"  # The main run goes on from its first seven minutes.

CURVES = Path(__file__).parent / "curves"
CANDIDATE = Path(__file__).parent / "candidate"

_BASE = HubModel(DEFAULT_ENCODER)
_STEPS_BETWEEN_SAVES = 100
_FIRST_DRAWS = 5000
_SLOWING = 255, 360  # Between these minutes the rates fall to a tenth.
_SAMPLE = 600  # Pairs for fitting the map back to the base's states.


class Run:
    def __init__(self, name: str, device: str, exports: bool) -> None:
        self.name, self.folder, self.exports = name, FOLDER / "runs" / name, exports
        self.folder.mkdir(parents=True, exist_ok=True)
        self.tuner, self.draw, seconds = Tuner(download(_BASE), RUNS[name], device), curriculum(), 0.0
        if (self.folder / "checkpoint.pt").exists():
            seconds = self._resume(self.folder)
        elif exports and (latest := tuned_named(str(CANDIDATE)) or tuned_named(FIRST_COMPARER)):
            self.tuner.start_from(latest)
            seconds = 60 * latest.content["training"]["minutes"]
        elif name == "main":
            seconds = self._resume(self.folder.with_name(_PILOT))
        # Sources prepare a language when it is first drawn. That is not tuning, and processes can share it.
        for seed in range(_FIRST_DRAWS):
            self.draw(random.Random(seed))
        self.progress = multiprocessing.Array("d", [self.tuner.steps, self.tuner.pairs_seen, seconds])

    def _resume(self, folder: Path) -> float:
        self.tuner.resume(folder / "checkpoint.pt")
        return float((folder / "seconds").read_text())

    @property
    def minutes(self) -> float:
        return self.progress[2] / 60

    def step(self) -> list[float]:
        tuner, start = self.tuner, time.process_time()
        with self.progress.get_lock():
            tuner.steps, tuner.pairs_seen = int(self.progress[0]), 0
            self.progress[0] += 1
        tuner.pace = float(np.interp(self.minutes, _SLOWING, (1, 0.1)))
        # Seeded by the step, so that a resumed run sees what an unbroken one would.
        chance = random.Random(f"{tuner.schedule.seed} {tuner.steps}")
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
        with (CURVES / f"{self.name}.jsonl").open("a", encoding="utf-8") as file:
            print(json.dumps(point | {"figures": figures(self.tuner.judge)}), file=file)
        if self.exports:
            chance = random.Random(0)
            sample = [self.draw(chance)[0] for _ in range(_SAMPLE)]
            content = {"training": {"run": self.name, **point}}
            export(self.tuner, _BASE, CANDIDATE, sample, content, is_compact=True)


def tune(run: str, minutes: float, report_every: int, device: str, processes: int, exports: bool) -> None:
    own = Run(run, device, exports)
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
    parser.add_argument("--export", action="store_true", dest="exports")
    tune(**vars(parser.parse_args()))
