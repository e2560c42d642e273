"""The head of `best`: `python -m experiments.comparer.entailment_head`.

It is the comparer's head again, on the entailment network's frozen states, which a linear layer narrows.
"""

import random
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor, nn
from torch.nn import functional

from cnrc_sts.base.correlation import pearson
from cnrc_sts.features.comparer.batches import Batch, make_batch
from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.features.comparer.losses import losses
from cnrc_sts.features.comparer.network import Head, Judgement
from experiments.assessment.reporting import print_table
from experiments.common import RESOURCES
from experiments.comparer import development
from experiments.comparer.entailment_states import (
    WithStates,
    is_short,
    tokenizer,
    training_states,
    with_states,
)

_WIDTH, _EPOCHS, _BATCH, _RATE, _DROPOUT = 256, 3, 32, 1e-3, 0.1


class Network(nn.Module):
    def __init__(self, sample: Tensor) -> None:
        """The narrowing starts as the sample's main components, half whitened, so that words align."""
        super().__init__()
        self.narrow, self.head = nn.Linear(sample.shape[1], _WIDTH), Head(_WIDTH)
        normal = _normalised(sample)
        variances, axes = torch.linalg.eigh(normal.T.cov())
        with torch.no_grad():
            self.narrow.weight.copy_((axes * variances.abs() ** -0.25).T[-_WIDTH:])
            self.narrow.bias.copy_(-self.narrow.weight @ normal.mean(dim=0))

    def forward(self, items: Sequence[WithStates]) -> tuple[Judgement, Batch]:
        batch = make_batch([each.example for each in items], tokenizer())
        pieces = _normalised(torch.cat([each.states[side] for side in (0, 1) for each in items]))
        states = torch.zeros(*batch.present.shape, _WIDTH)
        states[batch.present] = functional.dropout(self.narrow(pieces), _DROPOUT, self.training)
        return self.head(states, batch.ids.flatten()[batch.sides], batch.present), batch


def _normalised(states: Tensor) -> Tensor:
    return functional.layer_norm(states.float(), states.shape[1:])


def _batches(items: Sequence[WithStates], chance: random.Random) -> Iterator[list[WithStates]]:
    """Of like lengths, so that little is padding."""
    ordered = sorted(items, key=lambda each: max(map(len, each.states)) * chance.uniform(0.7, 1.3))
    starts = range(0, len(ordered), _BATCH)
    return (ordered[start : start + _BATCH] for start in chance.sample(starts, len(starts)))


def fitted(items: Sequence[WithStates]) -> Network:
    torch.manual_seed(0)
    chance = random.Random(0)
    network = Network(torch.cat([side for each in chance.sample(items, 600) for side in each.states]))
    optimizer = torch.optim.AdamW(
        [{"params": part.parameters()} for part in (network.narrow, network.head)], weight_decay=0.05
    )
    steps = _EPOCHS * (len(items) // _BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, [_RATE / 3, _RATE], steps, pct_start=0.1)
    for _ in range(_EPOCHS):
        for batch in _batches(items, chance):
            losses(*network(batch)).sum().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 3.0)
            optimizer.step(), schedule.step(), optimizer.zero_grad()
    return network.eval()


def development_states() -> dict[str, list[WithStates]]:
    """Each example holds its label, as its similarity or its error."""
    sets = {
        name: [Example(*texts, (gold, gold)) for *texts, gold in development.similarity_sets()[name][:300]]
        for name in ("es-en", "Spanish news")
    }
    for name, rows in development.error_sets().items():
        sets[name] = [Example(*texts, error=float(error)) for *texts, error in rows[:140]]
    return {name: with_states(list(filter(is_short, examples))) for name, examples in sets.items()}


def figure(network: Network, items: Sequence[WithStates]) -> float:
    """Pearson where the examples have scores, and otherwise the area under the ROC curve."""
    with torch.no_grad():
        judged = [network(items[start : start + _BATCH])[0] for start in range(0, len(items), _BATCH)]
    examples = [each.example for each in items]
    if examples[0].similarity:
        scores = torch.cat([each.similarity for each in judged]).clamp(0, 5)
        return pearson(scores.numpy(), [example.similarity[0] for example in examples])
    return roc_auc_score([example.error for example in examples], torch.cat([each.error for each in judged]))


def ship(state: dict[str, Tensor]) -> None:
    weights = {name.removeprefix("head."): each.half().numpy() for name, each in state.items()}
    np.savez_compressed(RESOURCES / "entailment-head.npz", **weights)


if __name__ == "__main__":
    tuned = fitted(training_states())
    ship(tuned.state_dict())
    table = [[name, len(each), figure(tuned, each)] for name, each in development_states().items()]
    print_table(["Development set", "Pairs", "Pearson, or area under the ROC curve"], table)
