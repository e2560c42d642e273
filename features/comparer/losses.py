"""What a wrong judgement costs in tuning."""

import torch
from torch import Tensor
from torch.nn import functional

from cnrc_sts.features.comparer.batches import Batch
from cnrc_sts.features.comparer.network import Judgement

_TAG_WEIGHT, _COSINE_WEIGHT = 3.0, 0.25  # Beside 1 for the similarity and 1 for the error.


def losses(judgement: Judgement, batch: Batch) -> Tensor:
    """For the similarity, the error, the tags and the cosine. Each is a mean over what is known.

    A similarity costs the square of its distance from the right range. The cosine is held to the same
    range, as 6 cos - 0.6, so that a text's vector stays of use alone.
    """
    known = ~batch.similarity[:, 0].isnan()
    low, high = batch.similarity[known].T

    def distance(scores: Tensor) -> Tensor:
        scores = scores[known]
        # Scores are kept within the scale later, so passing an end that is right costs less.
        miss = scores - scores.clamp(low - 0.3 * (low == 0), high + 0.3 * (high == 5))
        return functional.huber_loss(miss, torch.zeros_like(miss), reduction="sum") * 2 / max(len(miss), 1)

    def surprise(log_odds: Tensor, chances: Tensor) -> Tensor:
        given = ~chances.isnan()
        total = functional.binary_cross_entropy_with_logits(log_odds[given], chances[given], reduction="sum")
        return total / given.sum().clamp(min=1)

    return torch.stack(
        [
            distance(judgement.similarity),
            surprise(judgement.error, batch.error),
            _TAG_WEIGHT * surprise(judgement.wrong, batch.wrong),
            _COSINE_WEIGHT * distance(6 * judgement.cosine - 0.6),
        ]
    )
