"""The review report: how the scores of a file are spread, and its worst pairs with their explanations."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cnrc_sts.base.storage import PathLike, fingerprint
from cnrc_sts.formats.rows import Place
from cnrc_sts.review.pages import Explanation, write_page
from cnrc_sts.review.scored import Scored

# Limits that keep the page, and the memory of a run of millions, small.
WORST_SHOWN = 300  # Of the related pairs, and again of the unrelated.
WORST_SHOWN_PER_FLAG = 200
UNRELATED = 2.0  # Below this score. Such pairs raise flags by the hundred, and would crowd out the others.

_BINS = 20

Explain = Callable[[Sequence[Scored]], Sequence[Explanation]]


class Entry(NamedTuple):
    order: int
    scored: Scored
    place: Place
    explain: Explain


class Review:
    """`model` is a name to show, and `whole_output` a file that has every row."""

    def __init__(self, model: str, whole_output: PathLike | None = None) -> None:
        self.model, self.whole_output = model, whole_output
        self.histogram = [0] * _BINS
        self.flags: Counter[str] = Counter()
        self.total = 0.0
        self.flagged = self.skipped = 0
        self._kept: dict[str | bool, list[tuple[Any, Entry]]] = defaultdict(list)

    def add(self, scored: Scored, place: Place, explain: Explain) -> None:
        if scored.score is None:
            self.skipped += 1
            return
        entry = Entry(sum(self.histogram), scored, place, explain)
        self.histogram[min(int(scored.score * _BINS / 5), _BINS - 1)] += 1
        self.total += scored.score
        self.flags.update(scored.flags)
        self.flagged += bool(scored.flags)
        is_related = scored.score >= UNRELATED
        kinds: list[str | bool] = [is_related, *scored.flags]
        for kind in kinds:
            limit = WORST_SHOWN if kind is is_related else WORST_SHOWN_PER_FLAG
            heapq.heappush(self._kept[kind], ((is_related, scored.badness, -entry.order), entry))
            if len(self._kept[kind]) > limit:
                heapq.heappop(self._kept[kind])

    def worst(self) -> list[Entry]:
        entries = {entry.order: entry for heap in self._kept.values() for _, entry in heap}
        return sorted(entries.values(), key=lambda entry: (entry.scored.badness, -entry.order), reverse=True)

    def write(self, path: PathLike, name: str, accepted: Sequence[Mapping[str, Any]] = ()) -> None:
        """What was `accepted` before is carried into the list that the page saves."""
        worst = self.worst()
        write_page(
            path,
            "report.html",
            name=name,
            review=self,
            shown=len(worst),
            flags_shown=Counter(flag for entry in worst for flag in entry.scored.flags),
            has_risk=any(entry.scored.risk is not None for entry in worst),
            rows=_explained(worst),
            accepted=list(accepted),
            limits=(WORST_SHOWN, WORST_SHOWN_PER_FLAG, UNRELATED),
        )


def _explained(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Explanation, str]]:
    """Each also with a name for its texts, under which the page keeps the reviewer's mark."""
    explanations: dict[int, Explanation] = {}
    for explain in dict.fromkeys(entry.explain for entry in entries):
        own = [entry for entry in entries if entry.explain == explain]
        explanations |= zip([each.order for each in own], explain([each.scored for each in own]), strict=True)
    for entry in entries:
        yield entry, explanations[entry.order], fingerprint(entry.scored.row.texts)[:20]
