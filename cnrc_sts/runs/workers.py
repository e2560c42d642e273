"""Scoring batches in order: in this process, in a pool of processes, or on a Dask cluster."""

import pickle
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from cnrc_sts.base.errors import InputError, StsError, StsWarning, warn
from cnrc_sts.base.progress import bar_hidden
from cnrc_sts.base.storage import available_cores
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.scoring.scorer import Scorer, Verdict

# Fewer batches than this finish before a pool would have loaded its models.
_BATCHES_WORTH_A_POOL = 8
_IDLE_SECONDS = 60  # Then a pool's worker exits, so none outlives a killed run for long.
_CONNECT_SECONDS = 20
_WORKER_SECONDS = 600  # A batch queue can take this long to start the first worker.


class Task(NamedTuple):
    pairs: Sequence[tuple[str, str]]
    translations: Sequence[str] | None


class Job(NamedTuple):
    """What is the same for every batch of a run."""

    scorer: Scorer
    expectation: Expectation
    flags: tuple[str, ...]

    def run(self, task: Task) -> list[Verdict]:
        with bar_hidden("Scoring"):
            return list(self.scorer.judge(task.pairs, self.expectation, task.translations, self.flags))

    def with_threads(self, threads: int | None) -> "Job":
        return self._replace(scorer=self.scorer.with_threads(threads))


Result = tuple[list[Verdict], list[str]]  # With the warnings that it drew.

_loaded: dict[bytes, Job] = {}  # In a worker.
_loading = threading.Lock()


def _work(packed_job: bytes, task: Task) -> Result:
    """Score one batch in a worker, which loads the model with its first."""
    with _loading, warnings.catch_warnings(record=True, action="always", category=StsWarning) as drawn:
        if packed_job not in _loaded:
            _loaded.clear()
            _loaded[packed_job] = pickle.loads(packed_job).with_threads(1)
        verdicts = _loaded[packed_job].run(task)
    return verdicts, [str(each.message) for each in drawn if each.category is StsWarning]


def run_tasks(
    job: Job, tasks: Iterable[Task], jobs: int | None, cluster: str | None
) -> Generator[list[Verdict], None, None]:
    if cluster is not None:
        yield from _on_cluster(job, tasks, cluster)
        return
    asked, jobs = jobs, jobs or (1 if job.scorer.resources.device == "cuda" else available_cores())
    rest = iter(tasks)
    first = list(islice(rest, _BATCHES_WORTH_A_POOL if jobs > 1 else 0))
    if len(first) == _BATCHES_WORTH_A_POOL:
        yield from _in_pool(job, chain(first, rest), jobs)
    else:
        yield from map(job.with_threads(asked).run, chain(first, rest))


def _in_order(
    job: Job, tasks: Iterable[Task], submit: Callable[[bytes, Task], Any], most_in_flight: Callable[[], int]
) -> Iterator[list[Verdict]]:
    packed, flying, said = pickle.dumps(job), deque[Any](), set[str]()

    def land() -> list[Verdict]:
        result: Result = flying.popleft().result()
        for message in set(result[1]) - said:
            said.add(message)
            warn(message)
        return result[0]

    for task in tasks:
        flying.append(submit(packed, task))
        while len(flying) >= most_in_flight():
            yield land()
    while flying:
        yield land()


def _in_pool(job: Job, tasks: Iterable[Task], jobs: int) -> Iterator[list[Verdict]]:
    import loky

    pool = loky.ProcessPoolExecutor(
        jobs,
        timeout=_IDLE_SECONDS,
        initializer=signal.signal,  # Ctrl-C is for the main process to answer.
        initargs=(signal.SIGINT, signal.SIG_IGN),
        env={"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"},
    )
    try:
        yield from _in_order(job, tasks, lambda *work: pool.submit(_work, *work), lambda: 3 * jobs)
    except loky.BrokenProcessPool as error:
        raise StsError(
            "a worker died, perhaps out of memory: continue with --resume and fewer --jobs"
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _on_cluster(job: Job, tasks: Iterable[Task], address: str) -> Iterator[list[Verdict]]:
    try:
        import distributed
    except ImportError:
        raise InputError("--cluster needs Dask: install cnrc-sts with its `cluster` extra") from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            if not client.nthreads():
                warn(f"the scheduler at {address} has no workers yet; waiting for one")
                client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            yield from _in_order(
                job,
                tasks,
                lambda *work: client.submit(_work_on_dask, pickle.dumps(work), pure=False),
                lambda: 3 * max(1, len(client.nthreads())),
            )
        except StsError:
            raise
        except Exception as error:  # Dask has many ways to say that its scheduler or workers are gone.
            raise StsError(f"the cluster at {address} failed ({error!r}): continue with --resume") from error


def _work_on_dask(work: bytes) -> Result:
    # As bytes, because Dask searches lists and tuples for tasks of its own.
    return _work(*pickle.loads(work))
