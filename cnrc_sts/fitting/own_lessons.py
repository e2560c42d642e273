"""The user's scored pairs, marked errors and parallel text, as lessons for the comparer."""

import random
from collections.abc import Sequence

import regex

from cnrc_sts.assessment.datasets import Data, read_datasets
from cnrc_sts.base.errors import InputError
from cnrc_sts.base.preparation import prepare
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.comparer.edits import Editor
from cnrc_sts.features.comparer.lessons import Lesson, Span, scored, sound
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.records import as_text
from cnrc_sts.formats.rows import Layout, PairFile, Row

_VERDICTS = {"1": 1.0, "1.0": 1.0, "yes": 1.0, "true": 1.0, "0": 0.0, "0.0": 0.0, "no": 0.0, "false": 0.0}
_STRANGERS = 0.15  # The share of parallel pairs that are also taught with another pair's other side.


def _prose(texts: Sequence[str]) -> tuple[str, str]:
    return prepare(texts[0]).text, prepare(texts[1]).text


def from_scores(data: Data, layout: Layout) -> list[list[Lesson]]:
    return [
        [scored(*_prose(pair), float(gold))]
        for dataset in read_datasets(data, None, layout)
        for pair, gold in zip(dataset.pairs, dataset.gold, strict=True)
    ]


def from_errors(path: PathLike, layout: Layout) -> list[list[Lesson]]:
    file = open_pairs(path, None, layout)
    names = [name.strip().lower() for name in file.header or ()]
    if "error" not in names:
        raise InputError(f"{file.name} needs a header with a column named error, holding 1 or 0")
    return [[_marked(file, row, dict(zip(names, map(as_text, row.values), strict=False)))] for row in file]


def _marked(file: PairFile, row: Row, cells: dict[str, str]) -> Lesson:
    texts, verdict = _prose(row.texts), cells.get("error", "").strip()
    if verdict.lower() not in _VERDICTS:
        raise InputError(f"{file.where(row)}: error must be 1 or 0, not {verdict!r}")
    if not _VERDICTS[verdict.lower()]:
        return sound(*texts)
    wrong: tuple[list[Span], list[Span]] = [], []
    for words in filter(None, (prepare(each).text for each in cells.get("words", "").split(";"))):
        places = [_places(words, text) for text in texts]
        if not any(places):
            raise InputError(f"{file.where(row)}: neither text holds {words!r}; put ; between marked words")
        for spans, found in zip(wrong, places, strict=True):
            spans += found
    return Lesson(*texts, None, 1.0, wrong[0] or None, wrong[1] or None)


def _places(words: str, text: str) -> list[Span]:
    """As whole words where it stands as such, since a script may have no spaces."""
    patterns = rf"(?i)(?<!\w){regex.escape(words)}(?!\w)", rf"(?i){regex.escape(words)}"
    whole, anywhere = ([match.span() for match in regex.finditer(each, text)] for each in patterns)
    return whole or anywhere


def from_parallel(paths: Sequence[PathLike], layout: Layout, seed: int) -> list[list[Lesson]]:
    """Each sound pair beside an edit of it that is an error, or at times beside a stranger."""
    if len(paths) > 2:
        raise InputError("--parallel takes one file or folder of pairs, or two parallel files")
    rows = open_pairs(paths[0], paths[1] if len(paths) == 2 else None, layout)
    pairs = [pair for pair in dict.fromkeys(_prose(row.texts) for row in rows) if all(pair)]
    editors, chance = [Editor([pair[side] for pair in pairs]) for side in (0, 1)], random.Random(seed)
    groups = []
    for pair in pairs:
        side, stranger = chance.randrange(2), chance.choice(pairs)[1]
        groups.append(editors[side].lessons(pair[side], pair[1 - side], chance))
        if chance.random() < _STRANGERS and set(stranger.lower().split()).isdisjoint(pair[1].lower().split()):
            groups[-1].append(Lesson(pair[0], stranger, (0.0, 1.0), 1.0))
    return groups
