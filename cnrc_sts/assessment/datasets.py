"""Scored pairs to train on, from a SemEval folder, an input file, a table or a public set's name."""

import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import InitVar, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from cnrc_sts.assessment import named_sets
from cnrc_sts.assessment.years import gold_file, one_set, sets_in
from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.frames import is_frame, is_table, open_table
from cnrc_sts.formats.given import given_pairs
from cnrc_sts.formats.lines import plain_name
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.records import as_text
from cnrc_sts.formats.rows import Layout, PairFile, Row
from cnrc_sts.formats.scores import Scores, fit_length, parse_number
from cnrc_sts.languages.expectation import AUTO, LanguagePair
from cnrc_sts.text.cleaning import sentence_key

Scale = tuple[float, float]

_USUAL_SCALE = (0, 5)
_STATED_IN_A_DATASET = "cnrc_sts.Dataset(name, pairs, gold, scale=(LOW, HIGH))"
_SCALE = re.compile(r"(.+):(-?\d+(?:\.\d+)?)-(\d+(?:\.\d+)?)")


@dataclass(frozen=True)
class Dataset:
    """Pairs of texts and their gold scores. `languages` are what its file declares.

    `pairs` may be a data frame or dicts. `scale` has the lowest and the highest score that there could be,
    and `gold` is stretched from that to 0-5.
    """

    name: str
    pairs: Sequence[tuple[str, str]]
    gold: Sequence[float] | Scores
    languages: LanguagePair | None = None
    scale: InitVar[Scale] = _USUAL_SCALE

    def __post_init__(self, scale: Scale) -> None:
        if is_table(self.pairs):
            object.__setattr__(self, "pairs", given_pairs(self.pairs, AUTO)[0])
        if len(self.pairs) != len(self.gold):
            raise InputError(f"{self.name} has {len(self.pairs)} pairs but {len(self.gold)} gold scores")
        _check_scale(self.name, self.gold, scale, _STATED_IN_A_DATASET)
        if (low := scale[0], high := scale[1]) != _USUAL_SCALE:
            stretched = (np.asarray(self.gold, float) - low) * 5 / (high - low)
            object.__setattr__(self, "gold", stretched.clip(0, 5))  # Rounding may pass an end.

    def only(self, keep: Iterable[bool]) -> "Dataset":
        """The pairs for which `keep` is true."""
        rows = [row for row, kept in enumerate(keep) if kept]
        return Dataset(
            self.name, [self.pairs[row] for row in rows], np.asarray(self.gold, float)[rows], self.languages
        )


def _warn_of_low_scale(name: str, highest: int, example: str) -> None:
    stated = example.replace("LOW", "0").replace("HIGH", str(highest))
    warn(f"no gold score of {name} passes {highest}: if its scale is not 0-5, state it, as in {stated}")


def _check_scale(name: str, gold: Sequence[float] | Scores, scale: Scale, example: str) -> None:
    """Refuse gold outside its scale. `example` shows how to state one, with places for LOW and HIGH."""
    scores = np.asarray(gold, float)
    scores = scores[np.isfinite(scores)]
    if not scale[0] < scale[1]:
        raise InputError(f"{name}: a scale runs from low to high, not from {scale[0]:g} to {scale[1]:g}")
    if len(scores) and (scores.min() < scale[0] or scores.max() > scale[1]):
        high = next((end for end in (1, 5, 10, 100) if scores.max() <= end), math.ceil(scores.max()))
        stated = example.replace("LOW", f"{min(math.floor(scores.min()), 0)}").replace("HIGH", f"{high}")
        raise InputError(
            f"{name} has scores from {scores.min():g} to {scores.max():g}, outside the scale "
            f"{scale[0]:g}-{scale[1]:g}: correct them, or state its scale, as in {stated}"
        )


Data = PathLike | Dataset | Iterable[Any]


def _listed(data: Data) -> Sequence[Any]:
    items: list[Any] = (
        [data] if isinstance(data, str | os.PathLike | Dataset) or is_table(data) else list(data)
    )
    if is_table(items) and not is_frame(items):  # As from a generator of dicts.
        items = [items]
    if not all(isinstance(item, str | os.PathLike | Dataset) or is_table(item) for item in items):
        raise InputError(
            "data must be paths, names of sets, data frames, dicts, or cnrc_sts.Dataset(name, pairs, gold)"
        )
    return items


def read_datasets(data: Data, gold: PathLike | None = None, layout: Layout | None = None) -> list[Dataset]:
    """The scored pairs of each set in `data`. A path or name may end in a scale, as in `:0-4`."""
    items, datasets, layout = _listed(data), [], layout or Layout()
    if not isinstance(gold, str | os.PathLike | None):
        raise InputError("`gold` names a file: put scores in a column of the table, or in a cnrc_sts.Dataset")
    if gold is not None and (len(items) != 1 or isinstance(items[0], Dataset)):
        raise InputError(f"{argument('gold')} goes with exactly one input file")
    for item in items:
        if isinstance(item, Dataset):
            if len(item.gold) and np.max(item.gold) <= 1:
                _warn_of_low_scale(item.name, 1, _STATED_IN_A_DATASET)
            datasets.append(item)
        elif is_table(item):
            datasets.append(_scored(open_table(item, layout), "table", gold, None, layout))
        else:
            path, scale, own_layout = _locate(item, layout)
            if gold is not None and path.is_dir():
                raise InputError(f"{argument('gold')} goes with one input file, and {path} is a folder")
            for each, its_gold in _paired_files(path) if path.is_dir() else [(path, gold or gold_file(path))]:
                file = open_pairs("-" if str(each) == "-" else each, layout=own_layout)
                name = f"{each.resolve().parent.name}/{each.name}"
                datasets.append(_scored(file, name, its_gold, scale, own_layout, path))
    return datasets


