"""Scoring batches in order: in this process, in a pool of processes, or on a Dask cluster."""

import logging
import multiprocessing
import os
import pickle
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, cast

from cnrc_sts.base.errors import InputError, StsError, StsWarning, argument, warn
from cnrc_sts.base.optional import require_extra
from cnrc_sts.base.progress import bar_hidden
from cnrc_sts.base.storage import available_cores
from cnrc_sts.features import plugins, registry
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.result import Result

# Fewer batches than this finish before a pool would have loaded its models.
_BATCHES_WORTH_A_POOL = 8
_DASKS_LOGGERS = ("distributed", "tornado", "asyncio")
_CONNECT_SECONDS = 20
_WORKER_SECONDS = 600  # A batch queue can take this long to start the first worker.
_REPLACEMENT_SECONDS = 120  # The wait for another, once all are gone.
_LOOK_SECONDS = 5  # How often the workers are counted, while a batch is awaited.


class Task(NamedTuple):
    """A batch to score: the arguments of `Model.results`."""

    pairs: Sequence[tuple[str, str]]
    expectation: Expectation
    translations: Sequence[str] | None
    flags: tuple[str, ...]
    with_scores: bool = True


Reply = tuple[list[Result], list[str]]  # A worker's results, and the warnings that they drew.

_loaded: dict[bytes, Model] = {}  # In a worker.
_loading = threading.Lock()


def _scored(model: Model, task: Task) -> list[Result]:
    with bar_hidden("Scoring"):
        return list(model.results(*task))


def _packed(model: Model) -> bytes:
    """The model as bytes, with the user's features: a plugin's by its name, and a script's by their code."""
    import cloudpickle

    names = {name for fit in model.fits for name in fit.features if not name.startswith(registry.COLUMN)}
    own = [each for each in map(registry.all_features().__getitem__, sorted(names)) if not each.is_built_in]
    needed = [plugins.loaded[each.module] for each in own if each.module in plugins.loaded]
    try:
        code = cloudpickle.dumps([each for each in own if each.module not in plugins.loaded])
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(
            f"a feature cannot be sent to workers ({error}): use a plugin, or one job"
        ) from error
    return pickle.dumps((model, needed, code))


def _unpacked(packed: bytes) -> Model:
    model, needed, code = pickle.loads(packed)
    for plugin in needed:
        plugins.load_plugin(plugin)
    for feature in pickle.loads(code):
        registry.register(feature)
    return cast(Model, model)


def _work(packed_model: bytes, task: Task) -> Reply:
    """Score one batch in a worker, which loads the model with its first."""
    with _loading, warnings.catch_warnings(record=True, action="always", category=StsWarning) as drawn:
        if packed_model not in _loaded:
            _loaded.clear()
            _loaded[packed_model] = _unpacked(packed_model).with_threads(1)
        results = _scored(_loaded[packed_model], task)
    return results, [each.message.both_wordings for each in drawn if isinstance(each.message, StsWarning)]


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
        yield from map(partial(_scored, model.with_threads(asked)), chain(first, rest))


def _in_order(
    model: Model,
    tasks: Iterable[Task],
    submit: Callable[[bytes, Task], Any],
    most_in_flight: Callable[[], int],
    awaited: Callable[[Any], Reply] = lambda future: future.result(),
) -> Iterator[list[Result]]:
    packed, flying, said = _packed(model), deque[Any](), set[str]()

    def land() -> list[Result]:
        results, warned = awaited(flying.popleft())
        for message in set(warned) - said:
            said.add(message)
            warn(message)
        return results

    for task in tasks:
        flying.append(submit(packed, task))
        while len(flying) >= most_in_flight():
            yield land()
    while flying:
        yield land()


def _start_worker(parent: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.25)
        os._exit(1)  # It may be blocked on a queue that nobody will read again.

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to answer.
    if os.name == "posix":  # Elsewhere an orphan keeps its parent's number.
        threading.Thread(target=end_with_parent, daemon=True).start()


def _in_pool(model: Model, tasks: Iterable[Task], jobs: int) -> Iterator[list[Result]]:
    import loky

    pool = loky.ProcessPoolExecutor(
        jobs,
        initializer=_start_worker,
        initargs=(os.getpid(),),
        env={"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"},
    )
    try:
        yield from _in_order(model, tasks, lambda *work: pool.submit(_work, *work), lambda: 3 * jobs)
    except loky.BrokenProcessPool as error:
        raise StsError(
            "a worker died, perhaps out of memory: "
            f"continue with {argument('resume')} and fewer {argument('jobs')}"
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _on_cluster(model: Model, tasks: Iterable[Task], address: str) -> Iterator[list[Result]]:
    import asyncio

    with _client(address) as client:
        try:
            if not client.nthreads():
                _await_a_worker(client, f"the scheduler at {address} has no workers yet", _WORKER_SECONDS)
            yield from _in_order(
                model,
                tasks,
                lambda *work: client.submit(_work_on_dask, pickle.dumps(work), pure=False),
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


def _work_on_dask(work: bytes) -> Reply:
    # As bytes, because Dask searches lists and tuples for tasks of its own.
    return _work(*pickle.loads(work))
