"""Speed, start-up, memory and accuracy of every shipped model beside the peer, in one run on the same pairs.

Run it on an idle machine. Each system is timed in a process of its own, on all cores, after its start-up.
"""

import sys
import time
from collections import defaultdict
from pathlib import Path

PAIRS = 600
CORPUS = 45_000  # Enough for `fast` to repay starting a process on each core.
FIRST = "El gato duerme en el sofá.", "The cat is asleep on the sofa."
SYSTEMS = ("peer", "balanced", "balanced+flags", "fast", "qa", "best", "emap", "mt1", "mt2")


def child(system: str, path: str | None = None) -> None:
    """Score one pair; then, given a file, print the pairs a second on it."""
    if system == "peer":
        from sentence_transformers import SentenceTransformer

        encoder = SentenceTransformer(
            "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", device="cpu"
        )

        def score(pairs: list) -> object:
            vectors = encoder.encode([text for pair in pairs for text in pair], normalize_embeddings=True)
            return (vectors[::2] * vectors[1::2]).sum(axis=1)
    else:
        import cnrc_sts

        name, _, with_flags = system.partition("+")
        model = cnrc_sts.load(name)
        score = model.check if with_flags else model.predict
    score([FIRST])
    if path:
        pairs = [line.split("\t") for line in Path(path).read_text(encoding="utf-8").splitlines()]
        start = time.perf_counter()
        score(pairs)
        print(len(pairs) / (time.perf_counter() - start))


def main(systems: list[str]) -> None:
    from cnrc_sts.base.plots import figure
    from experiments.assessment.reporting import PEER, correlation, print_table
    from experiments.common import FIGURES, STS, WORK
    from experiments.speed.measuring import measure, news_pairs

    path, rows, points = news_pairs(PAIRS), [], {}
    child_of = {system: [sys.executable, __file__, "--child", system] for system in systems}
    start_ups, runs = defaultdict(list), defaultdict(list)
    # The ratios that matter most get the better of two rounds, taken in turn so that drift hits all alike.
    for system in [*systems[:4], *systems]:
        start_ups[system].append(measure(child_of[system]).seconds)
        runs[system].append(measure([*child_of[system], path]))
    for system in systems:
        start_up, run = min(start_ups[system]), max(runs[system], key=lambda each: float(each.output))
        speed = float(run.output)
        accuracy = (
            ""
            if system in ("qa", "balanced+flags")
            else correlation(system.replace("peer", PEER), "2016")[:5]
        )
        points[system] = speed, accuracy
        ratio = speed / points["peer"][0]
        rows.append(
            [system, f"{speed:.0f}", f"{ratio:.2f}", f"{start_up:.1f}", f"{run.megabytes:.0f}", accuracy]
        )
    command = [sys.executable, "-m", "cnrc_sts", "predict", "-o", WORK / "benchmark.txt", "--model"]
    run = measure([*command, "fast", news_pairs(CORPUS)])
    speed = CORPUS / run.seconds
    points["fast, whole corpus"] = speed, correlation("fast", "2016")[:5]
    ratio = speed / points["peer"][0]
    rows.append(
        [f"fast, `predict` on {CORPUS:,}", f"{speed:.0f}", f"{ratio:.2f}", "", f"{run.megabytes:.0f}", ""]
    )
    print_table(["System", "Pairs a second", "Times the peer", "One pair, s", "Peak MB", "2016"], rows)
    if len(systems) == len(SYSTEMS):
        files = sorted((STS / "sts2016-es-en-test").glob("STS.input.*"))
        (WORK / "2016.txt").write_bytes(b"".join(file.read_bytes().rstrip() + b"\n" for file in files))
        print(
            f"best on 2016: {595 / measure([*command, 'best', WORK / '2016.txt']).seconds:.1f} pairs a second"
        )
        with figure(FIGURES / "accuracy-speed.png") as (axes,):
            for system, (speed, accuracy) in points.items():
                if accuracy:
                    axes.plot(
                        speed,
                        float(accuracy),
                        "s" if system == "peer" else "o",
                        color="C1" if system == "peer" else "C0",
                    )
                    offset = (6, -10) if system == "mt2" else (6, 4)
                    axes.annotate(system, (speed, float(accuracy)), offset, textcoords="offset points")
            axes.set(xscale="log", xlabel="Pairs a second", ylabel="Pearson on SemEval 2016")
            axes.margins(0.12)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        child(*sys.argv[2:])
    else:
        main(["peer", *sys.argv[1:]] if sys.argv[1:] else list(SYSTEMS))
