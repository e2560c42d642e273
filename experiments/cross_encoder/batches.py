"""Examples as tensors: each pair is one sequence, and the sequences are laid end to end."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from cnrc_sts.features.comparer.batches import overlaps
from cnrc_sts.features.comparer.examples import Example

LONGEST_PAIR = 176  # Word pieces, in tuning.

_MOST_PADDING = 1.4  # The longest pair of a group against its shortest.


class Group(NamedTuple):
    """Pairs of about one length, which are padded to go through attention together."""

    pieces: int
    present: Tensor  # A row for each pair, false where it is padded.
    padded: Tensor  # For each place of those rows, its piece among the group's.
    unpadded: Tensor  # For each piece, its place.


class Batch(NamedTuple):
    order: list[int]  # Of the examples, which are sorted by length.
    ids: Tensor
    lengths: list[int]
    groups: list[Group]
    similarity: Tensor  # The lowest and the highest right score. Here and below, NaN is unknown.
    error: Tensor
    wrong: Tensor  # For each piece.


def length_of(example: Example, tokenizer: Any) -> int:
    return len(tokenizer.encode(example.first, example.second).ids)


def make_batch(examples: Sequence[Example], tokenizer: Any) -> Batch:
    encoded = [tokenizer.encode(example.first, example.second) for example in examples]
    order = sorted(range(len(examples)), key=lambda row: len(encoded[row].ids))
    examples, encoded = [examples[row] for row in order], [encoded[row] for row in order]
    lengths = [len(each.ids) for each in encoded]
    return Batch(
        order,
        torch.tensor([piece for each in encoded for piece in each.ids]),
        lengths,
        _groups(lengths),
        torch.tensor([example.similarity or (math.nan, math.nan) for example in examples]),
        torch.tensor([math.nan if example.error is None else example.error for example in examples]),
        torch.tensor([tag for each in zip(examples, encoded, strict=True) for tag in _tags(*each)]),
    )


def _tags(example: Example, pieces: Any) -> list[float]:
    marks = {0: example.wrong_in_first, 1: example.wrong_in_second, None: None}
    return [
        math.nan if marks[side] is None else overlaps(span, marks[side])
        for side, span in zip(pieces.sequence_ids, pieces.offsets, strict=True)
    ]


def _groups(lengths: Sequence[int]) -> list[Group]:
    runs: list[list[int]] = []
    for length in lengths:
        if not runs or length > _MOST_PADDING * runs[-1][0] + 8:
            runs.append([])
        runs[-1].append(length)
    groups = []
    for run in runs:
        present = torch.arange(run[-1]) < torch.tensor(run)[:, None]
        groups.append(
            Group(sum(run), present, present.flatten().cumsum(0) - 1, present.flatten().nonzero()[:, 0])
        )
    return groups
