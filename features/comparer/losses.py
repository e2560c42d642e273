"""What a wrong judgement costs in tuning."""

import torch
from torch import Tensor
from torch.nn import functional

from cnrc_sts.features.comparer.batches import Batch
from cnrc_sts.features.comparer.network import Judgement

_TAG_WEIGHT, _COSINE_WEIGHT = 3.0, 0.25  # Beside 1 for the similarity and 1 for the error.


def losses(judgement: Judgement, batch: Batch) -> Tensor:
    """The costs of the similarity, the error, the tags and the cosine.

    The cosine is held to the similarity's range, as 6 cos - 0.6, so that a text's vector stays of use alone.
    """
    return torch.stack(
        [
            distance_from_range(judgement.similarity, batch.similarity),
            cross_entropy(judgement.error, batch.error),
            _TAG_WEIGHT * cross_entropy(judgement.wrong, batch.wrong),
            _COSINE_WEIGHT * distance_from_range(6 * judgement.cosine - 0.6, batch.similarity),
        ]
    )


def distance_from_range(scores: Tensor, ranges: Tensor) -> Tensor:
    """The mean squared distance of the scores from their right ranges, where those are not NaN."""
    known = ~ranges[:, 0].isnan()
    scores, (low, high) = scores[known], ranges[known].T
    # Scores are kept within the scale later, so passing an end that is right costs less.
    miss = scores - scores.clamp(low - 0.3 * (low == 0), high + 0.3 * (high == 5))
    return functional.huber_loss(miss, torch.zeros_like(miss), reduction="sum") * 2 / max(len(miss), 1)


def cross_entropy(log_odds: Tensor, chances: Tensor) -> Tensor:
    """The mean over the chances that are not NaN."""
    given = ~chances.isnan()
    total = functional.binary_cross_entropy_with_logits(log_odds[given], chances[given], reduction="sum")
    return total / given.sum().clamp(min=1)
