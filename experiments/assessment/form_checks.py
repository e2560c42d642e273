"""What the scripts on catalogues share: the findings of form alone, which need no network."""

import warnings
from collections.abc import Iterable

from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.sentence import SentenceBatch
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.features.flags.rules import find_flags
from cnrc_sts.features.resources import Resources
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.rows import Row
from cnrc_sts.languages.expectation import USUAL
from cnrc_sts.text.preparation import prepare

_FLAGS = ("placeholder", "plural", "empty", "encoding")  # Those that can be errors.


def rows_of(path: PathLike) -> list[Row]:
    """The translated units of a file or folder."""
    with warnings.catch_warnings(action="ignore"):
        return list(open_pairs(path))


def errors_in(rows: Iterable[Row]) -> list[tuple[Row, Finding]]:
    """Each finding whose severity is error, with its unit."""
    batch, found = SentenceBatch(Resources(threads=1)), []
    for row in rows:
        languages = (row.unit and row.unit.languages) or USUAL
        pair = Pair(*map(batch.add, map(prepare, row.texts), languages))
        found += [(row, finding) for finding in find_flags(pair, _FLAGS) if finding.severity == "error"]
    return found
