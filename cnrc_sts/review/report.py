"""The review report: the findings of a run, with its other pairs and how their scores are spread."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from cnrc_sts.base.storage import PathLike, fingerprint
from cnrc_sts.base.wording import first_few
from cnrc_sts.formats.lines import display_name
from cnrc_sts.formats.rows import Place, Row
from cnrc_sts.review.pages import write_page
from cnrc_sts.review.project import Project
from cnrc_sts.scoring.explanation import Explanation, Outline, outline
from cnrc_sts.scoring.result import Result
from cnrc_sts.text.preparation import prepare

# Limits that keep the page, and the memory of a run of millions, small.
MOST_OF_A_FLAG = 2000  # For a stream. `check` holds every finding.
MOST_UNFLAGGED = 5000
# These go through the model again, for their words' partners.
MOST_EXPLAINED, MOST_EXPLAINED_UNFLAGGED = 1000, 100
UNRELATED = 2.0  # Below this score. Such pairs raise flags by the hundred, and would crowd out the others.

_BINS = 20
_OF_AN_ACCEPTED_FINDING = ("file", "key", "language", "flag", "texts", "here_only")

Explain = Callable[[Sequence[tuple[Row, Result]]], Sequence[Explanation]]


class Entry(NamedTuple):
    """A row that the page may show. `order` is its number among the rows."""

    order: int
    row: Row
    result: Result
    place: Place
    explain: Explain

    @property
    def language(self) -> str:
        """The tag of a catalogue's translation. A table does not say which side that is."""
        unit = self.row.unit
        return (unit.tag or (unit.languages or ("", ""))[1]) if unit else ""


@dataclass
class Tally:
    """The pairs of a run, a file or a language; and those with a finding, and with an error."""

    pairs: int = 0
    flagged: int = 0
    errors: int = 0

    def add(self, result: Result) -> None:
        """Count one pair."""
        self.pairs += 1
        if result.findings:
            self.flagged += 1
        if result.has_error:
            self.errors += 1


class Review:
    """The makings of a report on a `project`, by the model of that name.

    It keeps every pair with a finding, or else `most_of_a_flag`. `whole_output` is a file that has every row.
    """

    def __init__(
        self,
        model: str,
        project: Project,
        most_of_a_flag: int | None = None,
        whole_output: PathLike | None = None,
    ) -> None:
        self.model, self.project, self.most_of_a_flag = Path(model).name or model, project, most_of_a_flag
        self.whole_output = whole_output and Path(whole_output).name
        self.histogram = [0] * _BINS
        self.total_score = 0.0
        self.skipped = 0
        self.whole = Tally()
        self.flags: Counter[str] = Counter()
        self.files: dict[str, Tally] = defaultdict(Tally)
        self.languages: dict[str, Tally] = defaultdict(Tally)
        self._kept: dict[str | None, list[tuple[Any, Entry]]] = defaultdict(list)

    def add(self, row: Row, result: Result | None, place: Place, explain: Explain) -> None:
        """Count a row, and keep it while it is among the worst. A skipped row has no result."""
        if result is None:
            self.skipped += 1
            return
        entry = Entry(self.whole.pairs, row, result, place, explain)
        for tally in (self.whole, self.files[place.file], self.languages[entry.language]):
            tally.add(result)
        if result.has_score:
            self.histogram[min(int(result.score * _BINS / 5), _BINS - 1)] += 1
            self.total_score += result.score
        self.flags.update(set(result.flags))
        is_related = not (result.has_score and result.score < UNRELATED)
        worth = is_related, *(-part for part in result.sort_key()), -entry.order  # The least goes first.
        for flag in set(result.flags):
            _keep(self._kept[flag], (worth, entry), self.most_of_a_flag)
        if not result.findings:
            _keep(self._kept[None], (worth[1:], entry), MOST_UNFLAGGED)

    def worst(self) -> list[Entry]:
        """The rows that were kept, worst first."""
        entries = {entry.order: entry for heap in self._kept.values() for _, entry in heap}
        return sorted(entries.values(), key=lambda entry: (entry.result.sort_key(), entry.order))

    def write(
        self, path: PathLike, accepted: Sequence[Mapping[str, Any]] = (), failures: Sequence[str] = ()
    ) -> None:
        """Write the page. What was `accepted` before is carried into the list that it saves."""
        worst, held = self.worst(), Tally()
        for entry in worst:
            held.add(entry.result)
        paths = {file: self.project.relative(file) for file in self.files}
        explained = min(held.pairs, held.flagged + MOST_EXPLAINED_UNFLAGGED, MOST_EXPLAINED)
        write_page(
            path,
            "report.html",
            name=first_few([self.project.relative(display_name(each)) for each in self.project.inputs]),
            review=self,
            held=held,
            paths=paths,
            flags_held=Counter(flag for entry in worst for flag in set(entry.result.flags)),
            has_risk=any(entry.result.risk is not None for entry in worst),
            rows=_shown(worst, explained, paths),
            accepted=list(map(self._portable, accepted)),
            failures=list(map(self.project.within, failures)),
            explained=explained,
        )

    def _portable(self, accepted: Mapping[str, Any]) -> dict[str, Any]:
        """What is needed of an accepted finding, with no path of this machine."""
        entry = {key: accepted[key] for key in _OF_AN_ACCEPTED_FINDING if key in accepted}
        if "file" in entry and not entry.get("here_only"):
            entry["file"] = self.project.relative(str(entry["file"]))
        return entry


def _keep(heap: list[tuple[Any, Entry]], item: tuple[Any, Entry], limit: int | None) -> None:
    heapq.heappush(heap, item)
    if limit is not None and len(heap) > limit:
        heapq.heappop(heap)


def _shown(
    entries: Sequence[Entry], explained: int, paths: Mapping[str, str]
) -> Iterator[tuple[Entry, Outline, str]]:
    """Each entry with its outline, which for the first is a whole explanation, and the name of its mark."""
    by_run = defaultdict(list)
    for entry in entries[:explained]:
        if entry.result.has_score:
            by_run[entry.explain].append(entry)
    explanations: dict[int, Explanation] = {}
    for explain, own in by_run.items():
        described = explain([(each.row, each.result) for each in own])
        explanations |= zip([each.order for each in own], described, strict=True)
    for entry in entries:
        shown = explanations.get(entry.order) or outline(list(map(prepare, entry.row.texts)), entry.result)
        name = fingerprint([paths[entry.place.file], entry.language, entry.place.key, entry.row.texts])
        yield entry, shown, name[:20]
