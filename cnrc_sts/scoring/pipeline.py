"""The only way from texts to features, for scoring, training and workers alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from cnrc_sts.base.batching import BATCH_PAIRS, batches, one_ahead
from cnrc_sts.base.errors import InputError
from cnrc_sts.base.process_tuning import tuned_for_a_batch
from cnrc_sts.base.progress import track
from cnrc_sts.features import registry
from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.english import give_translation
from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.features.coverage import check_uses, lacking, refusal
from cnrc_sts.features.registry import Matrix
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.expectation import AUTO, USUAL, Expectation, LanguagePair

T = TypeVar("T")
Texts = Sequence[tuple[str, str]]

_OVERLAPPED_PAIRS = 200
_LAST_PAIRS = 40  # Nothing overlaps the last batch's features, so it is kept small.


class Measured(NamedTuple):
    """Pairs of one batch that share a list of features, and a row of those features for each."""

    choice: int  # Which of the pipeline's lists.
    pairs: list[Pair]
    values: Matrix


class Pipeline:
    """Works out lists of features. A pair gets the first list that its languages allow."""

    def __init__(
        self, resources: Resources, feature_lists: Sequence[Sequence[str]], usual: LanguagePair = USUAL
    ) -> None:
        self.resources, self.feature_lists, self._usual = resources, feature_lists, usual

    def expectation(self, languages: str) -> Expectation:
        """What `languages` stands for. Under auto, the usual two, or that of a lexicon or translator."""
        usual = self._usual
        for kind in {"lexicon", "translator"}.intersection(registry.needs_of(self.feature_lists[0])):
            own = next(iter(self.resources.languages(kind) or ()))
            if own and own not in self._usual and self.resources.path(kind):
                usual = own, ENGLISH
        return Expectation.of(languages, usual)

    def choice_for(
        self, languages: LanguagePair, expected: LanguagePair, is_translated: bool = False
    ) -> int | None:
        """The number of the first list that can be worked out for the languages, if any can."""
        given = {"translator"} if is_translated else set()
        lacks = (lacking(names, self.resources, languages, expected) - given for names in self.feature_lists)
        return next((number for number, lack in enumerate(lacks) if not lack), None)

    def check(self, expectation: Expectation, is_translated: bool = False) -> int:
        """The number of the list for the expected languages. Raises if there is none."""
        if is_translated:
            check_uses("translator", self.feature_lists[0], "translations")
        choice = self.choice_for(expectation.languages, expectation.languages, is_translated)
        if choice is None:
            raise refusal(self.feature_lists[-1], self.resources, expectation.languages)
        return choice

    def run(
        self,
        finish: Callable[[Measured], Iterable[T]],
        texts: Texts,
        expectation: Expectation,
        translations: Sequence[str] | None = None,
        *,
        reads_other_languages: bool = True,
        with_features: bool = True,
        title: str = "Scoring",
    ) -> Iterator[T]:
        """A result for each pair, in order, which `finish` makes from its features.

        A pair in a third language is read as that if a list serves it and `reads_other_languages` is true,
        and otherwise as if it were in the expected ones. Without `with_features`, the pairs are read in the
        same way, but none is measured and no resource is loaded until `finish` asks for it.
        """
        is_translated = translations is not None
        usual_choice = self.check(expectation, is_translated)
        lists = self.feature_lists if with_features else [()] * len(self.feature_lists)
        needs = set(registry.needs_of(lists[usual_choice]))
        if translations is not None and len(translations) != len(texts):
            raise InputError(f"there are {len(texts)} pairs but {len(translations)} translations")
        if texts:
            self.resources.verify(needs - {"translator"} if is_translated else needs)
        choice_for = cache(lambda languages: self.choice_for(languages, expectation.languages, is_translated))
        # While one batch's features are worked out in Python, the encoder is busy with the next.
        overlaps = "encoder" in needs and self.resources.threads != 1
        encoding = ThreadPoolExecutor(1)  # Two batches at once would end together, and leave it idle.

        def begin(rows: list[int]) -> list[Pair]:
            pairs = analyse(
                (texts[row] for row in rows),
                self.resources,
                expectation,
                lambda languages: reads_other_languages and choice_for(languages) is not None,
                encodes_together=with_features,
            )
            for pair, row in zip(pairs, rows, strict=True):
                if translations is not None:
                    give_translation(pair, translations[row])
            if overlaps:
                pairs[0].source.batch.start_encoding(encoding)
            return pairs

        groups = list(
            batches(range(len(texts)), texts.__getitem__, _OVERLAPPED_PAIRS if overlaps else BATCH_PAIRS)
        )
        if overlaps and groups and len(last := groups[-1]) > 2 * _LAST_PAIRS:
            groups[-1:] = last[:-_LAST_PAIRS], last[-_LAST_PAIRS:]
        begun = one_ahead(map(begin, groups)) if overlaps else map(begin, groups)
        try:
            for _ in track(groups, title, unit="batch"):
                with tuned_for_a_batch():
                    results = self._finished(next(begun), lists, choice_for, finish)
                yield from results
        finally:
            encoding.shutdown(wait=False, cancel_futures=True)

    def _finished(
        self,
        pairs: list[Pair],
        lists: Sequence[Sequence[str]],
        choice_for: Callable[[LanguagePair], int | None],
        finish: Callable[[Measured], Iterable[T]],
    ) -> list[T]:
        chosen = [choice_for(pair.languages) or 0 for pair in pairs]
        results = {}
        for choice in set(chosen):
            own = [pair for pair, each in zip(pairs, chosen, strict=True) if each == choice]
            results[choice] = iter(finish(Measured(choice, own, registry.compute(own, lists[choice]))))
        return [next(results[choice]) for choice in chosen]

    def matrix(self, texts: Texts, languages: str = AUTO) -> Matrix:
        """A column for each feature of the first list, with NaN where a pair's own list lacks it."""
        columns = list(self.feature_lists[0])

        def widened(measured: Measured) -> Matrix:
            rows = np.full((len(measured.pairs), len(columns)), np.nan)
            rows[:, [columns.index(name) for name in self.feature_lists[measured.choice]]] = measured.values
            return rows

        rows = self.run(widened, texts, self.expectation(languages), title="Features")
        return np.array(list(rows)).reshape(-1, len(columns))
