"""The user's scored pairs, marked errors and parallel text, as examples for the comparer."""

import random
from collections.abc import Sequence
from typing import Any

import regex

from cnrc_sts.assessment.datasets import Data, read_datasets
from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.comparer.edits import Editor
from cnrc_sts.features.comparer.examples import Example, Span, scored, sound
from cnrc_sts.formats.pairs import grouped_inputs, open_pairs
from cnrc_sts.formats.records import as_text
from cnrc_sts.formats.rows import Layout, PairFile, Row
from cnrc_sts.languages.tokens import UNSPACED_SCRIPTS
from cnrc_sts.text.preparation import prepare

_VERDICTS = {"1": 1.0, "1.0": 1.0, "yes": 1.0, "true": 1.0, "0": 0.0, "0.0": 0.0, "no": 0.0, "false": 0.0}
_UNFINISHED = ("fuzzy", "new", "initial", "needs")  # How such states of PO and XLIFF start.
_SPACED_LETTER = r"[\w--[" + "".join(rf"\p{{scx={name}}}" for name in UNSPACED_SCRIPTS) + "]]"
_UNRELATED_SHARE = 0.15  # The share of parallel pairs that are also taught with another pair's other side.


def _prose(texts: Sequence[str]) -> tuple[str, str]:
    return prepare(texts[0]).text, prepare(texts[1]).text


def from_scores(data: Data, gold: PathLike | None, layout: Layout) -> list[list[Example]]:
    """An example for each scored pair. Scores that never pass 1 would teach that nothing is alike."""
    datasets = read_datasets(data, gold, layout)
    for each in (each for each in datasets if len(each.gold)):
        if max(each.gold) <= 1:
            raise InputError(
                f"{each.name} has scores from {min(each.gold):g} to {max(each.gold):g}: "
                "tuning needs 0 to 5, so state its scale, as in FILE:0-1"
            )
    return [
        [scored(*_prose(pair), float(score))]
        for each in datasets
        for pair, score in zip(each.pairs, each.gold, strict=True)
    ]


def _column_names(file: PairFile) -> list[str]:
    """In lower case, and with "wrong words" as "words"."""
    return [regex.sub(r"^wrong[ _]", "", name.strip().lower()) for name in file.header or ()]


def from_errors(path: PathLike, layout: Layout) -> list[list[Example]]:
    file = open_pairs(path, None, layout)
    names = _column_names(file)
    if "error" not in names:
        raise InputError(f"{file.name} needs a header with a column named error, holding 1 or 0")
    return [[_marked(file, row, dict(zip(names, row.values, strict=False)))] for row in file]


def _marked(file: PairFile, row: Row, cells: dict[str, Any]) -> Example:
    texts, verdict, marks = _prose(row.texts), as_text(cells.get("error")).strip(), cells.get("words")
    if not verdict:
        raise InputError(f"{file.where(row)}: error is empty; put 0 for a sound pair, or remove the row")
    if verdict.lower() not in _VERDICTS:
        raise InputError(f"{file.where(row)}: error must be 1 or 0, not {verdict!r}")
    parts = map(as_text, marks) if isinstance(marks, list) else as_text(marks).split(";")
    marked = [words for part in parts if (words := prepare(part).text)]
    if not _VERDICTS[verdict.lower()]:
        if marked:
            raise InputError(f"{file.where(row)}: {marked[0]!r} is marked as wrong, but error is {verdict}")
        return sound(*texts)
    wrong: tuple[list[Span], list[Span]] = [], []
    for words in marked:
        places = [_places(words, text) for text in texts]
        if not any(places):
            raise InputError(f"{file.where(row)}: neither text holds {words!r}; put ; between marked words")
        for spans, found in zip(wrong, places, strict=True):
            spans += found
    return Example(*texts, None, 1.0, wrong[0] or None, wrong[1] or None)


def _places(words: str, text: str) -> list[Span]:
    """Where they stand as whole words, or anywhere in a script that has no spaces."""
    boundary = rf"(?!(?<={_SPACED_LETTER}){_SPACED_LETTER})"
    pattern = f"(?V1i){boundary}{regex.escape(words)}{boundary}"
    return [match.span() for match in regex.finditer(pattern, text)]


def _sound_pairs(file: PairFile) -> list[tuple[str, str]]:
    if "error" in _column_names(file):
        raise InputError(
            f"{file.name} has a column named error: give it to {argument('errors')}, "
            f"not {argument('parallel')}"
        )
    rows = [(_prose(row.texts), row.unit.state if row.unit else "") for row in file]
    kept = [pair for pair, state in rows if pair[0] != pair[1] and not state.startswith(_UNFINISHED)]
    if lost := len(rows) - len(kept):
        warn(f"{file.name}: {lost} of {len(rows)} pairs are left out, as copies or as marked unfinished")
    return kept


def from_parallel(paths: list[PathLike], layout: Layout, seed: int) -> list[list[Example]]:
    """Each sound pair beside an edit of it, and at times beside an unrelated text."""
    files = (
        open_pairs(first, next(iter(rest), None), layout) for first, *rest in grouped_inputs(paths, layout)
    )
    pairs = list(dict.fromkeys(pair for file in files for pair in _sound_pairs(file) if all(pair)))
    editors, chance = [Editor([pair[side] for pair in pairs]) for side in (0, 1)], random.Random(seed)
    groups = []
    for pair in pairs:
        side, unrelated = chance.randrange(2), chance.choice(pairs)[1]
        groups.append(editors[side].examples(pair[side], pair[1 - side], chance))
        if chance.random() < _UNRELATED_SHARE and set(unrelated.lower().split()).isdisjoint(
            pair[1].lower().split()
        ):
            groups[-1].append(Example(pair[0], unrelated, (0.0, 1.0), 1.0))
    return groups
