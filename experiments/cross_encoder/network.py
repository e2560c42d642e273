"""The entailment network under low-rank adapters, in PyTorch, arranged for tuning on one core.

The pairs of a batch are laid end to end, so that the dense layers see no padding. The frozen weights
multiply in 8 bits, forwards and backwards: that is quicker, and it is how the network will be run.
"""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from cnrc_sts.networks.entailment import relative_positions
from experiments.cross_encoder.batches import Batch, Group

RANK = 16
FIRST_ADAPTED_LAYER = 3

_EPSILON = 1e-7


class Judgement(NamedTuple):
    similarity: Tensor  # For each pair, from 0 to 5.
    error: Tensor  # Log odds for each pair.
    wrong: Tensor  # Log odds for each word piece.


class EightBitMatrix:
    """A frozen matrix, by which rows are multiplied in 8 bits."""

    def __init__(self, weights: Tensor) -> None:
        steps = weights.abs().amax(dim=1) / 127
        zeros = torch.zeros(len(steps), dtype=torch.long)
        rounded = torch.quantize_per_channel(weights, steps, zeros, 0, torch.qint8)
        self._packed = torch.ops.quantized.linear_prepack(rounded, None)

    def __call__(self, rows: Tensor) -> Tensor:
        """Each row is scaled apart, so that a large one costs the others no precision."""
        sizes = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_(min=1e-20)
        products: Tensor = torch.ops.quantized.linear_dynamic(rows / sizes, self._packed, True)
        return products.mul_(sizes)


