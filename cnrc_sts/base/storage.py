"""Writing to disk whole or not at all, versioned folders, and the user's cache."""

import glob
import hashlib
import io
import json
import os
import secrets
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cnrc_sts.base.errors import InputError, ResourceError
from cnrc_sts.base.failures import NO_ROOM, disk_failure, has_errno
from cnrc_sts.base.version import VERSION

PathLike = str | os.PathLike[str]
Paths = PathLike | Sequence[PathLike]

SHIPPED = Path(__file__).parents[1] / "resources"


def listed(paths: Paths | None) -> list[PathLike]:
    return [] if paths is None else [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def resource_name(name: PathLike) -> str:
    """The full path of a local resource. Any other name, such as one on the Hub, is left as it is."""
    return os.path.abspath(name) if os.path.exists(name) else os.fspath(name)


def _scratch_beside(path: Path) -> Path:
    # The name keeps its ending, which tells writers the format and the compression.
    return path.with_name(f".tmp-{secrets.token_hex(4)}-{path.name}")


def remove_scratch_files(path: PathLike) -> None:
    """Delete what a killed writer of `path` left. Only for a caller that knows no other is at work."""
    target = Path(path).resolve()
    for scratch in target.parent.glob(f".tmp-{'?' * 8}-{glob.escape(target.name)}"):
        shutil.rmtree(scratch) if scratch.is_dir() else scratch.unlink()


def is_standard_output(path: PathLike | None) -> bool:
    return path is None or os.fspath(path) in ("-", "/dev/stdout")


def check_output_file(path: PathLike, inputs: Iterable[PathLike | None] = ()) -> None:
    """Refuse, before any work is done, an output that cannot be written or is also an input."""
    path = Path(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder: give a file name for the output")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: the folder {path.parent} does not exist")
    for source in ("/dev/stdin" if each == "-" else each for each in inputs):
        if source is not None and path.is_file() and os.path.exists(source) and path.samefile(source):
            raise InputError(f"{path} is also an input: choose another name for the output")


@contextmanager
def atomic_file(path: PathLike, inputs: Iterable[PathLike | None] = ()) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` if the block succeeds, and vanishes if not."""
    check_output_file(path, inputs)
    if os.path.exists(path) and not os.path.isfile(path):  # A device or pipe must not be replaced.
        yield Path(path)
        return
    target = Path(path).resolve()
    scratch = _scratch_beside(target)
    try:
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        if error.filename in (None, str(scratch)) and error.errno in NO_ROOM:
            error.filename = os.fspath(path)
        raise
    finally:
        scratch.unlink(missing_ok=True)


class NamedFile(io.FileIO):
    """A failed write says which file it was, as the system does not."""

    def write(self, content: Any) -> int:
        try:
            return super().write(content)
        except OSError as error:
            error.filename = os.fspath(self.name)
            raise


def check_output_folder(path: PathLike, kind: str) -> None:
    """Refuse, before any work is done, to replace anything but an empty folder or an earlier `kind`."""
    path = Path(path)
    if Path.cwd().is_relative_to(path.resolve()):
        raise InputError(f"{path} is the working folder: name a folder for the {kind} alone")
    if path.exists() and not (path / f"{kind}.json").is_file() and (path.is_file() or any(path.iterdir())):
        raise InputError(f"{path} exists and is not a saved {kind}: choose another name for the output")


@contextmanager
def atomic_folder(path: PathLike, kind: str) -> Iterator[Path]:
    """Yield a scratch folder that becomes `path` if the block succeeds, and vanishes if not.

    Files of an earlier `kind` at `path` are replaced; whatever else the user kept there stays.
    """
    check_output_folder(path, kind)
    target = Path(path).resolve()
    scratch, earlier = _scratch_beside(target), _scratch_beside(target)
    scratch.mkdir(parents=True)
    try:
        yield scratch
        if target.exists():
            target.rename(earlier)
        scratch.rename(target)
        if earlier.exists():
            for entry in earlier.iterdir():
                if not (target / entry.name).exists():
                    entry.rename(target / entry.name)
            shutil.rmtree(earlier)
    finally:
        if earlier.exists() and not target.exists():
            earlier.rename(target)
        shutil.rmtree(scratch, ignore_errors=True)


def write_manifest(folder: Path, kind: str, version: int, content: Mapping[str, Any]) -> None:
    """Write `KIND.json`, which marks a folder as a saved `kind` and gives its format version."""
    manifest = {"format": f"cnrc-sts {kind}", "format_version": version, "written_by": VERSION, **content}
    text = json.dumps(manifest, indent=1, ensure_ascii=False, allow_nan=False)
    (folder / f"{kind}.json").write_text(text + "\n", encoding="utf-8")


@contextmanager
def reading(folder: PathLike, kind: str) -> Iterator[None]:
    """Turn whatever goes wrong while a saved `kind` is read into one clear error."""
    try:
        yield
    except (
        OSError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        EOFError,
        zipfile.BadZipFile,
        zlib.error,
        OverflowError,
        RecursionError,
    ) as error:
        cause = f"no entry {error}" if isinstance(error, KeyError) else error
        raise ResourceError(f"the {kind} in {folder} is damaged ({cause}): copy or make it again") from error


def read_manifest(folder: PathLike, kind: str, version: int) -> dict[str, Any]:
    """Read `KIND.json`, refusing formats newer than `version`."""
    path = Path(folder) / f"{kind}.json"
    if not path.is_file():
        raise ResourceError(f"{folder} is not a saved {kind}: there is no {path}")
    with reading(folder, kind):
        manifest: dict[str, Any] = json.loads(path.read_text(encoding="utf-8-sig"))
        if manifest["format_version"] > version:
            raise ResourceError(
                f"the {kind} in {folder} has format version {manifest['format_version']}, from a newer "
                f"cnrc-sts; this one reads up to {version}: upgrade cnrc-sts"
            )
    return manifest


def checksum(path: PathLike) -> str:
    """SHA-256 of a file, or of a folder's visible files and their names."""
    path = Path(path)
    if path.is_dir():
        names = sorted(file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
        return fingerprint([(name, checksum(path / name)) for name in names if "/." not in f"/{name}"])
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fingerprint(value: object) -> str:
    """SHA-256 of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("CNRC_STS_CACHE") or user_cache_path("cnrc-sts")).expanduser()


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, filled by `build` the first time; other processes wait for that."""
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    from filelock import FileLock

    with writing_to_cache(folder.parent), FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            remove_scratch_files(folder)
            with atomic_folder(folder, "cache") as scratch:
                build(scratch)
    return folder


@contextmanager
def writing_to_cache(folder: Path) -> Iterator[None]:
    """Make a folder of the cache, and say how to move the cache if it is full or cannot be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        is_the_caches = has_errno(error, NO_ROOM) or _is_on_the_way(error.filename, folder)
        if is_the_caches and (failure := disk_failure(error, cache_folder(), "CNRC_STS_CACHE")):
            raise ResourceError(failure) from error
        raise


def _is_on_the_way(path: PathLike | None, folder: Path) -> bool:
    """Whether `path` is in the folder or above it, unlike a file that is only being read."""
    return path is not None and (Path(path).is_relative_to(folder) or folder.is_relative_to(path))


def available_cores() -> int:
    """Counting a container's quota and the process's affinity."""
    from loky import cpu_count

    return int(cpu_count())
