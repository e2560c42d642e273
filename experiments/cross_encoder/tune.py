"""Tune the cross-encoder: `python -m experiments.cross_encoder.tune`. Run it again to go on.

Minutes are of processor time. The run keeps its checkpoint in the cache, and its development figures in
`curve.jsonl`. With no checkpoint it goes on from `adapters.npz`, which `--export` writes from one.
"""

import argparse
import random
import shutil
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from cnrc_sts.base.storage import atomic_file
from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.features.comparer.losses import cross_entropy, distance_from_range
from cnrc_sts.networks.hub import NLI, HubModel, download
from cnrc_sts.networks.joint import SHIPPED_ADAPTERS
from experiments.common import WORK
from experiments.comparer.corpora import LANGUAGES, read_parallel
from experiments.cross_encoder import judged
from experiments.cross_encoder.batches import LONGEST_PAIR, Batch, length_of, make_batch
from experiments.cross_encoder.curriculum import curriculum
from experiments.cross_encoder.development import figures
from experiments.cross_encoder.network import CrossEncoder, Dense, Judgement
from experiments.tuning_loop import tune

CHECKPOINT = WORK / "cross-encoder.pt"
ADAPTERS = Path(__file__).with_name("adapters.npz")
CURVE = Path(__file__).with_name("curve.jsonl")

MINUTES = 540
_RATE, _WARM_UP = 6e-4, 40  # The second in steps.
# Minutes, and the share of the rate at each. It rises again where the curriculum changes late.
_SLOWING = (0, 200, 480, 481, 490, 500, 502, MINUTES), (1, 1, 0.05, 0.5, 0.5, 0.05, 0.25, 0.02)
_PIECES_A_STEP = 1100
_AVERAGED_STEPS = 200
_TAG_WEIGHT = 3.0


def losses(judgement: Judgement, batch: Batch) -> Tensor:
    """For the similarity, the error and the wrong words."""
    return torch.stack(
        [
            distance_from_range(judgement.similarity, batch.similarity),
            cross_entropy(judgement.error, batch.error),
            _TAG_WEIGHT * cross_entropy(judgement.wrong, batch.wrong),
        ]
    )


