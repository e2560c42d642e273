"""The review report: how the scores of a file are spread, and its worst pairs with their explanations."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from cnrc_sts.base.storage import PathLike
from cnrc_sts.review.pages import Explanation, write_page
from cnrc_sts.review.scored import Scored

# Limits that keep the page, and the memory of a run of millions, small.
LOWEST_SHOWN = 500
LOWEST_SHOWN_PER_FLAG = 100

_BINS = 20


class Review:
    def __init__(self) -> None:
        self.histogram = [0] * _BINS
        self.flags: Counter[str] = Counter()
        self.total = 0.0
        self.flagged = self.skipped = 0
        self._lowest: dict[str | None, list[tuple[float, int, Scored]]] = defaultdict(list)

    def add(self, scored: Scored) -> None:
        if scored.score is None:
            self.skipped += 1
            return
        order = sum(self.histogram)
        self.histogram[min(int(scored.score * _BINS / 5), _BINS - 1)] += 1
        self.total += scored.score
        names = [finding.name for finding in scored.findings]
        self.flags.update(names)
        self.flagged += bool(names)
        for name in (None, *names):
            heapq.heappush(self._lowest[name], (-scored.score, -order, scored))
            if len(self._lowest[name]) > (LOWEST_SHOWN_PER_FLAG if name else LOWEST_SHOWN):
                heapq.heappop(self._lowest[name])

    def worst(self) -> list[Scored]:
        entries = {entry[:2]: entry[2] for heap in self._lowest.values() for entry in heap}
        return [entries[key] for key in sorted(entries, reverse=True)]


@contextmanager
def review_report(
    path: PathLike, inputs: Sequence[PathLike], explained: Callable[[Sequence[Scored]], Iterable[Explanation]]
) -> Iterator[Callable[[Scored], None]]:
    """Yield a function that takes each scored row, and write the page when the block ends."""
    review = Review()
    yield review.add
    worst = review.worst()
    write_page(
        path,
        "report.html",
        name=" and ".join(Path(source).name for source in inputs),
        review=review,
        shown=len(worst),
        rows=zip([scored.row.line for scored in worst], explained(worst), strict=True),
        limits=(LOWEST_SHOWN, LOWEST_SHOWN_PER_FLAG),
    )
