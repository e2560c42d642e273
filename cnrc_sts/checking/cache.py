"""Results kept from run to run, in one SQLite file of bounded size.

A result is found by a hash of all that it depends on: its texts and their languages, the model, the code and
the libraries. It is stored as numbers and the names of flags, and never with a text.
"""

import importlib
import importlib.metadata
import json
import os
import re
import sqlite3
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from cnrc_sts.base.errors import warn
from cnrc_sts.base.storage import SHIPPED, cache_folder, checksum, fingerprint
from cnrc_sts.features.registry import all_features
from cnrc_sts.features.resources import BUILT_IN
from cnrc_sts.networks.tuned import tuned_named
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.result import Result
from cnrc_sts.scoring.saved import content_of

MOST_RESULTS = 500_000  # Those that were used longest ago go first.
WITHHELD = "withheld"  # Stands for a finding's note, which may quote a text.

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, used REAL, result TEXT);
    CREATE INDEX IF NOT EXISTS by_use ON results (used);
"""
_WAIT_SECONDS = 30  # For another run to finish a write.
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class ResultCache:
    """The stored results. If the file cannot be used, one warning says so and nothing is found or kept."""

    def __init__(self) -> None:
        self._path = cache_folder() / "results" / "results.sqlite"
        self._is_usable = True

    def get(self, keys: Iterable[bytes]) -> dict[bytes, Result]:
        """The results that are stored under any of the keys. Their notes are `WITHHELD`."""
        found = {}
        with self._guarded(), closing(self._connect()) as database, database:
            for key in keys:
                if row := database.execute("SELECT result FROM results WHERE key = ?", [key]).fetchone():
                    with suppress(ValueError, TypeError):  # A damaged one is worked out again.
                        found[key] = Result.from_json(json.loads(row[0]))
            now = time.time()
            database.executemany("UPDATE results SET used = ? WHERE key = ?", ((now, key) for key in found))
        return found

    def put(self, results: Mapping[bytes, Result]) -> None:
        """Store results, and drop the oldest if there are then too many."""
        if not self._is_usable:
            return
        now = time.time()
        rows = [(key, now, _stored(result)) for key, result in results.items()]
        with self._guarded(), closing(self._connect()) as database, database:
            database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows)
            (count,) = database.execute("SELECT count(*) FROM results").fetchone()
            database.execute(
                "DELETE FROM results WHERE key IN (SELECT key FROM results ORDER BY used LIMIT ?)",
                [max(count - MOST_RESULTS, 0)],
            )

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self._path, timeout=_WAIT_SECONDS)
        try:
            database.executescript(_SCHEMA)
        except sqlite3.Error:
            database.close()
            raise
        return database

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A check is worth more than its cache."""
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) in _DAMAGED:
                with suppress(OSError):
                    self._path.unlink()  # The next write starts a new one.
                    return
            if self._is_usable:
                warn(f"results are not kept for the next run, as {self._path} cannot be used: {error}")
            self._is_usable = False


def _stored(result: Result) -> str:
    findings = [each._replace(note=WITHHELD) if each.note else each for each in result.findings]
    return json.dumps(result._replace(findings=findings), separators=(",", ":"))


def can_be_cached(model: Model) -> bool:
    """Whether all its features are built in. There is no telling what a user's own feature reads."""
    names = {*model.feature_names, *(model.risk_model.feature_names if model.risk_model else ())}
    return all(all_features()[name].is_built_in for name in names)


def model_checksum(model: Model, with_networks: bool) -> str:
    """Of the model, its resources, and the code that runs it."""
    resources, identities = model.resources, {}
    for kind, name in resources.names.items():
        if os.path.isabs(name) and os.path.exists(name):
            identities[kind] = checksum(name)
        elif with_networks and name != BUILT_IN and _is_unpinned(model, kind):
            identities[kind] = fingerprint(resources.identity(kind))
    return fingerprint([code_checksum(), content_of(model), resources.names, resources.device, identities])


def _is_unpinned(model: Model, kind: str) -> bool:
    """Whether the model uses a network whose name can come to mean other weights."""
    resources = model.resources
    if kind not in resources.recorded or tuned_named(resources.names[kind]):  # That one pins its base.
        return False
    return resources.hub_model(kind).wanted_revision is None


@cache
def code_checksum() -> str:
    """Of this package with its shipped resources, and of the versions of Python and the libraries."""
    # The mapped packages lie outside `cnrc_sts` in a checkout.
    mapped = (importlib.import_module(f"cnrc_sts.{name}").__path__[0] for name in ("features", "translation"))
    folders = [SHIPPED.parent, *map(Path, mapped)]
    code = [checksum(file) for folder in folders for file in sorted(folder.rglob("*.py"))]
    return fingerprint([code, checksum(SHIPPED), sys.version_info[:2], _library_versions()])


def _library_versions() -> dict[str, str]:
    versions = {}
    with suppress(importlib.metadata.PackageNotFoundError):  # A checkout need not be installed.
        for requirement in importlib.metadata.requires("cnrc-sts") or ():
            name = re.split(r"[^\w.-]", requirement)[0]
            with suppress(importlib.metadata.PackageNotFoundError):  # That of an extra.
                versions[name] = importlib.metadata.version(name)
    return versions
