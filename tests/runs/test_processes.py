"""Runs in real processes: pools, a cluster, kills and a full disk."""

import json
import os
import random
import resource
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import pytest

import cnrc_sts
from cnrc_sts.base.errors import StsError, StsWarning
from cnrc_sts.base.storage import cache_folder, fingerprint
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.runs import workers

ROWS = 9000


def command(*arguments):
    return [sys.executable, "-m", "cnrc_sts", *map(str, arguments)]


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def corpus(examples, tmp_path_factory):
    lines = (examples / "STS.input.everyday.txt").read_text(encoding="utf-8").splitlines()
    texts, draw = [text for line in lines for text in line.split("\t")], random.Random(0)
    path = tmp_path_factory.mktemp("corpus") / "pairs.txt"
    path.write_text(
        "".join(f"{draw.choice(texts)} {row}\t{draw.choice(texts)}\n" for row in range(ROWS)),
        encoding="utf-8",
    )
    return path


@pytest.fixture(scope="module")
def expected(corpus):
    assert (
        cnrc_sts.predict_file(cnrc_sts.load("fast"), corpus, corpus.with_name("scores.txt"), jobs=1) == ROWS
    )
    return corpus.with_name("scores.txt").read_text()


def started(corpus, output, *options, **popen):
    """A run that has finished some batches but not all."""
    process = subprocess.Popen(
        command("predict", corpus, "--model", "fast", "-o", output, *options),
        stderr=subprocess.PIPE,
        text=True,
        **popen,
    )
    journal = cache_folder() / "runs" / f"{fingerprint(str(output.resolve()))[:24]}.jsonl"
    wait_until(
        lambda: process.poll() is not None or (journal.exists() and journal.read_bytes().count(b"\n") > 2)
    )
    assert process.poll() is None, process.stderr.read()
    return process, journal


def test_a_pool_reading_a_pipe_gives_the_same_scores(corpus, expected):
    piped = subprocess.run(
        command("predict", "-", "--model", "fast", "--jobs", 2),
        input=corpus.read_bytes(),
        capture_output=True,
    )
    assert (piped.stdout.decode(), piped.stderr) == (expected, b"")


def test_a_killed_run_resumes_unless_something_changed(cli, corpus, expected, tmp_path):
    process, journal = started(corpus, tmp_path / "out.txt", "--jobs", 1)
    process.kill()
    process.communicate()
    assert not (tmp_path / "out.txt").exists()
    (other := corpus.with_name("other.txt")).write_bytes(corpus.read_bytes() + b"Una mas.\tOne more.\n")
    resume = ["-o", tmp_path / "out.txt", "--resume", "--jobs", 1]
    assert "the input changed" in cli("predict", other, "--model", "fast", *resume).err
    assert "the model changed" in cli("predict", corpus, "--model", "emap", *resume).err

    # A score altered in the journal shows that finished rows are not scored again.
    start, first, *rest = journal.read_text().splitlines()
    (first := json.loads(first))[1][0][0] = 1.2345
    journal.write_text("\n".join([start, json.dumps(first), *rest, '["cut sho']))
    assert cli("predict", corpus, "--model", "fast", *resume).code == 0
    assert (tmp_path / "out.txt").read_text() == "1.2345" + expected[6:]
    assert [path.name for path in tmp_path.iterdir()] == ["out.txt"]
    assert not journal.exists()


def test_ctrl_c_says_so_and_leaves_no_file(corpus, expected, tmp_path):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process, journal = started(
        corpus, tmp_path / "out.txt", "--jobs", 2, start_new_session=True, preexec_fn=as_in_a_terminal
    )
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == ("cnrc-sts: interrupted\n", 130)
    assert list(tmp_path.iterdir()) == []
    journal.unlink()


def test_a_full_disk_says_so_and_leaves_no_file(corpus, expected, tmp_path):
    def with_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000_000, 20_000_000))

    (wide := corpus.with_name("wide.txt")).write_text(f"Un gato.\tA cat.\t{'note' * 100_000}\n" * 60)
    run = command("filter", wide, "--model", "fast", "--min-score", 0, "-o", tmp_path / "out.txt")
    failed = subprocess.run(run, preexec_fn=with_little_room, capture_output=True, text=True)
    assert (failed.returncode, failed.stderr) == (2, f"cnrc-sts: error: File too large: {run[-1]}\n")
    assert list(tmp_path.iterdir()) == []