class Run:
    """A running average of the weights is kept, so a run may stop at any step."""

    def __init__(self) -> None:
        torch.manual_seed(0)
        folder = download(HubModel(NLI))
        self.tokenizer = _tokenizer(folder)
        self.network, self._draw = CrossEncoder(folder), curriculum()
        self.network.round(self._batch(self._draws("sizes", 3 * _PIECES_A_STEP, 0)))
        self.tuned = dict(self.network.named_parameters())
        self.average = {name: each.detach().clone() for name, each in self.tuned.items()}
        self.optimizer = torch.optim.AdamW(
            self.tuned.values(), betas=(0.9, 0.98), weight_decay=0.01, fused=True
        )
        self.progress = {"steps": 0, "pairs": 0, "minutes": 0.0}
        self._cold_steps = 0  # Since the optimiser knew nothing.
        if CHECKPOINT.exists():
            self._resume()
        elif ADAPTERS.exists():
            self._start_from_adapters()

    def _draws(self, seed: object, pieces: int, minute: float) -> list[list[Example]]:
        chance, draws = random.Random(f"cross-encoder {seed}"), []
        while pieces > 0:
            drawn = self._draw(chance, minute)
            lengths = [length_of(example, self.tokenizer) for example in drawn]
            if max(lengths) <= LONGEST_PAIR:
                draws.append(drawn)
                pieces -= sum(lengths)
        return draws

    def _batch(self, draws: Sequence[Sequence[Example]]) -> Batch:
        return make_batch([example for drawn in draws for example in drawn], self.tokenizer)

    def step(self) -> list[float]:
        # Seeded by the step, so that a resumed run sees what an unbroken one would.
        draws = self._draws(self.progress["steps"], _PIECES_A_STEP, self.progress["minutes"])
        batch = self._batch(draws)
        start = time.process_time()
        self._cold_steps += 1
        pace = float(np.interp(self.progress["minutes"], *_SLOWING)) * min(self._cold_steps / _WARM_UP, 1)
        self.optimizer.param_groups[0]["lr"] = _RATE * pace
        judgement = self.network(batch)
        judged.keep(draws, torch.stack(judgement[:2], dim=1)[np.argsort(batch.order)].tolist())
        parts = losses(judgement, batch)
        parts.sum().backward()
        torch.nn.utils.clip_grad_norm_(self.tuned.values(), 2.0, foreach=True)
        self.optimizer.step()
        self.optimizer.zero_grad()
        self.progress["steps"] += 1
        self.progress["pairs"] += len(batch.lengths)
        self.progress["minutes"] += (time.process_time() - start) / 60
        share = max(1 / _AVERAGED_STEPS, min(8 / self.progress["steps"], 1))
        for name, each in self.tuned.items():
            self.average[name].lerp_(each.detach(), share)
        return parts.tolist()

    @torch.no_grad()
    def judge(self, pairs: Sequence[Sequence[str]]) -> Any:
        """By the averaged weights, a row for each pair: its similarity, its error and its worst word."""
        rows = []
        for start in range(0, len(pairs), 32):
            batch = make_batch([Example(*pair[:2]) for pair in pairs[start : start + 32]], self.tokenizer)
            similarity, error, wrong = torch.func.functional_call(self.network, self.average, (batch,))
            worst = torch.stack([own.max() for own in wrong.split(batch.lengths)])
            rows.append(torch.stack([similarity.clamp(0, 5), error, worst], dim=1)[np.argsort(batch.order)])
        return torch.cat(rows).double().numpy()

    def figures(self) -> dict[str, float]:
        return figures(self.judge)

    def save(self) -> None:
        state = {"tuned": self.tuned, "average": self.average, "optimizer": self.optimizer.state_dict()}
        with atomic_file(CHECKPOINT) as scratch:
            torch.save(state | {"progress": self.progress, "cold_steps": self._cold_steps}, scratch)

    def _resume(self) -> None:
        state = torch.load(CHECKPOINT, weights_only=True)
        self.network.load_state_dict(state["tuned"])
        self.optimizer.load_state_dict(state["optimizer"])
        self.average, self.progress, self._cold_steps = (
            state["average"],
            state["progress"],
            state["cold_steps"],
        )

    def _start_from_adapters(self) -> None:
        with np.load(ADAPTERS) as stored:
            self.average = {name: torch.from_numpy(stored[name]).float() for name in self.tuned}
            self.progress = {name: stored[name].item() for name in self.progress}
        self.network.load_state_dict(self.average)


def export() -> None:
    """Write the checkpoint's averaged weights in 16 bits, with how large each layer's inputs get."""
    state, folder = torch.load(CHECKPOINT, weights_only=True), download(HubModel(NLI))
    network, chance = CrossEncoder(folder), random.Random(0)
    network.load_state_dict(state["average"])
    corpora = (read_parallel(name, each) for name in ("ntrex", "interface", "tatoeba") for each in LANGUAGES)
    sample = [Example(*pair) for corpus in corpora for pair in chance.sample(corpus, 3)]
    with torch.no_grad():
        network(make_batch(sample, _tokenizer(folder)))
    sizes = {
        f"{name}.input_sizes": each.input_sizes
        for name, each in network.named_modules()
        if isinstance(each, Dense)
    }
    weights = {name: each.half().numpy() for name, each in (state["average"] | sizes).items()}
    with atomic_file(ADAPTERS) as scratch:
        np.savez_compressed(scratch, **weights, **state["progress"])


def _tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=MINUTES, help="in all, earlier runs included")
    parser.add_argument("--export", action="store_true", help="write adapters.npz, and tune nothing")
    parser.add_argument("--ship", action="store_true", help="move that file to the package's resources")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    if arguments.export:
        export()
    elif arguments.ship:
        shutil.move(ADAPTERS, SHIPPED_ADAPTERS)
    else:
        tune(Run(), arguments.minutes, CURVE, report_every=60)