def sentences_of(data: Data, layout: Layout | None = None) -> set[str]:
    """The key of every sentence in `data`, which needs no gold."""
    return {
        sentence_key(text) for pairs in unscored_sets(data, layout) for pair in pairs for text in pair
    } - {""}


def unscored_sets(data: Data, layout: Layout | None = None) -> Iterator[Sequence[tuple[str, str]]]:
    """All the pairs of each set in `data`, which needs no gold."""
    for item in _listed(data):
        if isinstance(item, Dataset):
            yield item.pairs
        elif is_table(item):
            yield [row.texts for row in open_table(item, layout or Layout())]
        else:
            path, _, own_layout = _locate(item, layout or Layout())
            files = [each.input for each in sets_in(path)] if path.is_dir() else []
            for file in files or [path]:
                yield [row.texts for row in open_pairs(file, layout=own_layout)]


def without_sentences(dataset: Dataset, keys: set[str]) -> Dataset:
    """The pairs that have none of these sentences."""
    return dataset.only(keys.isdisjoint(map(sentence_key, pair)) for pair in dataset.pairs)


def _locate(item: PathLike, layout: Layout) -> tuple[Path, Scale | None, Layout]:
    """The path, the scale if it is known, and as much of the user's layout as concerns this item."""
    text, scale = os.fspath(item), None
    if not os.path.exists(text) and (match := _SCALE.fullmatch(text)):
        text, scale = match[1], (float(match[2]), float(match[3]))
    if os.path.exists(text) or text == "-":
        return Path(text), scale, Layout(encoding=layout.encoding) if os.path.isdir(text) else layout
    known = named_sets.known_sets().get(text.partition("/")[0])
    path = named_sets.fetch(text) if text in named_sets.known_sets() else Path(one_set(text))
    if not path.exists():
        raise InputError(f"{text} is not a file, a folder or a name from `cnrc-sts data list`")
    return path, scale or (known and known.scale), Layout(encoding=None if known else layout.encoding)


def _paired_files(folder: Path) -> list[tuple[Path, PathLike | None]]:
    golds = {each.input: each.gold for each in sets_in(folder)}
    for path in sorted(folder.iterdir()):
        if path in golds and golds[path] is None:
            warn(f"skipping {path}: it has no gold file")
        elif re.fullmatch(r"sts.*\.gs\..+|.+_scores\.txt", plain_name(path)) and path not in golds.values():
            warn(f"skipping {path}: it has no input file")
    if not any(golds.values()):
        raise InputError(
            f"{folder} holds no STS.input.X with an STS.gs.X, and no X.txt with an X_scores.txt; "
            "name a table with a score column directly"
        )
    return [(path, gold) for path, gold in golds.items() if gold]


def _scored(
    file: PairFile,
    name: str,
    gold_file: PathLike | None,
    scale: Scale | None,
    layout: Layout,
    item: Path | None = None,
) -> Dataset:
    """The file's scored pairs. `item` is the path that the user named, unless it is a table in memory."""
    rows = list(file)
    if not rows:
        raise InputError(f"{file.name} holds no pairs")
    if gold_file is None:
        gold = column_scores(file, rows, file.score_column())
    else:
        gold = fit_length(named_sets.read_gold(gold_file, layout.encoding), len(rows))
        while len(rows) > len(gold) and not "".join(rows[-1].texts).strip():
            rows.pop()
        if len(gold) != len(rows):
            raise InputError(f"{file.name} has {len(rows)} pairs but {gold_file} has {len(gold)} lines")
    example = _STATED_IN_A_DATASET if item is None else f"{item}:LOW-HIGH"
    _check_scale(str(gold_file or file.name), gold, scale or _USUAL_SCALE, example)
    if scale is None and not np.isnan(gold).all() and np.nanmax(gold) <= 4:
        _warn_of_low_scale(file.name, 4, example)
    scored = [not math.isnan(score) for score in gold]
    for index, row in enumerate(rows):
        if scored[index] and not all(text.strip() for text in row.texts):
            scored[index] = False
            warn(f"{file.where(row)}: a side is empty, so the pair is left out")
    pairs = list(map(file.with_cells, rows))
    return Dataset(name, pairs, gold, file.languages, scale or _USUAL_SCALE).only(scored)


def column_scores(file: PairFile, rows: Iterable[Row], column: int) -> Scores:
    """NaN where the cell is empty."""
    scores = []
    for row in rows:
        cell = as_text(row.values[column]) if column < len(row.values) else ""
        try:
            scores.append(parse_number(cell) if cell.strip() else math.nan)
        except ValueError as error:
            raise InputError(f"{file.where(row)}: the score {error}") from None
    return np.array(scores)
