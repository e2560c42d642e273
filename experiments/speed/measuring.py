"""Distinct news pairs to time, and the time and memory of a process."""

import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cnrc_sts.formats.lines import read_lines
from experiments.common import CORPORA, WORK


class Usage(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the largest process.
    output: str
    processor_seconds: float


def news_pairs(count: int, corpus: str = "news-commentary-v11") -> Path:
    """A file of pairs, spread over the corpus. Past its size, sentences meet new partners."""
    lines = [line.split("\t") for line in read_lines(CORPORA / "parallel" / f"{corpus}.es-en.tsv.xz")]
    path, size = WORK / f"{corpus}-{count}.txt", len(lines)
    with path.open("w", encoding="utf-8") as file:
        for row in range(count):
            at = row * 7919 % size  # A prime stride visits every line once.
            file.write(f"{lines[at][0]}\t{lines[(at + row // size) % size][1]}\n")
    return path


def measure(command: Sequence[object]) -> Usage:
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True)
    assert process.stdout is not None
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return Usage(time.perf_counter() - start, usage.ru_maxrss / 1024, output, usage.ru_utime + usage.ru_stime)
