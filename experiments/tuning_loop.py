"""The loop of a long tuning: it saves and reports now and then, and may be stopped at any time."""

import json
import signal
from pathlib import Path
from typing import Any, Protocol

import numpy as np

_MINUTES_BETWEEN_SAVES = 3


class Run(Protocol):
    progress: dict[str, Any]  # With the `minutes` of processor time so far.

    def step(self) -> list[float]: ...
    def save(self) -> None: ...
    def figures(self) -> dict[str, Any]: ...


def report(run: Run, curve: Path) -> None:
    point = run.progress | {"minutes": round(run.progress["minutes"], 1), "figures": run.figures()}
    with curve.open("a", encoding="utf-8") as file:
        print(json.dumps(point), file=file)


def tune(run: Run, minutes: float, curve: Path, report_every: float) -> None:
    """Until the run has had those minutes. SIGTERM stops it after the step in hand, with nothing lost."""
    recent, stopping, saved = [], [], run.progress["minutes"]
    signal.signal(signal.SIGTERM, lambda *_: stopping.append(True))
    while not stopping and run.progress["minutes"] < minutes:
        recent.append(run.step())
        now = run.progress["minutes"]
        if stopping or now >= min(saved + _MINUTES_BETWEEN_SAVES, minutes):
            run.save()
            print(run.progress, np.mean(recent, axis=0).round(3), flush=True)
            if now >= minutes or now // report_every > saved // report_every:
                report(run, curve)
            recent, saved = [], now
