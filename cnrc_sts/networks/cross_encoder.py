"""A RoBERTa cross-encoder in int8: it reads two English texts together and rates their similarity."""

import math
from collections.abc import Sequence

import numpy as np

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.networks.hub import HubModel
from cnrc_sts.networks.network import Network
from cnrc_sts.networks.word_pieces import paired_parts

_LONGEST_SIDE = 120  # Word pieces. The model was trained on single sentences.
_MOST_PARTS = 10  # Which bounds the time.


class CrossEncoder(Network):
    def __init__(self, model: HubModel, *, device: str = "cpu", threads: int | None = None) -> None:
        super().__init__(model, device=device, threads=threads)
        try:
            with np.load(self.folder / "head.npz") as head:
                self._hidden = head["dense.weight"], head["dense.bias"]
                self._output = head["out_proj.weight"][0], head["out_proj.bias"][0]
        except (OSError, KeyError, ValueError) as error:
            raise ResourceError(
                f"{model.name} is not a RoBERTa cross-encoder with one output ({error})"
            ) from error

    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """From 0 to 1. Long texts are cut into the same number of parts, and the parts' scores averaged."""
        parts = [self._sequences(*pair) for pair in pairs]
        scores = np.zeros(sum(map(len, parts)))
        for index, states in self.run([sequence for each in parts for sequence in each]):
            hidden = np.tanh(self._hidden[0] @ states[0] + self._hidden[1])
            scores[index] = 1 / (1 + math.exp(-float(self._output[0] @ hidden + self._output[1])))
        return [float(own.mean()) for own in np.split(scores, np.cumsum(list(map(len, parts)))[:-1])]

    def _sequences(self, first: str, second: str) -> list[list[int]]:
        return [
            [self._opening, *left, self._closing, self._closing, *right, self._closing]
            for left, right in paired_parts(self.tokenizer, first, second, _LONGEST_SIDE, _MOST_PARTS)
        ]
