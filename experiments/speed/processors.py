"""How far scores move between kinds of processor: `python -m experiments.speed.processors [MODEL]`.

Run it on one with AVX-512 VNNI. The others are imitated, by holding the libraries to fewer instructions.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

import cnrc_sts
from cnrc_sts.assessment.datasets import read_datasets
from experiments.common import STS, show
from experiments.models.data import trial

_AVX2 = {
    "CT2_FORCE_CPU_ISA": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "OPENBLAS_CORETYPE": "Haswell",
    "ATEN_CPU_CAPABILITY": "avx2",
}
# Without VNNI, the sum of two neighbouring 8-bit products is held in 16 bits, and can saturate.
IMITATED = {
    "AVX2": _AVX2,
    "AVX2 with VNNI": _AVX2 | {"ONEDNN_MAX_CPU_ISA": "AVX2_VNNI", "MKL_ENABLE_INSTRUCTIONS": "AVX2_E1"},
}
_MACHINE_TRANSLATED = 300


def _scores(name: str, settings: dict[str, str]) -> list[float]:
    os.environ.update(settings)
    pairs = [*trial()[0].pairs, *read_datasets(STS / "sts2017-en-es-train")[0].pairs[:_MACHINE_TRANSLATED]]
    return list(cnrc_sts.load(name).predict(pairs))


def scores(name: str, settings: dict[str, str]) -> list[float]:
    """In a new process, since the libraries read their settings once."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_scores, name, settings).result()


def shifts(name: str) -> dict[str, dict[str, float]]:
    own, found = scores(name, {}), {}
    for processor, settings in IMITATED.items():
        each = np.abs(np.subtract(scores(name, settings), own))
        figures = {"mean": each.mean(), "95th centile": np.quantile(each, 0.95), "most": each.max()}
        found[processor] = {"pairs": len(each)} | {key: round(float(x), 3) for key, x in figures.items()}
    return found


if __name__ == "__main__":
    show("processors", shifts(sys.argv[1] if sys.argv[1:] else "balanced"))
