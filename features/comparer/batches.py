"""Examples as tensors. Each distinct text is encoded once, packed with others so that little is padding."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from cnrc_sts.features.comparer.examples import Example, Span
from cnrc_sts.features.comparer.head import LONGEST_TEXT


class Batch(NamedTuple):
    ids: Tensor  # Packed rows of word pieces.
    positions: Tensor  # Of each piece in its own text.
    owners: Tensor  # The number of the text that each piece belongs to; -1 for padding.
    sides: Tensor  # For every first side, then every second: where its pieces are among all the rows.
    present: Tensor  # False where `sides` is padded.
    similarity: Tensor  # The lowest and the highest right score. Here and below, NaN is unknown.
    error: Tensor
    wrong: Tensor

    def to(self, device: str) -> "Batch":
        return Batch(*(part.to(device) for part in self))


def make_batch(examples: Sequence[Example], tokenizer: Any) -> Batch:
    """A text past LONGEST_TEXT is cut, so callers leave such examples out (see `fits`)."""
    texts = [example.first for example in examples] + [example.second for example in examples]
    marks = [example.wrong_in_first for example in examples] + [
        example.wrong_in_second for example in examples
    ]
    pieces = {text: tokenizer.encode(text) for text in dict.fromkeys(texts)}
    lengths = {text: min(len(each.ids), LONGEST_TEXT) for text, each in pieces.items()}
    width = max(lengths.values())
    starts, rows = _packed(lengths, width)
    ids, positions = torch.zeros(2, rows * width, dtype=torch.long)
    owners = torch.full_like(ids, -1)
    for number, (text, start) in enumerate(starts.items()):
        places = slice(start, start + lengths[text])
        ids[places] = torch.tensor(pieces[text].ids[: lengths[text]])
        positions[places], owners[places] = torch.arange(lengths[text]), number
    offsets = torch.arange(width)
    present = offsets < torch.tensor([lengths[text] for text in texts])[:, None]
    wrong = torch.full(present.shape, math.nan)
    for row, (text, spans) in enumerate(zip(texts, marks, strict=True)):
        if spans is not None:
            inner = pieces[text].offsets[1 : lengths[text] - 1]
            wrong[row, 1 : 1 + len(inner)] = torch.tensor([overlaps(piece, spans) for piece in inner])
    return Batch(
        ids.view(rows, width),
        positions.view(rows, width),
        owners.view(rows, width),
        (torch.tensor([starts[text] for text in texts])[:, None] + offsets) * present,
        present,
        torch.tensor([example.similarity or (math.nan, math.nan) for example in examples]),
        torch.tensor([math.nan if example.error is None else example.error for example in examples]),
        wrong,
    )


def fits(example: Example, tokenizer: Any) -> bool:
    return all(2 < len(tokenizer.encode(text).ids) <= LONGEST_TEXT for text in example[:2])


def _packed(lengths: dict[str, int], width: int) -> tuple[dict[str, int], int]:
    """Where each text starts, and the number of rows: longest first, each in the first row with room."""
    used: list[int] = []
    starts = {}
    for text in sorted(lengths, key=lengths.__getitem__, reverse=True):
        row = next((row for row, taken in enumerate(used) if taken + lengths[text] <= width), len(used))
        if row == len(used):
            used.append(0)
        starts[text] = row * width + used[row]
        used[row] += lengths[text]
    return starts, len(used)


def overlaps(piece: Span, spans: Sequence[Span]) -> float:
    return float(any(start < piece[1] and piece[0] < end for start, end in spans))
