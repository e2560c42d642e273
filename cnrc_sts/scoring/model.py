"""A fitted model: it scores, checks, explains and saves."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from cnrc_sts.base.batching import batches
from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.coverage import reduced_feature_lists
from cnrc_sts.features.flags.ceilings import Ceilings
from cnrc_sts.features.flags.risk import RiskModel
from cnrc_sts.features.resources import Resources
from cnrc_sts.formats.given import Columns, checked_pairs, checked_texts, given_pairs
from cnrc_sts.languages.expectation import USUAL, DetectedLanguages, Expectation, LanguagePair
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.scoring.layer import Array
from cnrc_sts.scoring.nonlinear import AnyLayer
from cnrc_sts.scoring.pipeline import Measured, Pipeline, Texts
from cnrc_sts.scoring.result import NO_SCORE, Checked, Result
from cnrc_sts.text.preparation import prepare

if TYPE_CHECKING:
    from cnrc_sts.scoring.explanation import Explanation

Pairs = Iterable[Sequence[str]] | Iterable[Mapping[str, Any]]

# For a model with no cut-off of its own. On the scale of STS, 3 is "roughly equivalent" and 2 is not.
USUAL_MIN_SCORE = 2.75


class Fit(NamedTuple):
    """An output layer, and the features that it weighs."""

    features: list[str]
    layer: AnyLayer


@dataclass(eq=False, repr=False)
class Model:
    """Resources, a pipeline, fitted layers and thresholds. Get one from `load` or `train`.

    `name` is what it was loaded by.
    `feature_names` are the columns of `features`; the output layer weighs those in `selected`.
    `languages` are the two that it expects unless told. `training` records the sets, the seed and the
    cross-validated score. `min_score` is the lowest score that `filter_file` keeps unless told.
    `ceilings` limit the score of a pair with a serious error.

    Each method takes `languages`: "fr,en" for French and then English, "fr+en" for those two in either
    order, or "auto" to identify each side. `pairs` may also be a data frame or dicts, whose text columns are
    found as a file's are, or named in `columns`. A missing value in those is an empty side.
    """

    feature_names: list[str]
    fits: list[Fit]  # The first is the model's own. The others serve languages that lack some of it.
    resources: Resources
    languages: LanguagePair = USUAL
    risk_model: RiskModel | None = None
    training: dict[str, Any] = field(default_factory=dict)
    name: str = "unsaved"
    min_score: float = USUAL_MIN_SCORE
    ceilings: Ceilings | None = None

    @property
    def selected(self) -> list[str]:
        """The features that the output layer weighs."""
        return list(self.fits[0].features)

    @cached_property
    def pipeline(self) -> Pipeline:
        """The way from texts to the features of each fit."""
        return Pipeline(self.resources, [fit.features for fit in self.fits], self.languages)

    def score(self, first: str, second: str, *, languages: str = "auto") -> float:
        """How close two texts are in meaning, from 0 to 5."""
        return float(self.predict([(first, second)], languages=languages)[0])

    def predict(
        self,
        pairs: Pairs,
        *,
        languages: str = "auto",
        translations: Iterable[str] | None = None,
        columns: Columns = None,
    ) -> Array:
        """A score for each pair. `translations` gives each pair's foreign side in English, for MT models."""
        given = None if translations is None else list(translations)
        results = self._results_with_warning(*given_pairs(pairs, languages, columns), given)
        return np.fromiter((result.score for result in results), float)

    def check(self, pairs: Pairs, *, languages: str = "auto", columns: Columns = None) -> list[Checked]:
        """For each pair its `score`, the names of its error `flags` and, if the model has one, its `risk`."""
        from cnrc_sts.features.flags.rules import FLAGS

        results = self._results_with_warning(*given_pairs(pairs, languages, columns), None, FLAGS)
        return [result.checked() for result in results]

    def features(self, pairs: Pairs, *, languages: str = "auto", columns: Columns = None) -> Array:
        """A row for each pair and a column for each of `feature_names`: NaN where its languages lack one."""
        reduced = reduced_feature_lists(self.feature_names, ()) if self.fits[1:] else []
        pipeline = Pipeline(self.resources, [self.feature_names, *reduced], self.languages)
        return pipeline.matrix(*given_pairs(pairs, languages, columns))

    def embed(self, texts: Iterable[str]) -> Floats:
        """A row for each text: its unit vector from the model's encoder, or zeros if it is empty."""
        prose, resources = [prepare(text).text for text in checked_texts(texts)], self.resources
        resources.verify(["encoder"])
        vectors = np.zeros((len(prose), resources.encoder.size), np.float32)
        for rows in batches((row for row, text in enumerate(prose) if text), lambda row: [prose[row]]):
            encodings = resources.encoder.encode([prose[row] for row in rows], [()] * len(rows))
            vectors[rows] = [encoding.vector for encoding in encodings]
        return vectors

    def explain(self, first: str, second: str, *, languages: str = "auto") -> "Explanation":
        """Why a pair gets its score, as data that JSON can hold."""
        from cnrc_sts.features.flags.rules import FLAGS

        def explained(batch: Measured) -> list["Explanation"]:
            return [self._describers(batch)[0](self._finish(batch, FLAGS)[0])]

        texts = checked_pairs([(first, second)])
        return next(self.pipeline.run(explained, texts, self.pipeline.expectation(languages)))

    def save(self, folder: PathLike) -> None:
        """Write the model to a folder that `load` reads."""
        from cnrc_sts.scoring.saved import save_model

        save_model(self, folder)

    def results(
        self,
        texts: Texts,
        expectation: Expectation,
        translations: Sequence[str] | None = None,
        flags: Collection[str] = (),
        with_scores: bool = True,
    ) -> Iterator[Result]:
        """The result of each pair, in order, with its findings among `flags`.

        Without `with_scores`, no network runs unless a flag needs it. `meaning` needs the scores.
        """
        finish = partial(self._finish if with_scores else self._finish_unscored, flags=flags)
        return self.pipeline.run(finish, texts, expectation, translations, with_features=with_scores)

    def explanations(
        self,
        texts: Texts,
        expectation: Expectation,
        translations: Sequence[str] | None,
        results: Iterable[Result],
        with_frames: bool = True,
    ) -> Iterator["Explanation"]:
        """What lies behind the `results` of those pairs. Each shows its result's findings and no others."""
        finish = partial(self._describers, with_frames=with_frames)
        describers = self.pipeline.run(finish, texts, expectation, translations)
        return (describe(result) for describe, result in zip(describers, results, strict=True))

    def with_max_risk(self, max_risk: float) -> Self:
        """The same model, with one threshold for the `meaning` flag in every script and at every length."""
        if not 0 <= max_risk <= 1:
            raise InputError(f"{argument('max_risk')} must be from 0 to 1, not {max_risk:g}")
        if self.risk_model is None:
            raise InputError(
                f"{self.name} has no risk: {argument('max_risk')} goes with balanced, best and qa"
            )
        return replace(self, risk_model=self.risk_model._replace(max_risk=max_risk, max_risks={}))

    def with_threads(self, threads: int | None) -> Self:
        """The same model, on so many threads or processes. None is one for each core."""
        return replace(self, resources=self.resources.with_threads(threads))

    def _describers(
        self, batch: Measured, with_frames: bool = True
    ) -> list[Callable[[Result], "Explanation"]]:
        from cnrc_sts.scoring.explanation import describe

        features, layer = self.fits[batch.choice]
        return [
            partial(describe, pair, features=features, values=row, layer=layer, with_frames=with_frames)
            for pair, row in zip(batch.pairs, batch.values, strict=True)
        ]

    def _finish(self, batch: Measured, flags: Collection[str]) -> list[Result]:
        scores = self.fits[batch.choice].layer(batch.values).tolist()
        if self.ceilings:
            scores = self.ceilings.applied(batch.pairs, scores)
        return self._results(batch.pairs, list(map(self._score, batch.pairs, scores)), flags)

    def _finish_unscored(self, batch: Measured, flags: Collection[str]) -> list[Result]:
        return self._results(batch.pairs, [NO_SCORE] * len(batch.pairs), flags)

    def _score(self, pair: Pair, fitted: float) -> float:
        if pair.is_empty:
            return 0.0
        if pair.is_copy and "comparer" in self.resources.recorded:  # Saved models without one never did.
            return 5.0
        return fitted

    def _results(self, pairs: list[Pair], scores: list[float], flags: Collection[str]) -> list[Result]:
        results = list(map(_without_findings, pairs, scores))
        if not flags:
            return results
        from cnrc_sts.features.flags.raising import verdicts  # The rules are slow to import.

        found = zip(results, verdicts(pairs, scores, flags, self.risk_model), strict=True)
        return [result._replace(findings=findings, risk=risk) for result, (findings, risk) in found]

    def _results_with_warning(
        self, texts: Texts, languages: str, translations: list[str] | None, flags: Collection[str] = ()
    ) -> Iterator[Result]:
        """The results, and a warning if most pairs were read in the wrong languages."""
        from cnrc_sts.scoring.spreading import spread_results

        expectation, detected = self.pipeline.expectation(languages), DetectedLanguages()
        if flags or translations is not None:
            results = self.results(texts, expectation, translations, flags)
        else:
            results = spread_results(self, texts, expectation)
        for result in results:
            detected.add(result.detected_languages if result.is_misread else None)
            yield result
        detected.warn_if_most()


def _without_findings(pair: Pair, score: float) -> Result:
    detected = pair.detected_languages
    is_misread = detected not in (None, pair.languages)
    return Result(score, None, (), detected, is_misread, pair.in_input_order(*pair.languages))
