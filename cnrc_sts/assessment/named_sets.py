"""The public STS sets by name: pinned origins, checksums and licences."""

import json
import logging
import os
import shutil
import tarfile
import tempfile
import zipfile
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cnrc_sts.base.errors import InputError, ResourceError, argument
from cnrc_sts.base.failures import NO_ROOM, has_errno
from cnrc_sts.base.progress import progress_is_shown
from cnrc_sts.base.storage import SHIPPED, PathLike, cache_folder, cached_folder, checksum
from cnrc_sts.formats.scores import Scores, read_scores

ORIGIN = "https://raw.githubusercontent.com"


class KnownSet(NamedTuple):
    """A public set: what it holds, its terms, and its pinned files."""

    languages: str
    pairs: int
    scale: tuple[float, float]
    licence: str
    folder: str  # In a mirror.
    files: dict[str, dict[str, Any]]  # Each one's `sha256`, and the `origin` of it or of its archive.


@cache
def known_sets() -> dict[str, KnownSet]:
    """Every public set, by its name."""
    entries = json.loads((SHIPPED / "named-sets.json").read_text(encoding="utf-8"))
    return {name: KnownSet(**entry | {"scale": tuple(entry["scale"])}) for name, entry in entries.items()}


def known_set(name: str) -> KnownSet:
    """The public set of that name. Raises if there is none."""
    if name not in known_sets():
        raise InputError(f"there is no set named {name!r}: `cnrc-sts data list` shows the names")
    return known_sets()[name]


def read_gold(path: PathLike, encoding: str | None = None) -> Scores:
    """A score for each line of the input. One public gold file ends before its input does."""
    scores = read_scores(path, encoding)
    for entry in known_sets().values():
        pinned = entry.files.get(Path(path).name, {})
        if "unscored_after" in pinned and checksum(path) == pinned["sha256"]:
            return np.append(scores, np.full(pinned["unscored_after"], np.nan))
    return scores


def is_fetched(name: str) -> bool:
    """Whether the set is in the cache."""
    return (cache_folder() / "data" / name).is_dir()


def fetch(name: str, *, mirror: PathLike | None = None) -> Path:
    """The folder of a named set (or its file, if it is one table), downloaded and checked the first time.

    `mirror`, or else CNRC_STS_MIRROR, is a folder or URL to take `FOLDER/FILE` from in place of the origins.
    """
    entry = known_set(name)
    source = os.fspath(mirror or os.environ.get("CNRC_STS_MIRROR", ""))
    folder = cached_folder(f"data/{name}", lambda scratch: _fill(scratch, entry, source))
    for file, pinned in entry.files.items():
        if not (folder / file).is_file() or checksum(folder / file) != pinned["sha256"]:
            raise ResourceError(
                f"{folder / file} is missing or has changed: delete {folder} and fetch it again"
            )
    return folder if len(entry.files) > 1 else folder / next(iter(entry.files))


def _fill(folder: Path, entry: KnownSet, mirror: str) -> None:
    with tempfile.TemporaryDirectory(dir=folder) as downloads:
        for file, pinned in entry.files.items():
            source = (
                f"{mirror.rstrip('/')}/{entry.folder}/{file}" if mirror else f"{ORIGIN}/{pinned['origin']}"
            )
            found = _download(source, downloads) if "://" in source else [Path(source)]
            right = next((path for path in found if checksum(path) == pinned["sha256"]), None)
            if right is None:
                raise ResourceError(f"{source} does not give the expected {file}: the checksum differs")
            shutil.copyfile(right, folder / file)


def _download(url: str, folder: str) -> list[Path]:
    """The file at `url`, or the files in it if it is an archive."""
    import pooch

    pooch.get_logger().setLevel(logging.ERROR)
    unpack = pooch.Unzip() if url.endswith(".zip") else pooch.Untar() if url.endswith(".tar.gz") else None
    try:
        result = pooch.retrieve(url, None, path=folder, processor=unpack, progressbar=progress_is_shown())
    except (OSError, ValueError, EOFError, zipfile.BadZipFile, tarfile.TarError) as error:
        if has_errno(error, NO_ROOM):
            raise
        raise ResourceError(
            f"cannot download {url}: {error}\nCheck the connection, or name a copy with {argument('mirror')}."
        ) from error
    return [Path(result)] if unpack is None else list(map(Path, result))