def test_a_failed_model_download_says_so_and_leaves_nothing(tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "hub"), "CNRC_STS_CACHE": str(tmp_path)}
    failed = subprocess.run(
        command("score", "Hola", "Hi"), env=os.environ | offline, capture_output=True, text=True
    )
    assert failed.returncode == 2
    assert "HF_HUB_OFFLINE is set" in failed.stderr
    assert [path for path in (tmp_path / "encoders").iterdir() if path.suffix != ".lock"] == []


def test_two_processes_share_the_setting_up_of_an_empty_cache(tmp_path):
    environment = os.environ | {"CNRC_STS_CACHE": str(tmp_path)}
    both = [
        subprocess.Popen(
            command("score", "Un gato.", "A cat."), env=environment, stdout=subprocess.PIPE, text=True
        )
        for _ in range(2)
    ]
    assert [process.communicate()[0] for process in both] == [
        f"{cnrc_sts.load().score('Un gato.', 'A cat.'):.4f}\n"
    ] * 2


def test_a_rerun_without_resume_says_what_it_discards(cli, corpus, tmp_path):
    process, _ = started(corpus, tmp_path / "out.txt", "--jobs", 1)
    process.kill()
    process.communicate()
    (tmp_path / "in.txt").write_text("Un gato.\tA cat.\n")
    outcome = cli("predict", tmp_path / "in.txt", "--model", "fast", "-o", tmp_path / "out.txt")
    assert (outcome.code, "--resume would have continued it" in outcome.err) == (0, True)


def test_workers_end_with_a_killed_command(corpus, tmp_path):
    import psutil

    process, journal = started(corpus, tmp_path / "out.txt", "--jobs", 2)
    children = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.communicate(timeout=180)  # Its standard error stays open while any child lives.
    assert len(children) >= 2

    def is_alive(child):
        with suppress(psutil.NoSuchProcess):
            return child.status() != psutil.STATUS_ZOMBIE

    wait_until(lambda: not any(map(is_alive, children)))
    journal.unlink()


def test_a_model_that_has_scored_works_in_a_forked_child():
    program = (
        "import cnrc_sts, multiprocessing\n"
        "model = cnrc_sts.load()\n"
        "def score(text): return model.score(text, 'A cat.')\n"
        "expected = [score('Un gato.'), score('Un perro.')]\n"
        "with multiprocessing.get_context('fork').Pool(2) as pool:\n"
        "    assert pool.map(score, ['Un gato.', 'Un perro.']) == expected"
    )
    assert subprocess.run([sys.executable, "-c", program], timeout=300).returncode == 0


def test_a_run_whose_workers_all_die_says_so_and_stops(monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(workers, "_LOOK_SECONDS", 0.1)
    monkeypatch.setattr(workers, "_REPLACEMENT_SECONDS", 0.2)
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:

        def tasks():
            cluster.scale(0)
            wait_until(lambda: not cluster.scheduler.workers)
            yield workers.Task([("Hola.", "Hello.")], Expectation.of("es,en"), None, ())

        results = workers.run_tasks(cnrc_sts.load("fast"), tasks(), None, cluster.scheduler_address)
        with (
            pytest.warns(StsWarning, match="lost every worker; waiting up to 0.2 seconds"),
            pytest.raises(StsError, match="continue with `resume`"),
        ):
            next(results)


def test_a_cluster_loses_no_row_with_a_worker_and_stops_clearly_without_its_scheduler(
    corpus, expected, tmp_path
):
    from distributed import Client

    def spawn(program, *arguments):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        run = [
            sys.executable,
            "-m",
            f"distributed.cli.dask_{program}",
            "--scheduler-file",
            tmp_path / "scheduler.json",
        ]
        process = stack.enter_context(subprocess.Popen([*run, *local, *arguments], stderr=subprocess.DEVNULL))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        scheduler = spawn("scheduler", "--port", "0")
        spawned = [spawn("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(scheduler_file=str(tmp_path / "scheduler.json"), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            process, _ = started(corpus, tmp_path / "out.txt", "--cluster", client.scheduler.address)
            spawned[0].kill()
            assert (process.communicate()[1], process.returncode) == ("", 0)
            assert len(client.nthreads()) == 1
            address = client.scheduler.address
        process, journal = started(corpus, tmp_path / "other.txt", "--cluster", address)
        scheduler.kill()
        (message,) = process.communicate()[1].splitlines()
        assert (process.returncode, message.endswith("continue with --resume")) == (2, True)
        journal.unlink()
    assert (tmp_path / "out.txt").read_text() == expected
