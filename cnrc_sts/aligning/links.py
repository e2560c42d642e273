"""From two encoded documents to their links."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cnrc_sts.aligning import close_calls
from cnrc_sts.aligning.encoded import Encoded
from cnrc_sts.aligning.evidence import CUES, LARGEST_GROUP, SHAPES, cues
from cnrc_sts.aligning.search import (
    Band,
    Link,
    Losses,
    Point,
    Step,
    band_around,
    best_steps,
    link_of,
    near_best_steps,
    rough_path,
)
from cnrc_sts.base.storage import SHIPPED
from cnrc_sts.networks.pooling import Floats, unit

SHIPPED_WEIGHTS = SHIPPED / "aligner.json"

_STRETCH = 4  # Sentences that share a vector in the rough path.
_RADIUS = 8  # Sentences around it.
_ROWS, _COLUMNS = 16, 64  # Sentences whose words are compared at a time.
_MARGIN = 3.0  # In log odds. A path that is this near to the best one is a close call.


class Weights(NamedTuple):
    cues: Floats
    close_calls: Floats | None  # None leaves the comparer out.


def weights_for(encoder: str) -> Weights:
    """Those fitted for this encoder, or else the cues' for the first that is listed."""
    fitted = json.loads(SHIPPED_WEIGHTS.read_text(encoding="utf-8"))
    own = fitted.get(encoder) or next(iter(fitted.values()))
    return Weights(
        np.array([own["cues"][cue] for cue in CUES], np.float32),
        np.array([own["close calls"][cue] for cue in close_calls.CUES]) if encoder in fitted else None,
    )


def find_links(first: Encoded, second: Encoded, weights: Weights, device: str = "cpu") -> list[Link]:
    steps = likely_steps(first, second, weights.cues)
    gains = {step: -losses.own for step, losses in steps.items()}
    if weights.close_calls is not None:
        judged = close_calls.cues(first.sentences, second.sentences, steps, device)
        gains = {step: float(own @ weights.close_calls) for step, own in judged.items()}
    return list(map(link_of, best_steps(gains)))


def likely_steps(first: Encoded, second: Encoded, weights: Floats) -> dict[Step, Losses]:
    band, ratio = narrowed(first, second)
    return near_best_steps(
        band, SHAPES, (row @ weights for row in cue_rows(first, second, band, ratio)), _MARGIN
    )


def narrowed(first: Encoded, second: Encoded) -> tuple[Band, float]:
    """The band, and the ratio of lengths in the stretches that the rough path links."""
    path = rough_path(_stretches(first), _stretches(second))
    linked = np.ones(2)
    for before, after in pairwise(path):
        if before[0] < after[0] and before[1] < after[1]:
            linked += [_length(each, before, after, side) for side, each in enumerate((first, second))]
    return band_around(path, _STRETCH, (len(first), len(second)), _RADIUS), float(linked[0] / linked[1])


def _length(document: Encoded, before: Point, after: Point, side: int) -> float:
    return float(document.lengths[before[side] * _STRETCH : after[side] * _STRETCH].sum())


def _stretches(document: Encoded) -> Floats:
    stretches = np.empty((-(-len(document) // _STRETCH), len(document.mean)), np.float32)
    for number, start in enumerate(range(0, len(document), _STRETCH)):
        own = range(start, min(start + _STRETCH, len(document)))
        stretches[number] = np.sqrt(document.lengths[own]) @ (document.vectors(own) - document.mean)
    return stretches


def cue_rows(first: Encoded, second: Encoded, band: Band, ratio: float) -> Iterator[Floats]:
    """For each i from 1: by shape, by the band's j, and by cue."""
    low, high = band
    for top in range(1, len(first) + 1, _ROWS):
        rows, start = range(top, min(top + _ROWS, len(first) + 1)), max(top - LARGEST_GROUP, 0)
        passage, tiles = first.passage(start, rows[-1]), []
        for left in range(low[top], high[rows[-1]], _COLUMNS):
            ends = np.arange(left, min(left + _COLUMNS, high[rows[-1]]))
            other_start = max(left - LARGEST_GROUP, 0)
            tile = cues(passage, second.passage(other_start, max(ends[-1], 1)), ratio)
            tiles.append(tile[:, top - 1 - start :, np.maximum(ends - 1 - other_start, 0)])
        for i in rows:
            row = np.concatenate([tile[:, i - top] for tile in tiles], axis=1)
            yield row[:, low[i] - low[top] : high[i] - low[top]]


def cosine(first: Encoded, second: Encoded, link: Link) -> float:
    one, other = (unit(d.lengths[own] @ d.vectors(own)) for d, own in zip((first, second), link, strict=True))
    return float(one @ other)
