"""A filter for OpusFilter's YAML: `- CnrcStsFilter: {model: fast}` with `module: cnrc_sts.opusfilter`."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import tee
from typing import Any

from opusfilter import CLEAN_HIGH, FilterABC

from cnrc_sts.base.batching import batches
from cnrc_sts.base.errors import InputError
from cnrc_sts.languages.limits import length_problem
from cnrc_sts.runs.row_filter import RowFilter
from cnrc_sts.scoring.loading import load

Pairs = Iterable[Sequence[str]]


class CnrcStsFilter(FilterABC):  # type: ignore[misc]
    """Accepts what `cnrc-sts filter` would keep, given the same options.

    A pair's score is the model's, or 0 if it is rejected for any other cause.
    """

    score_direction = CLEAN_HIGH
    accept_threshold, reject_threshold = 0, 5 + 1e-6

    def __init__(
        self,
        min_score: float | None = None,
        model: str = "balanced",
        languages: str | Sequence[str] = "auto",
        reject: Collection[str] = (),
        keep: Collection[str] = (),
        min_words: int = 0,
        **common: Any,
    ) -> None:
        super().__init__(**common)
        self._model = load(model)
        lowest = self._model.min_score if min_score is None else min_score
        self._row_filter = RowFilter.of(lowest, reject, keep, min_words)
        option = languages if isinstance(languages, str) else ",".join(languages)
        self._expectation = self._model.pipeline.expectation(option)

    def score(self, pairs: Pairs) -> Iterator[float]:
        for batch in batches(pairs, lambda pair: pair):
            if any(len(pair) != 2 for pair in batch):
                raise InputError("CnrcStsFilter takes two parallel files")
            texts = [("", "") if length_problem(*pair) else (pair[0], pair[1]) for pair in batch]
            results = self._model.results(texts, self._expectation, None, self._row_filter.flags)
            for pair, result in zip(texts, results, strict=True):
                causes = self._row_filter.causes(pair, result)
                yield result.figures()["score"] if set(causes) <= {"score"} else 0.0

    def accept(self, score: float) -> bool:
        return score > 0 and score >= self._row_filter.min_score

    # OpusFilter's own versions of these score one pair at a time, which is several times slower.
    def filter(self, pairs: Pairs) -> Iterator[Sequence[str]]:
        return self._judged(pairs, True)

    def filterfalse(self, pairs: Pairs) -> Iterator[Sequence[str]]:
        return self._judged(pairs, False)

    def _judged(self, pairs: Pairs, wanted: bool) -> Iterator[Sequence[str]]:
        own, scored = tee(pairs)
        return (
            pair for pair, accepted in zip(own, self.decisions(scored), strict=True) if accepted == wanted
        )
