"""A pipeline under fitted layers: what a `Model` and a run's workers score with."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.expectation import Expectation, LanguagePair
from cnrc_sts.scoring.nonlinear import AnyLayer
from cnrc_sts.scoring.pipeline import Measured, Pipeline, Texts
from cnrc_sts.scoring.risk import Checking, Inspection, inspect
from cnrc_sts.text.preparation import prepare

Spans = Sequence[Sequence[int]]


class Fit(NamedTuple):
    features: list[str]
    layer: AnyLayer


class Finding(NamedTuple):
    """A flag, and where the words concerned start and end in each prepared text's `original`."""

    name: str
    first: Spans
    second: Spans

    def words(self, texts: Sequence[str]) -> list[list[str]]:
        """On each side, given the raw texts in the input's order."""
        sides = zip((prepare(text).original for text in texts), (self.first, self.second), strict=True)
        return [[text[start:end] for start, end in spans] for text, spans in sides]


class Verdict(NamedTuple):
    score: float
    findings: Sequence[Finding] = ()
    surprise: LanguagePair | None = None  # What the pair seems to be in, if that was not expected.
    is_misread: bool = False  # Whether it was scored as if it were in the expected languages all the same.
    risk: float | None = None  # The chance of a serious error of meaning, where that was worked out.


@dataclass(frozen=True)
class Scorer:
    fits: Sequence[Fit]  # The first is the model's own. The others serve languages that lack some of it.
    resources: Resources
    languages: LanguagePair  # Those that it expects unless told.
    checking: Checking | None = None

    @cached_property
    def pipeline(self) -> Pipeline:
        return Pipeline(self.resources, [fit.features for fit in self.fits], self.languages)

    @cached_property
    def _knows_copies(self) -> bool:
        """Whether an exact copy scores 5. The models from before the comparer keep their scores."""
        return "comparer" in self.resources.recorded

    def with_threads(self, threads: int | None) -> Self:
        return replace(self, resources=self.resources.with_threads(threads))

    def judge(
        self,
        texts: Texts,
        expectation: Expectation,
        translations: Sequence[str] | None = None,
        flags: Collection[str] = (),
    ) -> Iterator[Verdict]:
        def verdicts(measured: Measured) -> list[Verdict]:
            inspections = inspect(measured.pairs, flags, self.checking)
            return list(map(_verdict, measured.pairs, self._scores(measured), inspections))

        return self.pipeline.run(verdicts, texts, expectation, translations)

    def explain(
        self,
        texts: Texts,
        expectation: Expectation,
        translations: Sequence[str] | None,
        flags: Collection[str],
        with_frames: bool = True,
    ) -> Iterator[dict[str, Any]]:
        from cnrc_sts.scoring.explanation import describe

        def explanations(measured: Measured) -> list[dict[str, Any]]:
            features, layer = self.fits[measured.recipe]
            inspections = inspect(measured.pairs, flags, self.checking)
            rows = zip(measured.pairs, self._scores(measured), measured.values, inspections, strict=True)
            return [
                describe(pair, score, features, values, layer, inspection, with_frames)
                for pair, score, values, inspection in rows
            ]

        return self.pipeline.run(explanations, texts, expectation, translations)

    def _scores(self, measured: Measured) -> list[float]:
        scores = self.fits[measured.recipe].layer(measured.values).tolist()
        return [
            0.0 if pair.is_empty else 5.0 if self._knows_copies and pair.is_copy else score
            for pair, score in zip(measured.pairs, scores, strict=True)
        ]


def _verdict(pair: Pair, score: float, inspection: Inspection) -> Verdict:
    findings = [Finding(name, *pair.in_input_order(*spans)) for name, *spans in inspection.flags]
    is_misread = pair.surprise not in (None, pair.languages)
    return Verdict(score, findings, pair.surprise, is_misread, inspection.risk)
