"""Speed, start-up and memory of the shipped models beside sentence-transformers, on the same pairs.

python -m experiments.speed.benchmark [--avx2] [SYSTEM...]

Run it on an idle machine. Each system is timed in a process of its own, on all cores, after its start-up.
With --avx2, torch, CTranslate2 and the math libraries are held to those instructions.
"""

import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

BASELINE = "sentence-transformers"
SYSTEMS = (BASELINE, "balanced", "balanced+flags", "fast", "qa", "emap", "mt1", "mt2", "best")
PAIRS = 600
FEWER = {"best": 60}
CORPUS = 45_000  # Enough for `fast` to repay starting a process on each core.
FIRST = "El gato duerme en el sofá.", "The cat is asleep on the sofa."


def scorer(system: str) -> Callable[[list], object]:
    if system == BASELINE:
        from experiments.assessment.peer import cosines

        return cosines
    import cnrc_sts

    name, _, with_flags = system.partition("+")
    model = cnrc_sts.load(name)
    return model.check if with_flags else model.predict


def child(system: str, path: str | None = None) -> None:
    """Score one pair; then, given a file, print the pairs a second on it."""
    score = scorer(system)
    score([FIRST])
    if path:
        pairs = [line.split("\t") for line in Path(path).read_text(encoding="utf-8").splitlines()]
        start = time.perf_counter()
        score(pairs)
        print(len(pairs) / (time.perf_counter() - start))


def published_accuracy(system: str, page: Path) -> float:
    """The 2016 column of the page's first table, so that timing needs no new scores on a report-only set."""
    name = "MiniLM cosine" if system == BASELINE else f"`{system}`"
    row = next(
        line for line in page.read_text(encoding="utf-8").splitlines() if line.startswith(f"| {name} |")
    )
    return float(row.split("|")[4].split()[0])


def plot(speeds: dict[str, float]) -> None:
    from cnrc_sts.base.plots import figure
    from experiments.common import FIGURES

    with figure(FIGURES / "accuracy-speed.png") as (axes,):
        for system in (BASELINE, "balanced", "fast", "emap", "mt1", "best"):
            point = speeds[system], published_accuracy(system, FIGURES.parent / "results.md")
            axes.plot(*point, "sC1" if system == BASELINE else "oC0")
            axes.annotate(system, point, (6, 4), textcoords="offset points")
        axes.set(xscale="log", xlabel="Pairs a second", ylabel="Pearson on SemEval 2016")
        axes.margins(0.12)


def main(systems: list[str]) -> None:
    from experiments.assessment.reporting import print_table
    from experiments.common import STS, WORK
    from experiments.speed.measuring import measure, news_pairs

    own = [sys.executable, "-m", __spec__.name, "--child"]
    start_ups, runs = defaultdict(list), defaultdict(list)
    # The ratios that matter most get the better of two rounds, taken in turn so that drift hits all alike.
    for system in [*systems[:2], *systems]:
        start_ups[system].append(measure([*own, system]).seconds)
        runs[system].append(measure([*own, system, news_pairs(FEWER.get(system, PAIRS))]))
    best_runs = {system: max(each, key=lambda run: float(run.output)) for system, each in runs.items()}
    results = [(s, float(run.output), f"{min(start_ups[s]):.1f}", run) for s, run in best_runs.items()]

    predict = [sys.executable, "-m", "cnrc_sts", "predict", "-o", WORK / "benchmark.txt", "--model"]
    if "fast" in systems:
        corpus = news_pairs(CORPUS)
        whole = {
            "fast, the command": [*predict, "fast", corpus],
            "fast, the command with one job": [*predict, "fast", corpus, "--jobs", 1],
            "fast, Model.predict": [*own, "fast", corpus],
        }
        for name, command in whole.items():
            run = measure(command)
            results.append((name, CORPUS / run.seconds, "", run))
    if "best" in systems:
        files = sorted((STS / "sts2016-es-en-test").glob("STS.input.*"))
        (WORK / "2016.txt").write_bytes(b"".join(file.read_bytes().rstrip() + b"\n" for file in files))
        run = measure([*predict, "best", WORK / "2016.txt"])
        results.append(("best, the command on 2016", 595 / run.seconds, "", run))
    rows = [
        [name, f"{speed:.1f}", f"{speed / results[0][1]:.2f}", start_up, f"{run.megabytes:.0f}"]
        for name, speed, start_up, run in results
    ]
    print_table(["System", "Pairs a second", f"Times {BASELINE}", "One pair, s", "Peak MB"], rows)
    if tuple(systems) == SYSTEMS:
        plot({name: speed for name, speed, *_ in results})


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        child(*sys.argv[2:])
    elif sys.argv[1:2] == ["--avx2"]:
        from experiments.speed.processors import IMITATED

        os.environ.update(IMITATED["AVX2"])
        main([BASELINE, *(sys.argv[2:] or ["balanced", "fast"])])
    else:
        main([BASELINE, *sys.argv[1:]] if sys.argv[1:] else list(SYSTEMS))
