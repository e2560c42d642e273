"""A converted model on CTranslate2, and its tokeniser: word pieces in, last-layer states out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from cnrc_sts.base.errors import InputError, ResourceError, argument
from cnrc_sts.base.storage import available_cores
from cnrc_sts.networks.conversion import converted
from cnrc_sts.networks.forking import PerProcess
from cnrc_sts.networks.hub import HubModel
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.word_pieces import WordPieces

_BATCH_PIECES = 512  # Larger batches fall out of the processor's cache and run slower.


class Network:
    """A converted model, loaded once in each process."""

    def __init__(self, model: HubModel, *, device: str = "cpu", threads: int | None = None) -> None:
        import ctranslate2

        if device == "cuda" and not ctranslate2.get_cuda_device_count():
            raise InputError(
                f"{argument('device', 'cuda')}: no CUDA device was found; use {argument('device', 'cpu')}"
            )
        self.folder, self.settings, self.identity = converted(model)
        self._device = device
        self._threads = (threads or available_cores()) if device == "cpu" else 1
        try:
            self.tokenizer = WordPieces(self.folder / "tokenizer.json")
            self._model = PerProcess(
                partial(
                    ctranslate2.Encoder,
                    str(self.folder / "int8"),
                    device,
                    inter_threads=self._threads,
                    intra_threads=1,
                )
            )
        except Exception as error:  # Both libraries raise plain exceptions.
            _check_cuda_libraries(error)
            raise ResourceError(
                f"cannot load {model.name} on {device} ({error}): delete {self.folder} to convert it again"
            ) from error
        self._opening, *_, self._closing = self.tokenizer.encode("a").ids

    def run(self, sequences: Sequence[list[int]]) -> Iterator[tuple[int, Floats]]:
        """Yield each sequence's index and its states, in no particular order."""
        return run_unpadded(self._forward, sequences, self._threads)

    def _forward(self, batch: list[list[int]]) -> Floats:
        import ctranslate2

        try:
            states: Any = self._model().forward_batch(batch).last_hidden_state
        except RuntimeError as error:
            _check_cuda_libraries(error)  # They are loaded by the first product.
            raise
        if self._device != "cpu":
            states = states.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu)
        return np.array(states, dtype=np.float32)


def run_unpadded(
    forward: Callable[[list[list[int]]], Floats], sequences: Sequence[list[int]], threads: int
) -> Iterator[tuple[int, Floats]]:
    """Yield each sequence's index and the states that `forward` gives it, in no particular order.

    A batch holds sequences of one length. With no padding nothing is wasted, and the states
    are the same to the last bit whatever else is in the batch.
    """
    by_length = defaultdict(list)
    for index, sequence in enumerate(sequences):
        by_length[len(sequence)].append(index)
    batches = []
    for length, indices in sorted(by_length.items(), reverse=True):
        size = max(1, _BATCH_PIECES // length)
        batches += [indices[start : start + size] for start in range(0, len(indices), size)]
    pool = ThreadPoolExecutor(threads)
    try:
        results = pool.map(lambda batch: forward([sequences[i] for i in batch]), batches)
        for batch, states in zip(batches, results, strict=True):
            yield from zip(batch, states, strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _check_cuda_libraries(error: Exception) -> None:
    if "cublas" in str(error).lower() and "not found" in str(error):
        raise ResourceError(
            f"{argument('device', 'cuda')} needs the libraries of CUDA 12, "
            f"whichever CUDA torch has ({error}). "
            "Install CUDA 12, or `pip install nvidia-cublas-cu12` and put its lib folder on LD_LIBRARY_PATH; "
            f"or use {argument('device', 'cpu')}"
        ) from error