class _FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, layer: "Dense") -> Tensor:
        context.layer = layer
        return layer.forwards(rows * layer.smoothing).add_(layer.bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return context.layer.backwards(gradient), None


class Dense(nn.Module):
    """A frozen dense layer, plus a tuned product of two thin matrices if it `is_adapted`."""

    def __init__(self, weights: Tensor, bias: Tensor, is_adapted: bool) -> None:
        super().__init__()
        self.weights, self.bias, self.is_adapted = weights, bias, is_adapted
        self.is_exact = True
        if is_adapted:
            outputs, inputs = weights.shape
            self.down = nn.Parameter(torch.randn(inputs, RANK) / math.sqrt(3 * inputs))
            self.up = nn.Parameter(torch.zeros(RANK, outputs))

    def round(self) -> None:
        """Go over to 8 bits. A few inputs are far larger than the rest, so the weights take on a part."""
        self.smoothing = (self.weights.norm(dim=0) / self.input_sizes.clamp(min=0.05)).sqrt()
        self.forwards = EightBitMatrix(self.weights / self.smoothing)
        self.backwards = EightBitMatrix(self.weights.T.contiguous()) if self.is_adapted else None
        self.is_exact = False

    def forward(self, rows: Tensor) -> Tensor:
        if self.is_exact:
            self.input_sizes = rows.detach().abs().amax(dim=0)
            outputs = functional.linear(rows, self.weights, self.bias)
        else:
            outputs = _FrozenProduct.apply(rows, self)
        return outputs.addmm_(rows @ self.down, self.up) if self.is_adapted else outputs


class Layer(nn.Module):
    """The keys and queries of the distances stay those of the original weights."""

    def __init__(self, weights: dict[str, Tensor], distances: Tensor, heads: int, is_adapted: bool) -> None:
        super().__init__()

        def dense(name: str) -> Dense:
            return Dense(weights[f"{name}.weight"], weights[f"{name}.bias"], is_adapted)

        def by_head(layer: Dense) -> Tensor:
            projected = functional.linear(distances, layer.weights, layer.bias)
            return projected.T.reshape(heads, -1, len(distances)).contiguous()

        self.query, self.key, self.value = (
            dense(f"attention.self.{part}_proj") for part in ("query", "key", "value")
        )
        self.attended, self.widen = dense("attention.output.dense"), dense("intermediate.dense")
        self.narrow = dense("output.dense")
        self._heads, self._weights = heads, weights
        self._distance_queries, self._distance_keys = by_head(self.query), by_head(self.key)

    def forward(self, hidden: Tensor, groups: Sequence[Group], positions: Tensor) -> Tensor:
        sizes = [group.pieces for group in groups]
        parts = (layer(hidden).split(sizes) for layer in (self.query, self.key, self.value))
        attended = torch.cat([self._attend(*each, positions) for each in zip(groups, *parts, strict=True)])
        hidden = _norm(self._weights, "attention.output", hidden + self.attended(attended))
        return _norm(self._weights, "output", hidden + self.narrow(functional.gelu(self.widen(hidden))))

    def _attend(
        self, group: Group, queries: Tensor, keys: Tensor, values: Tensor, positions: Tensor
    ) -> Tensor:
        """A score is query . key + query . the key of their distance + key . the query of their distance."""
        pairs, length = group.present.shape
        queries, keys, values = (
            each.index_select(0, group.padded)
            .view(pairs, length, self._heads, -1)
            .permute(2, 0, 1, 3)
            .contiguous()
            for each in (queries, keys, values)
        )
        nearest, farthest = int(positions[0, length - 1]), int(positions[length - 1, 0])
        places = (positions[:length, :length] - nearest).expand(self._heads, pairs, -1, -1)

        def by_distance(own: Tensor, table: Tensor) -> Tensor:
            products = own.flatten(1, 2) @ table[..., nearest : farthest + 1]
            return products.view(self._heads, pairs, length, -1)

        scores = queries @ keys.mT + by_distance(queries, self._distance_keys).gather(3, places)
        scores = scores + by_distance(keys, self._distance_queries).gather(3, places.mT).mT
        scores = scores / math.sqrt(3 * queries.shape[-1]) - 1e4 * ~group.present[:, None]
        attended = (scores.softmax(dim=3) @ values).permute(1, 2, 0, 3).reshape(pairs * length, -1)
        return attended.index_select(0, group.unpadded)


class Head(nn.Module):
    """Judges a pair by its first piece and the mean of all. It starts as the entailment classifier."""

    def __init__(self, weights: dict[str, Tensor]) -> None:
        super().__init__()
        size = len(weights["pooler.dense.bias"])
        self._pooler = weights["pooler.dense.weight"], weights["pooler.dense.bias"]
        self.read = nn.Linear(size, 128)
        self.tag = nn.Linear(128, 1)
        self.judge = nn.Linear(size + 2 * 128, 2)
        entailment, neither, contradiction = weights["classifier.weight"]
        doubt = (neither + contradiction) / 2 - entailment
        with torch.no_grad():
            self.judge.weight.zero_()
            self.judge.weight[:, :size] = torch.stack([-0.2 * doubt, 0.4 * doubt])
            self.judge.bias.copy_(torch.tensor([3.3, 0.0]))
            self.tag.bias.fill_(-3.0)

    def forward(self, hidden: Tensor, lengths: Sequence[int]) -> Judgement:
        pieces = functional.gelu(self.read(functional.layer_norm(hidden, hidden.shape[-1:])))
        firsts = hidden[np.cumsum([0, *lengths[:-1]])]
        pooled = torch.stack([torch.cat([own.mean(0), own.amax(0) / 4]) for own in pieces.split(lengths)])
        summary = torch.cat([functional.gelu(functional.linear(firsts, *self._pooler)), pooled], dim=1)
        similarity, error = self.judge(summary).T
        return Judgement(similarity, error, self.tag(pieces)[:, 0])


class CrossEncoder(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        config = json.loads((folder / "config.json").read_bytes())
        stored = {
            name.removeprefix("deberta."): each
            for name, each in load_file(folder / "model.safetensors").items()
        }
        self._words = stored.pop("embeddings.word_embeddings.weight")
        self._weights = weights = {name: each.float() for name, each in stored.items()}
        self._positions = torch.from_numpy(relative_positions(config["max_position_embeddings"], config))
        distances = _norm(weights, "encoder", weights["encoder.rel_embeddings.weight"])
        self.layers = nn.ModuleList(
            Layer(
                {name.removeprefix(f"encoder.layer.{number}."): each for name, each in weights.items()},
                distances,
                config["num_attention_heads"],
                is_adapted=number >= FIRST_ADAPTED_LAYER,
            )
            for number in range(config["num_hidden_layers"])
        )
        self.head = Head(weights)

    def round(self, sample: Batch) -> None:
        """Go over to 8 bits, suited to the sizes of the states that `sample` gives."""
        with torch.no_grad():
            self(sample)
        for module in self.modules():
            if isinstance(module, Dense):
                module.round()

    def forward(self, batch: Batch) -> Judgement:
        hidden = _norm(self._weights, "embeddings", self._words[batch.ids].float())
        for layer in self.layers:
            hidden = layer(hidden, batch.groups, self._positions)
        judgement: Judgement = self.head(hidden, batch.lengths)
        return judgement


def _norm(weights: dict[str, Tensor], name: str, rows: Tensor) -> Tensor:
    scale, shift = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
    return functional.layer_norm(rows, scale.shape, scale, shift, _EPSILON)
