"""Narrower feed-forward layers, by the Optimal Brain Surgeon method (Hassibi and Stork, 1993).

The upper ones are a third of the encoder's work. Narrowing them costs less accuracy than dropping whole
layers or narrowing the lower ones, and it keeps the attention that reads word order.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.features.comparer.tuning import Tuner

_DROPPED_TOGETHER = 32


class Narrow(NamedTuple):
    """The neurons that a layer keeps, and the output weights by which they best stand in for all."""

    kept: Tensor
    weight: Tensor
    bias: Tensor


def narrow_layers(tuner: Tuner, sample: Sequence[Example], widths: Mapping[int, int]) -> dict[int, Narrow]:
    outputs = {at: tuner.network.encoder.encoder.layer[at].output.dense for at in widths}
    products, inputs = dict.fromkeys(outputs.values(), 0), {}
    hooks = [each.register_forward_pre_hook(inputs.__setitem__) for each in outputs.values()]
    with torch.no_grad():
        for batch in tuner.batches(sorted(sample, key=lambda example: len(example.first))):
            tuner.network.states(batch)
            for layer, (activations,) in inputs.items():
                rows = torch.nn.functional.pad(activations[batch.owners >= 0].float(), (0, 1), value=1)
                products[layer] += rows.T @ rows
        for hook in hooks:
            hook.remove()
        return {at: _narrow(each, products[each].double(), widths[at]) for at, each in outputs.items()}


def _narrow(layer: torch.nn.Linear, products: Tensor, width: int) -> Narrow:
    """`products` are those of its inputs, with a constant 1 as the last."""
    count, weight = products[-1, -1], layer.weight.double()
    mean = products[-1, :-1] / count
    covariance = products[:-1, :-1] / count - mean.outer(mean)
    damped = covariance + 1e-3 * covariance.diag().median() * torch.eye(len(mean))
    kept = _most_needed(weight, damped, width)
    fitted = torch.linalg.solve(damped[kept][:, kept], damped[kept] @ weight.T).T
    return Narrow(kept, fitted.float(), (layer.bias + weight @ mean - fitted @ mean[kept]).float())


def _most_needed(weight: Tensor, covariance: Tensor, width: int) -> Tensor:
    """Drops the inputs that the others can best make up for, a few at a time."""
    inverse, left = torch.linalg.inv(covariance), torch.arange(len(covariance))
    while len(left) > width:
        order = ((weight**2).sum(dim=0) / inverse.diag()).argsort()
        dropped, kept = order[:_DROPPED_TOGETHER], order[_DROPPED_TOGETHER:]
        shift = torch.linalg.solve(inverse[dropped][:, dropped], inverse[dropped][:, kept])
        weight = weight[:, kept] - weight[:, dropped] @ shift
        inverse, left = inverse[kept][:, kept] - inverse[kept][:, dropped] @ shift, left[kept]
    return left.sort().values
