"""The first comparer as a pupil: it learns from examples, from LaBSE's vectors, and from what it was."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from cnrc_sts.features.comparer.batches import Batch, make_batch
from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.features.comparer.losses import losses
from cnrc_sts.features.comparer.tuning import Tuner, halved
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.tuned import narrowed
from experiments.distilling.labse import SIZE
from experiments.distilling.narrowing import Narrow

_LENGTHS = (14, 36)  # Word pieces. Pairs between these bounds are padded together.
_VECTOR_WEIGHT = 1.0
_REMEMBERED = 30_000  # Texts, of which the map to LaBSE's vectors is fitted.


class Pupil(Tuner):
    """It starts as the `teacher`, narrowed. `likeness` holds its states to the teacher's."""

    def __init__(
        self, folder: Path, teacher: Tuner, narrow: Mapping[int, Narrow], vectors: Mapping[str, Floats]
    ) -> None:
        super().__init__(
            folder, teacher.schedule, neurons={at: own.kept.numpy() for at, own in narrow.items()}
        )
        whole = {name: each.numpy() for name, each in teacher.network.encoder.state_dict().items()}
        weights = {name: torch.from_numpy(each) for name, each in narrowed(whole, self.neurons).items()}
        for at, own in narrow.items():
            name = f"encoder.layer.{at}.output.dense"
            weights |= {f"{name}.weight": own.weight, f"{name}.bias": own.bias}
        self.network.encoder.load_state_dict(weights)
        self.network.head.load_state_dict(teacher.network.head.state_dict())
        self.average = {name: each.detach().clone() for name, each in self.tuned.items()}
        self.likeness, self._vectors = 0.0, vectors
        self._teachers_layers = teacher.network.encoder.encoder.layer[self.schedule.frozen_layers :]
        self._upper_inputs: tuple[Any, Any] = (), {}
        self.network.encoder.encoder.layer[self.schedule.frozen_layers].register_forward_pre_hook(
            lambda _, *inputs: setattr(self, "_upper_inputs", inputs), with_kwargs=True
        )
        size = self.network.encoder.config.hidden_size
        self._products = torch.cat([torch.eye(size), torch.zeros(size, SIZE)], dim=1)
        self._mapping = torch.zeros(size, SIZE)

    def losses(self, examples: Sequence[Example]) -> Tensor:
        def band(example: Example) -> int:
            return int(
                np.searchsorted(_LENGTHS, max(len(self.tokenizer.encode(each)) for each in example[:2]))
            )

        squares, crossed = self._products.split(len(self._products), dim=1)
        self._mapping = torch.linalg.solve(squares + 0.1 * torch.eye(len(squares)), crossed)
        groups = [list(own) for _, own in groupby(sorted(examples, key=band), band)]
        return sum(self._of_group(own) * len(own) for own in groups) / len(examples)

    def _of_group(self, examples: Sequence[Example]) -> Tensor:
        batch = make_batch(examples, self.tokenizer)
        states = self.network.states(batch)
        judgement = self.network.head(states, batch.ids.flatten()[batch.sides], batch.present)
        texts = [example[side] for side in (0, 1) for example in examples]
        others = self._vector_loss(states, batch, texts), self._likeness_loss(states, batch)
        return torch.cat([losses(judgement, batch), torch.stack(others)])

    def _vector_loss(self, states: Tensor, batch: Batch, texts: Sequence[str]) -> Tensor:
        """1 - the cosine of LaBSE's vector with a linear map of ours, which least squares keep up to date."""
        rows = list({text: row for row, text in enumerate(texts) if text in self._vectors}.values())
        if not rows:
            return torch.zeros(())
        wanted = torch.from_numpy(np.stack([self._vectors[texts[row]] for row in rows]))
        own = functional.normalize((states[rows] * batch.present[rows, :, None]).sum(dim=1))
        with torch.no_grad():
            self._products *= 1 - len(rows) / _REMEMBERED
            self._products += own.T @ torch.cat([own, wanted], dim=1)
        distances = 1 - functional.cosine_similarity(own @ self._mapping, wanted, eps=0.1)
        return _VECTOR_WEIGHT * distances.sum() * 2 / len(texts)

    def _likeness_loss(self, states: Tensor, batch: Batch) -> Tensor:
        """The frozen layers are the teacher's too, so only its upper ones are run."""
        (hidden, *arguments), keywords = self._upper_inputs
        with torch.no_grad(), halved(hidden.device):
            for layer in self._teachers_layers:
                hidden = layer(hidden, *arguments, **keywords)
        wanted = hidden.float().flatten(0, 1)[batch.sides[batch.present]]
        return self.likeness * functional.mse_loss(states[batch.present], wanted) / wanted.var()
