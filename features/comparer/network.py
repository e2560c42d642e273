"""The comparer in PyTorch, for tuning."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from cnrc_sts.features.comparer.head import DISTANCES

WIDTH = 128
CUES = 9  # See `_cues`.
SUMMARY = (
    5  # The sentence cosine, then the lower and the higher of the sides' coverages and of their lengths.
)

_FAR = -1e4


class Judgement(NamedTuple):
    similarity: Tensor  # A value for each pair, from 0 to 5.
    error: Tensor  # Log odds for each pair.
    wrong: Tensor  # Log odds for each piece of each side.
    cosine: Tensor


class Block(nn.Module):
    """Each piece reads its neighbours at one distance and, if `crosses`, its partners on the other side."""

    def __init__(self, distance: int, crosses: bool) -> None:
        super().__init__()
        self.distance, self.crosses = distance, crosses
        self.read = nn.Linear((3 + crosses) * WIDTH, WIDTH)
        self.write = nn.Linear(WIDTH, WIDTH)

    def forward(self, hidden: Tensor, present: Tensor, alignment: Tensor) -> Tensor:
        normal = functional.layer_norm(hidden, (WIDTH,)) * present[..., None]
        seen = [normal, _shifted(normal, self.distance), _shifted(normal, -self.distance)]
        if self.crosses:
            seen.append(alignment @ _opposite(normal))
        change: Tensor = self.write(torch.relu(self.read(torch.cat(seen, dim=2))))
        return hidden + change


class Head(nn.Module):
    """Aligns each piece softly to the other side, compares the two, and pools the comparisons.

    Both sides go through the same weights and are pooled symmetrically, so their order cannot matter.
    """

    def __init__(self, state_size: int, distances: tuple[int, ...] = DISTANCES) -> None:
        super().__init__()
        self.sharpness = nn.Parameter(torch.tensor(20.0))
        self.project = nn.Linear(state_size, WIDTH)
        self.compare = nn.Linear(3 * WIDTH + CUES, WIDTH)
        self.blocks = nn.ModuleList(Block(each, crosses=at > 0) for at, each in enumerate(distances))
        self.weigh = nn.Linear(WIDTH, 1)
        self.tag = nn.Linear(WIDTH, 1)
        self.pool = nn.Linear(4 * WIDTH + SUMMARY, WIDTH)
        self.judge = nn.Linear(WIDTH + SUMMARY, 2)
        # It starts as a plain blend of the cosine and the alignment, so that the encoder gets no shock.
        with torch.no_grad():
            self.judge.weight.zero_()
            self.judge.weight[:, WIDTH : WIDTH + 3] = torch.tensor([[2.5, 2.0, 2.0], [-3.0, -5.0, -4.0]])
            self.judge.bias.copy_(torch.tensor([-1.3, 9.0]))
            self.tag.bias.fill_(-2.5)

    def forward(self, states: Tensor, ids: Tensor, present: Tensor) -> Judgement:
        """The rows are every pair's first side, then every pair's second. `present` is false for padding."""
        units = functional.normalize(states, dim=2)
        cosines = (units @ _opposite(units).mT).masked_fill(~_opposite(present)[:, None], -1)
        alignment = (self.sharpness * cosines).softmax(dim=2) * present[..., None]
        best = cosines.amax(dim=2)
        own = self.project(functional.layer_norm(states, states.shape[-1:]))
        partner = alignment @ _opposite(own)
        cues = _cues(alignment, best, ids, present)
        hidden = torch.relu(self.compare(torch.cat([own, own - partner, own * partner, cues], dim=2)))
        for block in self.blocks:
            hidden = block(hidden, present, alignment)
        hidden = functional.layer_norm(hidden, (WIDTH,))

        weights = self.weigh(own)[..., 0].masked_fill(~present, _FAR).softmax(dim=1)
        pooled = torch.cat(
            [(weights[..., None] * hidden).sum(dim=1), hidden.masked_fill(~present[..., None], _FAR).amax(1)],
            dim=1,
        )
        first, second = (states * present[..., None]).sum(dim=1).chunk(2)
        cosine = functional.cosine_similarity(first, second)
        coverage, length = (weights * best).sum(dim=1), present.sum(dim=1).log() / 3
        summary = torch.stack([cosine, *_ordered(coverage), *_ordered(length)], dim=1)
        joint = torch.relu(self.pool(torch.cat([*_ordered(pooled), summary], dim=1)))
        similarity, error = self.judge(torch.cat([joint, summary], dim=1)).T
        return Judgement(similarity, error, self.tag(hidden)[..., 0], cosine)


def _cues(alignment: Tensor, best: Tensor, ids: Tensor, present: Tensor) -> Tensor:
    """For each piece: how good its match is, whether it is returned, and whether the order is kept."""
    places = torch.arange(ids.shape[1], dtype=best.dtype, device=best.device)
    lengths = present.sum(dim=1, keepdim=True)
    place = alignment @ places
    jump = torch.tanh((place - _shifted(place, 1) - 1) / 4)
    returned = _opposite(alignment).mT
    is_copied = ((ids[..., None] == _opposite(ids)[:, None]) & _opposite(present)[:, None]).any(dim=2)
    cues = [
        4 * (best - 0.7),
        4 * ((alignment @ _opposite(best)[..., None])[..., 0] - best),
        (alignment * returned).sum(dim=2),
        torch.log1p(returned.sum(dim=2)),
        is_copied.to(best.dtype),
        jump,
        jump.abs(),
        (alignment[..., 1:] * _shifted(alignment, 1)[..., :-1]).sum(dim=2),
        2 * (place / _opposite(lengths) - places / lengths),
    ]
    return torch.stack(cues, dim=2)


def _opposite(sides: Tensor) -> Tensor:
    return sides.roll(len(sides) // 2, dims=0)


def _ordered(sides: Tensor) -> tuple[Tensor, Tensor]:
    first, second = sides.chunk(2)
    return torch.minimum(first, second), torch.maximum(first, second)


def _shifted(pieces: Tensor, distance: int) -> Tensor:
    """At each place, what stands `distance` before it; zero past either end."""
    margin = pieces.new_zeros(len(pieces), abs(distance), *pieces.shape[2:])
    if distance > 0:
        return torch.cat([margin, pieces], dim=1)[:, :-distance]
    return torch.cat([pieces, margin], dim=1)[:, -distance:]
