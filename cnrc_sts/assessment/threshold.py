"""Choosing `filter`'s cut-off from a labelled sample."""

from typing import TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from cnrc_sts.assessment.years import one_set, sets_of
from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.options import shows_keywords
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.options import FileOptions, layout_of
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.records import as_text
from cnrc_sts.formats.scores import first_fields, parse_number
from cnrc_sts.languages.expectation import AUTO, option_for
from cnrc_sts.scoring.model import Model
from cnrc_sts.text.cleaning import unaccent

_GOOD = ("yes", "y", "true", "good", "ok", "keep", "si", "verdadero", "bueno", "bien")
_BAD = ("no", "n", "false", "bad", "drop", "reject", "falso", "malo", "mal")
_MOSTLY_EQUIVALENT = 4.0


class Cutoff(TypedDict):
    """A `min_score`, with its `precision`, `recall` and `f1` on `n` pairs, of which some are `good`."""

    min_score: float
    precision: float
    recall: float
    f1: float
    n: int
    good: int


@shows_keywords
def suggest_threshold(
    model: Model,
    labelled: PathLike,
    *,
    precision: float | None = None,
    good_from: float | None = None,
    gold: PathLike | None = None,
    **options: Unpack[FileOptions],
) -> Cutoff:
    """The cut-off with the best F1, or with the best recall at `precision`.

    Labels are 1 and 0, words such as yes and no, or 0-5 scores that are good from `good_from` (4). They are
    in the file, or one a line in `gold`.

    Returns:
        The `min_score`, with its `precision`, `recall` and `f1` on the `n` pairs, of which some are `good`.
    """
    if precision is not None and not 0 < precision <= 1:
        raise InputError(f"{argument('precision')} is a share from 0 to 1, not {precision:g}")
    if len(sets := sets_of(labelled)) == 1 and sets[0].gold != sets[0].input:
        gold = gold or sets[0].gold
    file = open_pairs(one_set(labelled), layout=layout_of(options))
    rows = list(file)
    if gold is not None:
        cells = [field for _, field in first_fields(gold, options.get("encoding"))]
        if len(cells) < len(rows) or any(cell.strip() for cell in cells[len(rows) :]):
            raise InputError(f"{file.name} has {len(rows)} pairs but {gold} has {len(cells)} lines")
    else:
        is_plain = not file.header and len(file.columns) == 2 and {len(row) for row in file.sample} == {3}
        column = 3 - sum(file.columns) if is_plain else file.score_column()
        cells = [as_text(row.values[column]) if column < len(row.values) else "" for row in rows]
    given = [(row, cell) for row, cell in zip(rows, cells, strict=False) if cell.strip()]
    if len(given) < len(rows):
        warn(f"{len(rows) - len(given)} rows of {file.name} have no label and are left out")
    labels = np.array([_label(cell, file.where(row)) for row, cell in given])
    if good_from is None:
        good_from = 1 if np.isin(labels, (0, 1)).all() else _MOSTLY_EQUIVALENT
    good = labels >= good_from
    if good.all() or not good.any():
        raise InputError(f"{file.name} needs both good pairs (labelled {good_from:g} or more) and bad ones")
    languages = option_for(options.get("languages", AUTO), file.languages)
    scores = model.predict([row.texts for row, _ in given], languages=languages)
    return best_cut(scores, good, precision)


def _label(cell: str, where: str) -> float:
    word = unaccent(cell.strip().lower())
    try:
        return float(word in _GOOD) if word in _GOOD + _BAD else parse_number(word)
    except ValueError:
        raise InputError(f"{where}: the label {cell[:40]!r} is not a number, yes or no") from None


def best_cut(scores: ArrayLike, good: ArrayLike, precision: float | None = None) -> Cutoff:
    """The best cut-off. It lies midway between the lowest score kept and the highest one dropped."""
    from sklearn.metrics import precision_recall_curve

    precisions, recalls, cuts = precision_recall_curve(good, np.round(np.asarray(scores, float), 4))
    precisions, recalls = precisions[:-1], recalls[:-1]
    f1 = 2 * precisions * recalls / np.maximum(precisions + recalls, 1e-12)
    if precision is not None and precisions.max() < precision:
        raise InputError(
            f"no cut-off reaches a precision of {precision:g}; the best is {precisions.max():.3f}"
        )
    best = int(
        np.argmax(f1 if precision is None else (precisions >= precision) * (recalls + 1e-9 * precisions))
    )
    steps = np.round(cuts[[max(best - 1, 0), best]] * 10_000)
    return {
        "min_score": float(np.ceil(steps.mean()) / 10_000),
        "precision": float(precisions[best]),
        "recall": float(recalls[best]),
        "f1": float(f1[best]),
        "n": int(np.size(good)),
        "good": int(np.count_nonzero(good)),
    }
