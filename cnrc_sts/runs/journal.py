"""The record of a run's finished batches, from which `--resume` replays them.

It lives in the cache, one for each output file, and holds scores, flags and checksums but no text.
"""

import io
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import NamedFile, PathLike, cache_folder, fingerprint, remove_scratch_files
from cnrc_sts.scoring.result import Result


class Journal:
    def __init__(self, file: IO[bytes] | None = None) -> None:
        self._file = file

    def replay(self, batch: str) -> list[Result] | None:
        """The recorded results of the next batch, whose checksum is `batch`; None once they run out."""
        if self._file is None:
            return None
        start = self._file.tell()
        line = self._file.readline()
        try:
            recorded, results = json.loads(line if line.endswith(b"\n") else b"")
        except ValueError:  # The end, or the line that the kill cut short.
            self._file.seek(start)
            self._file.truncate()
            return None
        if recorded != batch:
            raise _changed("input")
        return list(map(Result.from_json, results))

    def record(self, batch: str, results: Sequence[Result]) -> None:
        if self._file is not None:
            self._file.write(json.dumps([batch, results], separators=(",", ":")).encode() + b"\n")
            self._file.flush()


def _changed(what: str) -> InputError:
    return InputError(
        f"cannot resume: the {what} changed since the run began; start again without {argument('resume')}"
    )


@contextmanager
def open_journal(outputs: Sequence[PathLike], run: Mapping[str, str], resume: bool) -> Iterator[Journal]:
    """`run` holds a checksum of each thing that the scores depend on. Success deletes the journal."""
    from filelock import FileLock, Timeout

    path = cache_folder() / "runs" / f"{fingerprint(str(Path(outputs[0]).resolve()))[:24]}.jsonl"
    with ExitStack() as stack:
        file = None
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(f"{path}.lock", timeout=0))
            if not resume and path.exists() and _has_batches(path):
                warn(
                    f"an earlier run to {outputs[0]} was cut short, and this one starts afresh; "
                    f"{argument('resume')} would have continued it"
                )
            mode = "r+" if resume and path.exists() else "w+"
            file = stack.enter_context(io.BufferedRandom(NamedFile(path, mode)))
        except Timeout:
            raise InputError(f"another run is writing {outputs[0]}") from None
        except OSError as error:
            if resume:
                raise
            warn(f"this run cannot be resumed, as {path.parent} cannot be written: {error.strerror}")
        if file is None:
            yield Journal()
            return
        _begin(file, run)
        for output in outputs:
            remove_scratch_files(output)
        yield Journal(file)
        file.close()
        path.unlink()


def _has_batches(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(file.readline() and file.readline())


def _begin(file: IO[bytes], run: Mapping[str, str]) -> None:
    earlier = None
    with suppress(ValueError):
        earlier = json.loads(file.readline())
    if earlier is None:
        file.seek(0)
        file.truncate()
        file.write(json.dumps(run).encode() + b"\n")
        file.flush()
    elif changed := [what for what in run if earlier.get(what) != run[what]]:
        raise _changed(" and the ".join(changed))
