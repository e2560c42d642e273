"""Tuning the encoder and the head together, in runs that can be stopped and resumed."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import atomic_file
from cnrc_sts.features.comparer.batches import Batch, fits, make_batch
from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.features.comparer.head import DISTANCES
from cnrc_sts.features.comparer.losses import losses
from cnrc_sts.features.comparer.network import Head, Judgement
from cnrc_sts.networks.hub import quiet_transformers
from cnrc_sts.networks.tuned import Tuned
from cnrc_sts.networks.word_pieces import WordPieces

_AVERAGED_STEPS = 500
_JUDGED_TOGETHER = 24  # Pairs.


class Schedule(NamedTuple):
    encoder_rate: float = 6e-5
    head_rate: float = 1e-3
    frozen_layers: int = 6  # The embeddings are always frozen: they hold the languages that are not tuned.
    distances: tuple[int, ...] = DISTANCES
    pieces_a_step: int = 1800
    warm_up: int = 100  # Steps.
    seed: int = 0


class EncoderAndHead(nn.Module):
    def __init__(self, encoder_folder: Path, schedule: Schedule) -> None:
        super().__init__()
        with quiet_transformers() as transformers:
            # The fused attention is several times slower to differentiate on a processor.
            self.encoder = transformers.AutoModel.from_pretrained(
                encoder_folder, add_pooling_layer=False, attn_implementation="eager"
            )
        self.encoder.requires_grad_(False)
        self.encoder.encoder.layer[schedule.frozen_layers :].requires_grad_(True)
        self.head = Head(self.encoder.config.hidden_size, schedule.distances)
        self.eval()  # No dropout: on a processor its random numbers cost more than they give.

    def forward(self, batch: Batch) -> Judgement:
        judgement: Judgement = self.head(self.states(batch), batch.ids.flatten()[batch.sides], batch.present)
        return judgement

    def states(self, batch: Batch) -> Tensor:
        is_halved = _has_bfloat16(batch.ids.device)
        of_other_texts = (batch.owners[:, :, None] != batch.owners[:, None])[:, None]
        mask = -1e4 * of_other_texts.to(torch.bfloat16 if is_halved else torch.float32)
        with torch.autocast(batch.ids.device.type, torch.bfloat16, enabled=is_halved):
            packed = self.encoder(batch.ids, attention_mask=mask, position_ids=batch.positions)
        return functional.embedding(batch.sides, packed.last_hidden_state.float().flatten(0, 1))


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return bool(torch.cpu._is_avx512_bf16_supported())


class Tuner:
    """A running average of the weights is kept, so a run may stop at any step."""

    def __init__(self, encoder_folder: Path, schedule: Schedule, device: str = "cpu") -> None:
        if device == "cuda" and not torch.cuda.is_available():
            raise InputError(
                f"{argument('device', 'cuda')}: torch finds no CUDA device; use {argument('device', 'cpu')}"
            )
        torch.manual_seed(schedule.seed)
        self.schedule, self.device = schedule, device
        self.tokenizer = WordPieces(encoder_folder / "tokenizer.json")
        self.network = EncoderAndHead(encoder_folder, schedule).to(device)
        self.tuned = {name: each for name, each in self.network.named_parameters() if each.requires_grad}
        self.average = {name: each.detach().clone() for name, each in self.tuned.items()}
        self.steps = self.pairs_seen = 0
        self.pace = 1.0  # The share of the schedule's rates in use.
        self._cold_at = 0  # The step at which the optimiser knew nothing.
        groups = [
            {"params": [each for name, each in self.tuned.items() if name.startswith(part)]}
            for part in ("encoder", "head")
        ]
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)

    def step(self, draw: Callable[[], Sequence[Example]]) -> list[float]:
        """Learn from one batch, filled by calls of `draw`. Returns its losses."""
        examples: list[Example] = []
        pieces = 0
        while pieces < self.schedule.pieces_a_step:
            drawn = [example for example in draw() if fits(example, self.tokenizer)]
            pieces += self.pieces(drawn)
            examples += drawn
        return self.learn(examples)

    def pieces(self, examples: Sequence[Example]) -> int:
        texts = {text for example in examples for text in example[:2]}
        return sum(len(self.tokenizer.encode(text).ids) for text in texts)

    def learn(self, examples: Sequence[Example]) -> list[float]:
        self.steps += 1
        self.pairs_seen += len(examples)
        rates = self.schedule.encoder_rate, self.schedule.head_rate
        for group, rate in zip(self._optimizer.param_groups, rates, strict=True):
            group["lr"] = self.pace * rate * min((self.steps - self._cold_at) / self.schedule.warm_up, 1)
        parts = self.losses(examples)
        parts.sum().backward()
        nn.utils.clip_grad_norm_(self.tuned.values(), 3.0, foreach=True)
        self._optimizer.step()
        self._optimizer.zero_grad()
        share = max(1 / _AVERAGED_STEPS, min(8 / (self.steps - self._cold_at), 1))
        with torch.no_grad():
            for name, each in self.tuned.items():
                self.average[name].lerp_(each, share)
        return list(parts.tolist())

    def losses(self, examples: Sequence[Example]) -> Tensor:
        """What a step lowers."""
        batch = make_batch(examples, self.tokenizer).to(self.device)
        return losses(self.network(batch), batch)

    def loss(self, examples: Sequence[Example]) -> float:
        """By the averaged weights: the mean over batches."""
        costs = [losses(self._averaged(batch), batch).sum().item() for batch in self.batches(examples)]
        return float(np.mean(costs))

    def batches(self, examples: Sequence[Example]) -> Iterator[Batch]:
        for start in range(0, len(examples), _JUDGED_TOGETHER):
            yield make_batch(examples[start : start + _JUDGED_TOGETHER], self.tokenizer).to(self.device)

    def _averaged(self, batch: Batch) -> Judgement:
        with torch.no_grad():
            judgement: Judgement = torch.func.functional_call(self.network, self.average, (batch,))
        return judgement

    def judge(self, pairs: Sequence[Sequence[str]]) -> Any:
        """By the averaged weights, a row for each pair: similarity, error, worst tag and cosine."""
        order = np.argsort([len(first) + len(second) for first, second in pairs])
        rows = []
        for batch in self.batches([Example(pairs[row][0], pairs[row][1]) for row in order]):
            similarity, error, wrong, cosine = self._averaged(batch)
            worst = wrong.masked_fill(~batch.present, -1e4).amax(dim=1).view(2, -1).amax(dim=0)
            rows.append(torch.stack([similarity.clamp(0, 5), error, worst, cosine], dim=1))
        return torch.cat(rows).double().cpu().numpy()[np.argsort(order)]

    def save(self, path: Path) -> None:
        state = {
            "tuned": self.tuned,
            "average": self.average,
            "optimizer": self._optimizer.state_dict(),
            "progress": [self.steps, self.pairs_seen, self._cold_at],
        }
        with atomic_file(path) as scratch:
            torch.save(state, scratch)

    def resume(self, path: Path) -> None:
        state = torch.load(path, map_location=self.device, weights_only=True)
        self.network.load_state_dict(state["tuned"], strict=False)
        self.average = state["average"]
        self._optimizer.load_state_dict(state["optimizer"])
        self.steps, self.pairs_seen, self._cold_at = state["progress"]

    def start_from(self, saved: Tuned) -> None:
        """Go on from a saved comparer. A new tuner holds the weights of its base."""
        changes, head = saved.changes(), saved.head()
        with torch.no_grad():
            for name, change in changes.items():
                self.network.encoder.get_parameter(name).add_(torch.from_numpy(change).to(self.device))
            self.network.head.load_state_dict(
                {name: torch.from_numpy(head[name]) for name in self.network.head.state_dict()}
            )
            for name, each in self.tuned.items():
                self.average[name].copy_(each)
        self.steps = self._cold_at = saved.content["training"]["steps"]
        self.pairs_seen = saved.content["training"]["pairs"]
