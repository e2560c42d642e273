"""The comparer's judgement of the links that the cues leave in doubt. It reads each side as one text."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.aligning.search import Link, Losses, Step, best_steps, link_of
from cnrc_sts.aligning.sentences import joined
from cnrc_sts.base.batching import batches
from cnrc_sts.base.progress import track
from cnrc_sts.features.comparer.head import Comparison
from cnrc_sts.features.measures.outputs import expected_count
from cnrc_sts.features.resources import Resources
from cnrc_sts.networks.tuned import COMPARER
from cnrc_sts.text.preparation import prepare

CUES = (
    "loss",  # By the other cues.
    "link",  # 1.
    "sentences",  # The mean number in a group.
    "many to many",
    "bulk",  # The square root of the number of word pieces.
    "similarity by sentences",
    "similarity by bulk",
    "error",
    "wrong pieces",  # The square root of how many are expected.
)

_LONGEST_SIDE = 1500  # Characters that are read.


def cues(
    first: Sequence[str], second: Sequence[str], steps: Mapping[Step, Losses], device: str = "cpu"
) -> dict[Step, NDArray[np.float64]]:
    """For each step that is kept. At most one close call for each sentence is, which bounds the time."""
    close = sorted(_close(steps), key=lambda step: steps[step].of_path)
    most = len(first) + len(second)
    dropped = set(close[most:]) - set(best_steps({step: -losses.own for step, losses in steps.items()}))
    found = {step: np.eye(len(CUES))[0] * losses.own for step, losses in steps.items() if step not in dropped}

    def texts(step: Step) -> list[str]:
        sides = zip((first, second), link_of(step), strict=True)
        return [prepare(joined(own[at] for at in rows)[:_LONGEST_SIDE]).text for own, rows in sides]

    resources = Resources({"encoder": COMPARER}, device=device)
    for batch in track(list(batches(sorted(set(close) - dropped), texts, 256)), "Comparing", unit="batch"):
        pairs = list(map(texts, batch))
        distinct = list(dict.fromkeys(text for pair in pairs for text in pair))
        encodings = dict(zip(distinct, resources.encoder.encode(distinct, [()] * len(distinct)), strict=True))
        for step, pair in zip(batch, pairs, strict=True):
            comparison = resources.comparer.compare(*(encodings[text].pieces for text in pair))
            found[step][1:] = _of_comparison(comparison, link_of(step))
    return found


def _close(steps: Mapping[Step, Losses]) -> list[Step]:
    """The links with a sentence that some other step takes in another way."""
    links = {step: link_of(step) for step in steps}
    ways = Counter((side, at) for link in links.values() for side in (0, 1) for at in link[side])
    return [
        step
        for step, link in links.items()
        if all(link) and any(ways[side, at] > 1 for side in (0, 1) for at in link[side])
    ]


def _of_comparison(comparison: Comparison, link: Link) -> list[float]:
    sentences, bulk = sum(map(len, link)) / 2, math.sqrt(sum(map(len, comparison.wrong)))
    return [
        1,
        sentences,
        min(map(len, link)) > 1,
        bulk,
        comparison.similarity * sentences,
        comparison.similarity * bulk,
        comparison.error,
        math.sqrt(expected_count(comparison.wrong)),
    ]
