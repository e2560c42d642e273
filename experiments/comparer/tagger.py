"""The word tagger of `best`: `python -m experiments.comparer.tagger`.

It sits on the entailment network's frozen states, and learns from people's error spans and verdicts, and
from a share of edited parallel text. It is far smaller than the head on the same states, and on held-out
errors that linguists marked it does better.
"""

import random
from collections.abc import Sequence

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor, nn
from torch.nn import functional

from cnrc_sts.features.comparer.batches import overlaps
from cnrc_sts.features.comparer.examples import Example, Span
from experiments.common import RESOURCES, show
from experiments.comparer import marked
from experiments.comparer.curriculum import sources
from experiments.comparer.entailment_states import is_short, tokenizer, with_states

# Draws from each source of the comparer's curriculum. A draw gives an example or two.
DRAWS = {
    "news spans": 80,
    "assessed": 120,
    "reordered": 350,
    "perturbed": 150,
    "edited prose": 170,
    "edited everyday": 250,
    "short strings": 80,
}
BIOMEDICAL = {
    "*es*": 180,
    "*pt*": 95,
    "*it*": 150,
    "*de*": 200,
    "*ru*": 100,
    "*zh*": 80,
}  # Errors, each with a sound pair.

_WIDTH, _EPOCHS, _BATCH, _LONGEST = 64, 4, 16, 82

Tagged = tuple[Tensor, Tensor, float]  # Its pieces' states, whether each is wrong, and the pair's error.


class Tagger(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.hidden, self.tag = nn.Linear(size, _WIDTH), nn.Linear(_WIDTH, 1)
        self.verdict = nn.Linear(1, 1)  # For training alone.
        with torch.no_grad():
            self.tag.bias.fill_(-3), self.verdict.weight.fill_(1), self.verdict.bias.fill_(3)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        normal = functional.dropout(
            functional.layer_norm(states.float(), states.shape[1:]), 0.2, self.training
        )
        tags = self.tag(torch.relu(self.hidden(normal)))[:, 0]
        return tags, tags.logsumexp(0) - np.log(len(tags))

    def loss(self, states: Tensor, wrong: Tensor, error: float) -> Tensor:
        tags, pooled = self(states)
        cross_entropy, known = functional.binary_cross_entropy_with_logits, ~wrong.isnan()
        of_tags = cross_entropy(tags[known], wrong[known], reduction="sum") / max(len(tags), 30)
        return 5 * of_tags + cross_entropy(self.verdict(pooled[None])[0], torch.tensor(error))


def drawn_examples() -> list[Example]:
    chance, drawers = random.Random(0), sources()
    drawn = [
        example for name, count in DRAWS.items() for _ in range(count) for example in drawers[name][1](chance)
    ]
    for direction, count in BIOMEDICAL.items():
        matches = marked.matched_by_length(marked.biomedical(False, direction))
        drawn += [example for match in matches[:count] for example in match]
    return list({example[:2]: example for example in drawn if example.error is not None}.values())


def tagged(examples: Sequence[Example]) -> list[Tagged]:
    """Each text's states are from the pass in which it is read second."""
    kept = [example for example in examples if is_short(example, _LONGEST)]
    passes = with_states([Example(each.second, each.first) for each in kept]), with_states(kept)
    made = []
    for example, *turns in zip(kept, *passes, strict=True):
        wrong = _marks(example.first, example.wrong_in_first) + _marks(
            example.second, example.wrong_in_second
        )
        made.append((torch.cat([turn.states[1][1:-1] for turn in turns]), torch.tensor(wrong), example.error))
    return made


def _marks(text: str, spans: Sequence[Span] | None) -> list[float]:
    offsets = tokenizer().encode(text, add_special_tokens=False).offsets
    return [np.nan if spans is None else overlaps(piece, spans) for piece in offsets]


def fitted(items: Sequence[Tagged]) -> Tagger:
    torch.manual_seed(0)
    tagger, steps = Tagger(items[0][0].shape[1]), _EPOCHS * (len(items) // _BATCH + 1)
    optimizer = torch.optim.AdamW(tagger.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 1e-3, total_steps=steps)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(items)).split(_BATCH):
            torch.stack([tagger.loss(*items[row]) for row in batch]).mean().backward()
            optimizer.step(), schedule.step(), optimizer.zero_grad()
    return tagger.eval()


def main() -> None:
    held_out = marked.matched_by_length(marked.biomedical(True))[:100]
    training, development = tagged(drawn_examples()), tagged([each for match in held_out for each in match])
    tagger = fitted(training)
    weights = {
        name: each.half().numpy() for name, each in tagger.state_dict().items() if "verdict" not in name
    }
    np.savez_compressed(RESOURCES / "entailment-tagger.npz", **weights)
    errors = [tagger(states)[1].item() for states, _, _ in development]
    area = roc_auc_score([error >= 0.5 for _, _, error in development], errors)
    show("tagger", {"pairs": len(training), "held-out biomedical": area})


if __name__ == "__main__":
    main()
