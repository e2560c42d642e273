"""Fillers as a tag for each token: 0 outside any filler, then a begin and an inside tag for each role."""

from collections.abc import Sequence

import numpy as np

from cnrc_sts.features.roles.frames import ROLES, Filler, Frame
from cnrc_sts.features.roles.inputs import Indices
from cnrc_sts.networks.pooling import Floats

FILLER_ROLES = ROLES[1:]
TAGS = 1 + 2 * len(FILLER_ROLES)

_LEAST_CONFIDENCE = 0.5


def frame_tags(frames: Sequence[Frame], length: int) -> Indices:
    tags = np.zeros((len(frames), length), np.int64)
    for row, frame in zip(tags, frames, strict=True):
        for role, start, end in frame.fillers:
            row[start:end] = 2 + 2 * FILLER_ROLES.index(role)
            row[start] -= 1
    return tags


def read_fillers(probabilities: Floats, predicate: int, offset: int = 0) -> tuple[Filler, ...]:
    """The fillers of one predicate, from each token's tag probabilities.

    Boundaries come first: a filler opens where `begin` outweighs `inside`, all roles together. It then
    takes its likeliest role, so that doubt between two roles does not break it into pieces.
    """
    begins, insides = probabilities[:, 1::2], probabilities[:, 2::2]
    filled = probabilities[:, 0] < 0.5
    filled[predicate] = False
    opens = begins.sum(axis=1) > insides.sum(axis=1)
    opens[0] = True
    opens[1:] |= (filled[1:] != filled[:-1]) | ~filled[1:]
    starts = np.flatnonzero(opens).tolist()
    totals = np.add.reduceat(begins + insides, starts).tolist()
    return tuple(
        Filler(FILLER_ROLES[total.index(max(total))], start + offset, end + offset)
        for start, end, total in zip(starts, [*starts[1:], len(filled)], totals, strict=True)
        if filled[start] and max(total) >= _LEAST_CONFIDENCE * (end - start)
    )
