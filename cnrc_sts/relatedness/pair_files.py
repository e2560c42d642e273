"""Files of pairs for relatedness: the usual forms of input, with `#` comment lines."""

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.records import as_text
from cnrc_sts.formats.rows import Layout, PairFile, Row
from cnrc_sts.formats.scores import parse_number
from cnrc_sts.relatedness.translating import TextPair


def read_pairs(path: PathLike, layout: Layout) -> list[TextPair]:
    return [row.texts for row in _rows(open_pairs(path, layout=layout))]


def read_scored_pairs(path: PathLike, layout: Layout) -> tuple[list[TextPair], list[float]]:
    file = open_pairs(path, layout=layout)
    rows = _rows(file)
    is_plain = file.header is None or len(file.header) == 3
    column = 2 if is_plain and tuple(file.columns) == (0, 1) else file.score_column()
    gold = []
    for row in rows:
        try:
            cell = as_text(row.values[column]) if column < len(row.values) else ""
            gold.append(parse_number(cell.strip('"')))
        except ValueError as error:
            hint = f"; if it is a header, say {argument('header', True)}" if row is rows[0] else ""
            raise InputError(f"{file.where(row)}: expected text, text and score, but {error}{hint}") from None
    return [row.texts for row in rows], gold


def _rows(file: PairFile) -> list[Row]:
    rows = []
    for row in file.rows:
        start = "".join(map(as_text, row.values)).strip() or row.raw[0].strip()
        if start and not start.startswith(("#", '"#')):
            if row.problem:
                raise InputError(f"{file.where(row)}: {row.problem}")
            if not all(text.strip() for text in row.texts):
                warn(f"{file.where(row)}: a side is empty")
            rows.append(row)
    return rows
