"""Pairs that have been seen before, case, spacing, punctuation and the order of the sides aside."""

import hashlib
import sqlite3
from collections.abc import Sequence

import regex

from cnrc_sts.base.errors import StsError, argument
from cnrc_sts.text.cleaning import clean

# A mark inside a number or before it is no mere punctuation: 1.5 is not 15, nor -3 3.
_IGNORED = regex.compile(r"\s|\p{P}(?!\d)|(?<!\d)[^\P{P}-]")


class Seen:
    """Their hashes are kept in a temporary file, so memory does not grow with the corpus."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA cache_size = -32000;"
            "CREATE TABLE seen (hash BLOB PRIMARY KEY) WITHOUT ROWID"
        )

    def is_new(self, texts: Sequence[str]) -> bool:
        """True once for each pair."""
        sides = sorted(_IGNORED.sub("", clean(text).casefold()) for text in texts)
        digest = hashlib.blake2b("\t".join(sides).encode(), digest_size=16).digest()
        try:
            return self._database.execute("INSERT OR IGNORE INTO seen VALUES (?)", [digest]).rowcount == 1
        except sqlite3.Error as error:
            raise StsError(
                f"{argument('dedupe')} cannot write its temporary file ({error}): set TMPDIR"
            ) from error

    def close(self) -> None:
        self._database.close()
