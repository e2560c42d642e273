"""The first comparer as a pupil: it learns from examples and from LaBSE's vectors."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from cnrc_sts.features.comparer.batches import Batch, make_batch
from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.features.comparer.losses import losses
from cnrc_sts.features.comparer.tuning import Schedule, Tuner
from cnrc_sts.networks.hub import download
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.tuned import Tuned
from experiments.distilling.labse import SIZE

_LENGTHS = (14, 36)  # Word pieces. Pairs between these bounds are padded together.
_VECTOR_WEIGHT = 1.0
_REMEMBERED = 30_000  # Texts, of which the map to LaBSE's vectors is fitted.


class Pupil(Tuner):
    """Its last loss is the distance from the `vectors` that some texts should have."""

    def __init__(self, start: Tuned, schedule: Schedule, vectors: Mapping[str, Floats]) -> None:
        super().__init__(download(start.base), schedule)
        self.start_from(start)
        self._vectors = vectors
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
        return torch.cat([losses(judgement, batch), self._vector_loss(states, batch, texts)[None]])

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
