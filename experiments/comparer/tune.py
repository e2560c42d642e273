"""Tune the comparer: `python -m experiments.comparer.tune RUN --minutes N`. Run it again to go on.

A run keeps its checkpoint and its development figures in the cache. Minutes are of processor time.
"""

import argparse
import json
import random
import signal
import time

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


def tune(run: str, minutes: float, report_every: int, device: str) -> None:
    folder = FOLDER / "runs" / run
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, clock = folder / "checkpoint.pt", folder / "seconds"
    tuner, draw = Tuner(download(HubModel(DEFAULT_ENCODER)), RUNS[run], device), curriculum()
    seconds, losses, stopping = 0.0, [], []
    if checkpoint.exists():
        tuner.resume(checkpoint)
        seconds = float(clock.read_text())
    signal.signal(signal.SIGTERM, lambda *_: stopping.append(True))
    is_done = seconds >= 60 * minutes
    while not is_done:
        # Seeded by the step, so that a resumed run sees what an unbroken one would.
        chance, start = random.Random(f"{tuner.recipe.seed} {tuner.steps}"), time.process_time()
        losses.append(tuner.step(lambda chance=chance: draw(chance)))
        seconds += time.process_time() - start
        is_done = bool(stopping) or seconds >= 60 * minutes
        if is_done or tuner.steps % _STEPS_BETWEEN_SAVES == 0:
            tuner.save(checkpoint)
            clock.write_text(str(seconds))
            print(
                tuner.steps,
                tuner.pairs_seen,
                f"{seconds / 60:.1f} min",
                np.mean(losses, 0).round(3),
                flush=True,
            )
            losses.clear()
        if tuner.steps % report_every == 0 or (is_done and not stopping):
            point = {"steps": tuner.steps, "pairs": tuner.pairs_seen, "minutes": round(seconds / 60, 1)}
            with (folder / "figures.jsonl").open("a", encoding="utf-8") as file:
                print(json.dumps(point | {"figures": figures(tuner.judge)}), file=file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=RUNS)
    parser.add_argument("--minutes", type=float, required=True, help="in all, earlier runs included")
    parser.add_argument("--report-every", type=int, default=1200, metavar="STEPS")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    tune(**vars(parser.parse_args()))
