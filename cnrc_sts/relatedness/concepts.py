"""SSA's salient concepts: link targets, and the phrases that nearly always mean one of them.

A full dump has hundreds of millions of links, so they are counted on disk, in SQLite.
"""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.errors import StsError
from cnrc_sts.relatedness.article import page_name

LONGEST_PHRASE = 5  # Words.
SURE_SHARE = 0.9  # Of a phrase's uses as an anchor or title, those that must point at one concept.
MOST_CONCEPTS = 1_000_000

_OLDEST_SQLITE = (3, 33)  # For UPDATE ... FROM.

# A phrase is known by a polynomial hash of its word numbers, which can be had for a whole text at once.
_BASE = 0x1E3779B97F4A7C15
_MASK = 2**63 - 1

# A title is filed as a link to its own page with no place in the text.
_RESOLVE = """
    CREATE INDEX redirect_titles ON redirects (title);
    UPDATE links SET target = redirects.target FROM redirects WHERE redirects.title = links.target;
    UPDATE links SET target = redirects.target FROM redirects WHERE redirects.title = links.target;
    CREATE TABLE concepts (id INTEGER PRIMARY KEY, name TEXT UNIQUE);
    INSERT INTO concepts (name)
        SELECT target FROM links GROUP BY target ORDER BY count(*) DESC, target LIMIT {most};
    CREATE INDEX link_starts ON links (start);
"""
_SURE_PHRASES = """
    SELECT phrase, id - 1 FROM (
        SELECT phrase, target, count(*) AS uses, sum(count(*)) OVER (PARTITION BY phrase) AS total
        FROM links WHERE phrase IS NOT NULL GROUP BY phrase, target
    ) JOIN concepts ON name = target WHERE uses >= ? * total ORDER BY phrase
"""
_LINKS_BETWEEN = """
    SELECT start, length, id - 1 FROM links JOIN concepts ON name = target WHERE start >= ? AND start < ?
"""


class Mentions(NamedTuple):
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    concepts: NDArray[np.int64]


def _phrase_key(words: Sequence[int]) -> int | None:
    if not 0 < len(words) <= LONGEST_PHRASE:
        return None
    key = 0
    for word in words:
        key = (key * _BASE + word + 1) & _MASK
    return key


class Concepts:
    """Collects titles, redirects and links; after `resolve`, finds the concepts' mentions."""

    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StsError(
                f"building a space needs SQLite 3.33 or newer, and this Python has {sqlite3.sqlite_version}"
            )
        self._database = sqlite3.connect(path)
        (self._earlier_folder,) = self._database.execute("PRAGMA temp_store_directory").fetchone() or [""]
        self._sort_in(str(path.parent))
        self._database.executescript("""
            PRAGMA journal_mode = OFF;
            PRAGMA synchronous = OFF;
            CREATE TABLE links (start INTEGER, length INTEGER, phrase INTEGER, target TEXT);
            CREATE TABLE redirects (title TEXT, target TEXT);
        """)
        self.count = 0

    def _sort_in(self, folder: str) -> None:
        """The setting is the whole process's, but the only one that SQLite reads after it has started."""
        quoted = folder.replace("'", "''")
        self._database.execute(f"PRAGMA temp_store_directory = '{quoted}'")

    def close(self) -> None:
        self._sort_in(self._earlier_folder)
        self._database.close()

    def add_redirect(self, title: str, target: str) -> None:
        if page_name(target):
            self._database.execute(
                "INSERT INTO redirects VALUES (?, ?)", (page_name(title), page_name(target))
            )

    def add_name(self, words: Sequence[int], target: str, start: int | None = None) -> None:
        """Note that `words` name `target`: as a link at word `start` of the corpus, or as its title."""
        if name := page_name(target):
            row = (start, len(words), _phrase_key(words), name)
            self._database.execute("INSERT INTO links VALUES (?, ?, ?, ?)", row)

    def resolve(self) -> None:
        """Follow redirects, double ones too, number the concepts and settle the sure phrases."""
        self._database.executescript(_RESOLVE.format(most=MOST_CONCEPTS))
        (self.count,) = self._database.execute("SELECT count(*) FROM concepts").fetchone()
        self._phrases, self._meanings = self._columns(_SURE_PHRASES, (SURE_SHARE,), 2)

    def mentions(self, words: NDArray[np.int32], articles: NDArray[np.int64], offset: int) -> Mentions:
        """Links, and the longest sure phrases outside them, in the words from `offset` of the corpus on.

        `articles` gives each word's article.
        """
        lengths, concepts = np.zeros((2, len(words)), np.int64)
        starts, link_lengths, targets = self._columns(_LINKS_BETWEEN, (offset, offset + len(words)), 3)
        starts = starts - offset
        lengths[starts], concepts[starts] = link_lengths, targets
        places = np.arange(len(words))
        is_free = np.maximum.accumulate(places + lengths) <= places

        keys, fits = np.zeros(len(words), np.int64), is_free
        for length in range(1, min(LONGEST_PHRASE, len(words)) + 1 if len(self._phrases) else 0):
            last, count = slice(length - 1, None), len(words) - length + 1
            keys = (keys[:count] * _BASE + words[last] + 1) & _MASK
            fits = fits[:count] & is_free[last] & (articles[:count] == articles[last])
            nearest = np.minimum(np.searchsorted(self._phrases, keys), len(self._phrases) - 1)
            found = np.flatnonzero(fits & (self._phrases[nearest] == keys))
            lengths[found], concepts[found] = length, self._meanings[nearest[found]]

        starts = np.flatnonzero(lengths)
        ends = starts + lengths[starts]
        is_outermost = np.diff(np.maximum.accumulate(ends), prepend=0) > 0
        return Mentions(starts[is_outermost], ends[is_outermost], concepts[starts[is_outermost]])

    def _columns(self, query: str, values: Sequence[float], width: int) -> NDArray[np.int64]:
        rows = np.fromiter(self._database.execute(query, values), np.dtype((np.int64, width)))
        return np.ascontiguousarray(rows.T)
