"""The review report: how the scores of a file are spread, and its worst pairs with their explanations."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cnrc_sts.base.storage import PathLike, fingerprint
from cnrc_sts.formats.rows import Place, Row
from cnrc_sts.review.pages import write_page
from cnrc_sts.scoring.explanation import Explanation
from cnrc_sts.scoring.result import Result

# Limits that keep the page, and the memory of a run of millions, small.
WORST_SHOWN = 300  # Of the related pairs, and again of the unrelated.
WORST_SHOWN_PER_FLAG = 200
UNRELATED = 2.0  # Below this score. Such pairs raise flags by the hundred, and would crowd out the others.

_BINS = 20

Explain = Callable[[Sequence[tuple[Row, Result]]], Sequence[Explanation]]


class Entry(NamedTuple):
    """A row that the page may show. `order` is its number among the rows."""

    order: int
    row: Row
    result: Result
    place: Place
    explain: Explain


class Review:
    """The makings of a report. `model` is a name to show, and `whole_output` a file that has every row."""

    def __init__(self, model: str, whole_output: PathLike | None = None) -> None:
        self.model, self.whole_output = model, whole_output
        self.histogram = [0] * _BINS
        self.flags: Counter[str] = Counter()
        self.total = 0.0
        self.flagged = self.skipped = 0
        self._kept: dict[str | bool, list[tuple[Any, Entry]]] = defaultdict(list)

    def add(self, row: Row, result: Result | None, place: Place, explain: Explain) -> None:
        """Count a row, and keep it while it is among the worst. A skipped row has no result."""
        if result is None:
            self.skipped += 1
            return
        entry = Entry(sum(self.histogram), row, result, place, explain)
        self.histogram[min(int(result.score * _BINS / 5), _BINS - 1)] += 1
        self.total += result.score
        self.flags.update(result.flags)
        self.flagged += bool(result.flags)
        is_related = result.score >= UNRELATED
        worth = is_related, *(-part for part in result.sort_key()), -entry.order  # The least goes first.
        kinds: list[str | bool] = [is_related, *result.flags]
        for kind in kinds:
            limit = WORST_SHOWN if kind is is_related else WORST_SHOWN_PER_FLAG
            heapq.heappush(self._kept[kind], (worth, entry))
            if len(self._kept[kind]) > limit:
                heapq.heappop(self._kept[kind])

    def worst(self) -> list[Entry]:
        """The rows that were kept, worst first."""
        entries = {entry.order: entry for heap in self._kept.values() for _, entry in heap}
        return sorted(entries.values(), key=lambda entry: (entry.result.sort_key(), entry.order))

    def write(self, path: PathLike, name: str, accepted: Sequence[Mapping[str, Any]] = ()) -> None:
        """Write the page. What was `accepted` before is carried into the list that it saves."""
        worst = self.worst()
        write_page(
            path,
            "report.html",
            name=name,
            review=self,
            shown=len(worst),
            flags_shown=Counter(flag for entry in worst for flag in entry.result.flags),
            has_risk=any(entry.result.risk is not None for entry in worst),
            rows=_explained(worst),
            accepted=list(accepted),
            limits=(WORST_SHOWN, WORST_SHOWN_PER_FLAG, UNRELATED),
        )


def _explained(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Explanation, str]]:
    """Each entry with its explanation, and a name under which the page keeps the reviewer's mark."""
    explanations: dict[int, Explanation] = {}
    for explain in dict.fromkeys(entry.explain for entry in entries):
        own = [entry for entry in entries if entry.explain == explain]
        explained = explain([(each.row, each.result) for each in own])
        explanations |= zip([each.order for each in own], explained, strict=True)
    for entry in entries:
        yield entry, explanations[entry.order], fingerprint(entry.row.texts)[:20]
