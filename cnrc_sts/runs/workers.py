"""Scoring batches in order: in this process, in a pool of processes, or on a Dask cluster."""

import logging
import multiprocessing
import pickle
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain, islice
from typing import Any, cast

from cnrc_sts.base.errors import InputError, StsError, argument, warn
from cnrc_sts.base.optional import require_extra
from cnrc_sts.base.storage import available_cores
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.processes import Reply, Task, in_order, in_pool, scored, work
from cnrc_sts.scoring.result import Result

# Fewer batches than this finish before a pool would have loaded its models.
_BATCHES_WORTH_A_POOL = 8
_DASKS_LOGGERS = ("distributed", "tornado", "asyncio")
_CONNECT_SECONDS = 20
_WORKER_SECONDS = 600  # A batch queue can take this long to start the first worker.
_REPLACEMENT_SECONDS = 120  # The wait for another, once all are gone.
_LOOK_SECONDS = 5  # How often the workers are counted, while a batch is awaited.


def run_tasks(
    model: Model, tasks: Iterable[Task], jobs: int | None, cluster: str | None, is_short: bool = False
) -> Generator[list[Result], None, None]:
    """The results of each task, in order, from `jobs` processes or the Dask scheduler at `cluster`.

    A run that `is_short` starts no process, however many tasks it has.
    """
    if cluster is not None:
        yield from _on_cluster(model, tasks, cluster)
        return
    asked, jobs = jobs, jobs or (1 if model.resources.device == "cuda" else available_cores())
    if multiprocessing.current_process().daemon:  # Such as a worker of the caller's own pool.
        asked = jobs = 1  # It may start no process.
    rest = iter(tasks)
    first = list(islice(rest, _BATCHES_WORTH_A_POOL if jobs > 1 and not is_short else 0))
    if len(first) == _BATCHES_WORTH_A_POOL:
        yield from _in_pool(model, chain(first, rest), jobs)
    else:
        yield from map(partial(scored, model.with_threads(asked)), chain(first, rest))


def _in_pool(model: Model, tasks: Iterable[Task], jobs: int) -> Iterator[list[Result]]:
    import loky

    try:
        yield from in_pool(model, tasks, jobs)
    except loky.BrokenProcessPool as error:
        raise StsError(
            "a worker died, perhaps out of memory: "
            f"continue with {argument('resume')} and fewer {argument('jobs')}"
        ) from error


def _on_cluster(model: Model, tasks: Iterable[Task], address: str) -> Iterator[list[Result]]:
    import asyncio

    with _client(address) as client:
        try:
            if not client.nthreads():
                _await_a_worker(client, f"the scheduler at {address} has no workers yet", _WORKER_SECONDS)
            yield from in_order(
                model,
                tasks,
                lambda *job: client.submit(_work_on_dask, pickle.dumps(job), pure=False),
                lambda: 3 * max(1, len(client.nthreads())),
                partial(_reply, client, address),
            )
        except StsError:
            raise
        # Dask has many ways to say that its scheduler or workers are gone.
        except (Exception, asyncio.CancelledError) as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            raise StsError(
                f"the cluster at {address} failed ({cause}): continue with {argument('resume')}"
            ) from error


def _reply(client: Any, address: str, future: Any) -> Reply:
    """Dask itself would wait for ever for a cluster that has lost all its workers."""
    while True:
        try:
            return cast(Reply, future.result(timeout=_LOOK_SECONDS))
        except TimeoutError:
            if future.status == "error":  # It is the batch's own.
                raise
        if not client.nthreads():
            _await_a_worker(client, f"the scheduler at {address} has lost every worker", _REPLACEMENT_SECONDS)


def _await_a_worker(client: Any, lack: str, seconds: float) -> None:
    warn(f"{lack}; waiting up to {seconds:g} seconds for one")
    deadline = time.monotonic() + seconds
    while not client.nthreads():
        if time.monotonic() > deadline:
            raise StsError(
                f"{lack}, and none came in {seconds:g} seconds: continue with {argument('resume')}"
            )
        time.sleep(0.5)


@contextmanager
def _client(address: str) -> Iterator[Any]:
    """Dask logs what it recovers from, and raises the rest. So its log is kept off the user's terminal."""
    require_extra("cluster", argument("cluster"))
    import distributed

    names = [name for name in logging.root.manager.loggerDict if name.startswith(_DASKS_LOGGERS)]
    levels = {logger: logger.level for logger in map(logging.getLogger, names)}
    with ExitStack() as undo:
        for logger, level in levels.items():
            logger.setLevel(logging.CRITICAL + 1)
            undo.callback(logger.setLevel, level)
        try:
            client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        try:
            yield client
        finally:
            with suppress(OSError):  # The scheduler may be gone.
                client.close()


def _work_on_dask(job: bytes) -> Reply:
    # As bytes, because Dask searches lists and tuples for tasks of its own.
    return work(*pickle.loads(job))
