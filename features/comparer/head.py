"""The comparer's head on numpy alone. `network.py` has the same in PyTorch, and says what each part does."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cnrc_sts.base.storage import checksum, reading
from cnrc_sts.networks.encoder import PieceStates
from cnrc_sts.networks.layers import normalised, softmax
from cnrc_sts.networks.pooling import Floats, unit
from cnrc_sts.networks.tuned import COMPARER, HEAD, Tuned

LONGEST_TEXT = 128  # The most word pieces that it is tuned on.
DISTANCES = (1, 2, 4)  # From a piece to the neighbours that it reads, in each block.

_LONGEST_PART = 1024  # Longer texts are compared in parts, which bounds the memory.

Sides = tuple[Floats, Floats]


class Comparison(NamedTuple):
    similarity: float  # On the scale of 0 to 5, which it may overshoot a little.
    error: float  # The log odds of a serious error of meaning.
    wrong: Sides  # For each word piece, the log odds that the other side does not say it.


class Head:
    def __init__(
        self, weights: Mapping[str, Floats], distances: Sequence[int], other_layers: Sequence[str]
    ) -> None:
        self._distances, self._sharpness = distances, float(weights["sharpness"])
        blocks = (f"blocks.{at}.{part}" for at in range(len(distances)) for part in ("read", "write"))
        self._linears = {
            name: (np.ascontiguousarray(weights[f"{name}.weight"].T), weights[f"{name}.bias"])
            for name in ("project", "compare", *blocks, "weigh", "tag", "pool", "judge", *other_layers)
        }

    def compare(self, first: PieceStates, second: PieceStates) -> Comparison:
        count = math.ceil((max(len(first.ids), len(second.ids)) - 2) / _LONGEST_PART)
        if count <= 1:
            similarity, error, wrong = self._whole((first.states, second.states), (first.ids, second.ids))
            return Comparison(similarity, error, (wrong[0][1:-1], wrong[1][1:-1]))
        parts = list(map(self.compare, _parts(first, count), _parts(second, count)))
        first_wrong, second_wrong = (
            np.concatenate(side) for side in zip(*(p.wrong for p in parts), strict=True)
        )
        similarity = sum(part.similarity for part in parts) / count
        return Comparison(similarity, max(part.error for part in parts), (first_wrong, second_wrong))

    def _whole(self, states: Sides, ids: tuple[list[int], list[int]]) -> Comparison:
        """The rows of most arrays are the first side's pieces and then the second's."""
        cut, both = len(ids[0]), np.concatenate(states)
        sides = slice(0, cut), slice(cut, None)
        units = unit(both)
        cosines = units[:cut] @ units[cut:].T
        best = cosines.max(axis=1), cosines.max(axis=0)
        alignments = softmax(self._sharpness * cosines), softmax(self._sharpness * cosines.T)

        def partners(rows: Floats) -> Floats:
            return np.concatenate([alignments[0] @ rows[cut:], alignments[1] @ rows[:cut]])

        own = self._linear("project", normalised(both))
        partner = partners(own)
        cues = np.concatenate([_cues(alignments, best, ids), _cues(alignments[::-1], best[::-1], ids[::-1])])
        hidden = np.maximum(self._linear("compare", np.hstack([own, own - partner, own * partner, cues])), 0)
        for at, distance in enumerate(self._distances):
            normal = normalised(hidden)
            before, after = np.zeros((2, *normal.shape), np.float32)
            for side in sides:
                before[side][distance:] = normal[side][:-distance]
                after[side][:-distance] = normal[side][distance:]
            seen = [normal, before, after, partners(normal)] if at else [normal, before, after]
            read = np.maximum(self._linear(f"blocks.{at}.read", np.hstack(seen)), 0)
            hidden += self._linear(f"blocks.{at}.write", read)
        hidden = normalised(hidden)

        importance, wrong = self._linear("weigh", own)[:, 0], self._linear("tag", hidden)[:, 0]
        weights = [softmax(importance[side]) for side in sides]
        pooled = [
            np.concatenate([weight @ hidden[side], hidden[side].max(axis=0)])
            for weight, side in zip(weights, sides, strict=True)
        ]
        cosine = unit(states[0].sum(axis=0)) @ unit(states[1].sum(axis=0))
        coverages = sorted([weights[0] @ best[0], weights[1] @ best[1]])
        lengths = sorted(math.log(min(len(side), LONGEST_TEXT)) / 3 for side in ids)
        summary = np.array([cosine, *coverages, *lengths], np.float32)
        joint = self._linear("pool", np.concatenate([np.minimum(*pooled), np.maximum(*pooled), summary]))
        similarity, error = self._linear("judge", np.concatenate([np.maximum(joint, 0), summary])).tolist()
        return Comparison(similarity, error, (wrong[:cut], wrong[cut:]))

    def _linear(self, name: str, inputs: Floats) -> Floats:
        weight, bias = self._linears[name]
        outputs: Floats = inputs @ weight
        outputs += bias
        return outputs


class Comparer(Head):
    """The head that was tuned together with its encoder."""

    def __init__(self, tuned: Tuned) -> None:
        weights = tuned.head()
        with reading(tuned.folder, COMPARER):
            super().__init__(weights, [int(each) for each in tuned.content["distances"]], ["restore"])
            self.identity = {"checksum": checksum(tuned.folder / HEAD)}
            self.base_name = tuned.base.name

    def restored(self, states: Floats) -> Floats:
        """Nearly the states that the base encoder would have given, for what was fitted to those."""
        return self._linear("restore", states)


class EntailmentHead(Head):
    """The head on the entailment network's states, which a linear layer narrows first."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            weights = {name: array.astype(np.float32) for name, array in arrays.items()}
        super().__init__(weights, DISTANCES, ["narrow"])

    def compare(self, first: PieceStates, second: PieceStates) -> Comparison:
        narrowed = (
            side._replace(states=self._linear("narrow", normalised(side.states))) for side in (first, second)
        )
        return super().compare(*narrowed)


def _parts(side: PieceStates, count: int) -> list[PieceStates]:
    """Each between the text's opening and closing marks."""
    parts = ([0, *part.tolist(), -1] for part in np.array_split(np.arange(1, len(side.ids) - 1), count))
    return [PieceStates([side.ids[row] for row in rows], side.states[rows], []) for rows in parts]


def _cues(alignments: Sides, best: Sides, ids: tuple[list[int], list[int]]) -> Floats:
    """Those of the first of the two sides."""
    alignment, returned, others = alignments[0], alignments[1].T, set(ids[1])
    own_length, other_length = alignment.shape
    place = alignment @ np.arange(other_length, dtype=np.float32)
    jump = place - 1
    jump[1:] -= place[:-1]
    cues = np.zeros((9, own_length), np.float32)
    cues[0] = 4 * (best[0] - 0.7)
    cues[1] = 4 * (alignment @ best[1] - best[0])
    cues[2] = (alignment * returned).sum(axis=1)
    cues[3] = np.log1p(returned.sum(axis=1))
    cues[4] = [piece in others for piece in ids[0]]
    cues[5] = np.tanh(jump / 4)
    cues[6] = np.abs(cues[5])
    cues[7, 1:] = (alignment[1:, 1:] * alignment[:-1, :-1]).sum(axis=1)
    cues[8] = 2 * (place / other_length - np.arange(own_length) / own_length)
    return cues.T
