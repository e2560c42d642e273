"""Scoring batches in other processes, in order."""

import os
import pickle
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

from cnrc_sts.base.errors import InputError, StsWarning, warn
from cnrc_sts.base.progress import bar_hidden
from cnrc_sts.features import plugins, registry
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.result import Result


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


def scored(model: Model, task: Task) -> list[Result]:
    """The results of a task, from this process."""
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


def work(packed_model: bytes, task: Task) -> Reply:
    """Score one batch in a worker, which loads the model with its first."""
    with _loading, warnings.catch_warnings(record=True, action="always", category=StsWarning) as drawn:
        if packed_model not in _loaded:
            _loaded.clear()
            _loaded[packed_model] = _unpacked(packed_model).with_threads(1)
        results = scored(_loaded[packed_model], task)
    return results, [each.message.both_wordings for each in drawn if isinstance(each.message, StsWarning)]


def in_order(
    model: Model,
    tasks: Iterable[Task],
    submit: Callable[[bytes, Task], Any],
    most_in_flight: Callable[[], int],
    awaited: Callable[[Any], Reply] = lambda future: future.result(),
) -> Iterator[list[Result]]:
    """The results of each task. `submit` sends `work` to a worker, whose warnings are given here, once."""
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


def in_pool(model: Model, tasks: Iterable[Task], jobs: int) -> Iterator[list[Result]]:
    """The results of each task, from new processes. They do not import the caller's script."""
    import loky

    pool = loky.ProcessPoolExecutor(
        jobs,
        initializer=_start_worker,
        initargs=(os.getpid(),),
        env={"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"},
    )
    try:
        yield from in_order(model, tasks, partial(pool.submit, work), lambda: 3 * jobs)
    finally:
        pool.shutdown(kill_workers=True)
