"""From a tuner's averaged weights to a comparer's folder."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.features.comparer.tuning import EncoderAndHead, Tuner
from cnrc_sts.networks.hub import HubModel, download
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.tuned import save_tuned

_PRIOR_PIECES = 50  # How many word pieces the starting map counts for.


def export(
    tuner: Tuner,
    base: HubModel,
    path: PathLike,
    sample: Sequence[Example],
    content: Mapping[str, Any],
    earlier_head: Mapping[str, Floats] | None = None,
    is_compact: bool = False,
) -> None:
    """The map back to the base's states is fitted on the `sample`, starting from the earlier head's."""
    original, averaged = (EncoderAndHead(download(base), tuner.schedule).to(tuner.device) for _ in range(2))
    averaged.load_state_dict(tuner.average, strict=False)
    changes = {
        name: (each - original.encoder.get_parameter(name)).detach().cpu().numpy()
        for name, each in averaged.encoder.named_parameters()
        if each.requires_grad
    }
    head = {name: each.cpu().numpy() for name, each in averaged.head.state_dict().items()}
    tuned_states, base_states = (_states(network, sample, tuner) for network in (averaged, original))
    size = base_states.shape[1]
    start = np.eye(size + 1, size)
    if earlier_head:
        start = np.vstack([earlier_head["restore.weight"].T, earlier_head["restore.bias"]])
    fitted = restoring_map(tuned_states, base_states, start)
    described = {
        **content,
        "base": {"name": base.name, "revision": base.wanted_revision},
        "distances": tuner.schedule.distances,
        "training": {**content["training"], "steps": tuner.steps, "pairs": tuner.pairs_seen},
    }
    head |= {"restore.weight": fitted[:-1].T, "restore.bias": fitted[-1]}
    save_tuned(path, described, changes, head, is_compact=is_compact)


def restoring_map(tuned: Floats, base: Floats, start: Any) -> Any:
    """The M that minimises |[tuned 1] M - base|^2 + k |M - start|^2."""
    inputs = np.hstack([tuned, np.ones((len(tuned), 1))])
    penalty = _PRIOR_PIECES * float(tuned.var()) * np.eye(inputs.shape[1])
    return start + np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ (base - inputs @ start))


def _states(network: EncoderAndHead, sample: Sequence[Example], tuner: Tuner) -> Floats:
    states = []
    for batch in tuner.batches(sample):
        with torch.no_grad():
            states.append(network.states(batch)[batch.present].cpu().numpy())
    return np.concatenate(states)
