"""Scoring leaves the caller's model and process as they were."""

import gc
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_info, threadpool_limits

import cnrc_sts
from cnrc_sts.base.batching import one_ahead
from cnrc_sts.base.process_tuning import tuned_for_a_batch
from cnrc_sts.translation.lexicon import Lexicon


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_overlapping_batches_restore_blas_and_the_collector():
    entered, may_leave = threading.Event(), threading.Event()

    def later_batch():
        with tuned_for_a_batch():
            entered.set()
            may_leave.wait()

    with threadpool_limits(2, user_api="blas"), ThreadPoolExecutor() as pool:
        before = blas_threads()
        with tuned_for_a_batch():
            pool.submit(later_batch)
            entered.wait()
            assert not gc.isenabled()
        may_leave.set()
        pool.shutdown()
        assert (blas_threads(), gc.isenabled()) == (before, True)


def test_a_run_with_its_own_jobs_does_not_change_the_model(examples, tmp_path):
    model = cnrc_sts.load("fast")
    before = pickle.dumps(model.resources)
    cnrc_sts.predict_file(model, examples / "STS.input.news.txt", tmp_path / "scores.txt", jobs=1)
    assert pickle.dumps(model.resources) == before


def test_threads_share_one_load_of_a_resource(monkeypatch):
    loads, load = [], Lexicon.load
    monkeypatch.setattr(Lexicon, "load", lambda path: loads.append(path) or load(path))
    model = cnrc_sts.load("fast")
    with ThreadPoolExecutor(4) as pool:
        scores = set(pool.map(lambda _: model.score("Dos gatos.", "Two cats."), range(4)))
    assert (len(scores), loads) == (1, [None])


def test_one_ahead_makes_the_next_item_before_handing_one_over():
    made = []
    seen = [(item, len(made)) for item in one_ahead(made.append(n) or n for n in range(3))]
    assert seen == [(0, 2), (1, 3), (2, 3)]
