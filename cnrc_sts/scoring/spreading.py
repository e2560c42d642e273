"""A long list of pairs on several cores, for a model that has no network to spread over them."""

import multiprocessing
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress

from cnrc_sts.base.batching import batches
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import available_cores
from cnrc_sts.features import registry
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.pipeline import Texts
from cnrc_sts.scoring.processes import Task, in_pool
from cnrc_sts.scoring.result import Result

_PAIRS_WORTH_A_PROCESS = 5000
_MOST_PROCESSES = 8  # Unless the caller names a number. Each holds the model.
_WITH_NO_NETWORK = {"lexicon", "vectors", "word_weights"}

_has_a_pool = threading.Lock()


def spread_results(model: Model, texts: Texts, expectation: Expectation) -> Iterator[Result]:
    """What `Model.results` gives. Whatever other processes cannot do is done in this one."""
    done, jobs = 0, _jobs(model, len(texts))
    if jobs > 1 and _has_a_pool.acquire(blocking=False):  # Another thread's pool has the cores already.
        try:
            model.pipeline.check(expectation)
            tasks = (Task(batch, expectation, None, ()) for batch in batches(texts, tuple))
            with suppress(BrokenExecutor, OSError):  # A sandbox may allow no process, or memory run out.
                for results in track(in_pool(model, tasks, jobs), "Scoring", unit="batch"):
                    done += len(results)
                    yield from results
        finally:
            _has_a_pool.release()
    yield from model.results(texts[done:] if done else texts, expectation)


def _jobs(model: Model, pairs: int) -> int:
    if pairs < 2 * _PAIRS_WORTH_A_PROCESS:
        return 1
    features = [registry.all_features()[name] for fit in model.fits for name in fit.features]
    if not all(each.is_built_in and _WITH_NO_NETWORK.issuperset(each.needs) for each in features):
        return 1
    # A worker's parent has shared out the cores, and a frozen program would only start itself again.
    if multiprocessing.parent_process() or getattr(sys, "frozen", False):
        return 1
    most = model.resources.threads or min(available_cores(), _MOST_PROCESSES)
    return min(most, pairs // _PAIRS_WORTH_A_PROCESS)
