"""English gold: CoNLL-U with a PropBank roleset column and a bracket column for each predicate."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.roles.frames import Filler, Frame
from cnrc_sts.features.roles.gold import GoldSentence, GoldWord, five_role, gold_sentence
from cnrc_sts.formats.lines import display_name, read_lines
from cnrc_sts.languages.codes import ENGLISH

_ID, _FORM, _UPOS, _XPOS, _ROLESET = 0, 1, 3, 4, 10

# AnCora gives auxiliaries no frame, so English gives them none either.
_AUXILIARIES = frozenset({"be.03", "do.01", "get.03", "have.01"})
_COPULAS = frozenset({"appear", "be", "become", "remain", "seem"})
_NOT_A_WORD = re.compile(r"#|\d+[-.]\d")  # A comment, a multiword token (1-2) or an empty node (1.1).
_BRACKET = re.compile(r"(?:\((?P<label>[\w-]+))?\*(?P<close>\))?")

_NumberedLine = tuple[int, list[str]]  # A line's number and its columns.


def read_propbank(path: PathLike, encoding: str | None = None) -> Iterator[GoldSentence]:
    """The sentences of a file, with a frame for each main verb and copula."""
    rows: list[_NumberedLine] = []
    for number, line in enumerate(chain(read_lines(path, encoding), [""]), 1):
        cells = [cell.strip() for cell in line.strip().split("\t")]
        if "\r" in line.strip():
            raise InputError(
                f"{display_name(path)}, line {number}: lines must end in LF or CRLF, not CR alone"
            )
        if cells == [""]:
            if rows:
                yield _sentence(rows, display_name(path))
            rows = []
        elif not _NOT_A_WORD.match(cells[_ID]):
            rows.append((number, cells))


def _sentence(rows: Sequence[_NumberedLine], name: str) -> GoldSentence:
    for position, (number, row) in enumerate(rows, 1):
        if len(row) <= _ROLESET:
            raise InputError(
                f"{name}, line {number}: expected at least 11 tab-separated columns "
                f"(CoNLL-U and a PropBank roleset), found {len(row)}"
            )
        if row[_ID] != str(position):
            raise InputError(
                f"{name}, line {number}: expected word {position}, found {row[_ID]!r}: "
                "words count from 1, with a blank line between sentences only"
            )
    predicates = [index for index, (_, row) in enumerate(rows) if row[_ROLESET] != "_"]
    for number, row in rows:
        if len(row) - _ROLESET - 1 != len(predicates):
            raise InputError(
                f"{name}, line {number}: the sentence has {len(predicates)} rolesets "
                f"but this line has {len(row) - _ROLESET - 1} bracket columns"
            )
    frames = []
    for column, predicate in enumerate(predicates, _ROLESET + 1):
        row = rows[predicate][1]
        spans = list(_spans(rows, column, name))
        if row[_UPOS] in ("VERB", "AUX") and row[_ROLESET] not in _AUXILIARIES:
            frames.append(Frame(predicate, _fillers(spans, row[_ROLESET].partition(".")[0] in _COPULAS)))
    words = [GoldWord(row[_FORM], f"{row[_UPOS]} {row[_XPOS]}", row[_XPOS] == "HYPH") for _, row in rows]
    return gold_sentence(ENGLISH, words, frames)


def _spans(rows: Sequence[_NumberedLine], column: int, name: str) -> Iterator[tuple[str, int, int]]:
    label, start = None, 0
    for index, (number, row) in enumerate(rows):
        cell = _BRACKET.fullmatch(row[column])
        if not cell or (cell["label"] and label) or (cell["close"] and not (cell["label"] or label)):
            raise InputError(
                f"{name}, line {number}: {row[column]!r} in column {column + 1} does not continue "
                "a span written as (ARG0*, * and *)"
            )
        if cell["label"]:
            label, start = cell["label"], index
        if cell["close"] and label:
            yield label, start, index + 1
            label = None
    if label:
        raise InputError(f"{name}, line {rows[start][0]}: the span ({label} is never closed")


def _fillers(spans: Sequence[tuple[str, int, int]], copula: bool) -> tuple[Filler, ...]:
    # A continuation (C-) takes its argument's role. A reference (R-) only repeats its antecedent.
    return tuple(
        Filler(five_role(argument[1], copula_complement=copula), start, end)
        for label, start, end in spans
        if (argument := re.match(r"(?:C-)?A(?:RG)?(\w)", label))
    )
