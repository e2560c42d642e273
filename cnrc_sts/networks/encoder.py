"""A BERT-like encoder on CTranslate2: one pass gives a sentence vector and a state for each token."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.errors import InputError, ResourceError
from cnrc_sts.base.storage import available_cores
from cnrc_sts.base.text import Token
from cnrc_sts.networks.hub import converted_encoder
from cnrc_sts.networks.word_pieces import WordPieces

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

Floats = NDArray[np.float32]

_BATCH_PIECES = 512  # Larger batches fall out of the processor's cache and run slower.


class Encoding(NamedTuple):
    vector: Floats  # Of unit length.
    states: Floats  # A row for each token: the mean of its word pieces in the last layer.


def unit(vectors: Floats) -> Floats:
    """The vectors at length 1; zero vectors stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    scaled: Floats = vectors / np.maximum(lengths, 1e-12)
    return scaled


class Network:
    """A converted model and its tokeniser: word pieces in, last-layer states out."""

    def __init__(self, name: str, *, device: str = "cpu", threads: int | None = None) -> None:
        import ctranslate2

        self.folder, manifest = converted_encoder(name)
        self.identity: dict[str, str] = manifest["identity"]
        self.window: int = manifest["window"]
        self.pooling: str = manifest["pooling"]
        self._device = device
        self._threads = (threads or available_cores()) if device == "cpu" else 1
        if device == "cuda" and not ctranslate2.get_cuda_device_count():
            raise InputError("--device cuda: no CUDA device was found; use --device cpu")
        try:
            self.tokenizer = WordPieces(self.folder / "tokenizer.json")
            self._model = ctranslate2.Encoder(
                str(self.folder / "int8"), device, inter_threads=self._threads, intra_threads=1
            )
        except Exception as error:  # Both libraries raise plain exceptions.
            raise ResourceError(
                f"cannot load {name} on {device} ({error}): delete {self.folder} to convert it again"
            ) from error

    def run(self, sequences: Sequence[list[int]]) -> Iterator[tuple[int, Floats]]:
        """Yield each sequence's index and its states, in no particular order.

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
        pool = ThreadPoolExecutor(self._threads)
        try:
            results = pool.map(lambda batch: self._forward([sequences[i] for i in batch]), batches)
            for batch, states in zip(batches, results, strict=True):
                yield from zip(batch, states, strict=True)
        finally:
            pool.shutdown(cancel_futures=True)

    def _forward(self, batch: list[list[int]]) -> Floats:
        import ctranslate2

        states: Any = self._model.forward_batch(batch).last_hidden_state
        if self._device != "cpu":
            states = states.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu)
        return np.array(states, dtype=np.float32)


class Encoder(Network):
    def __init__(
        self, name: str = DEFAULT_ENCODER, *, device: str = "cpu", threads: int | None = None
    ) -> None:
        super().__init__(name, device=device, threads=threads)
        self._opening, *_, self._closing = self.tokenizer.encode("a").ids

    def encode(self, texts: Sequence[str], tokens: Sequence[Sequence[Token]]) -> list[Encoding]:
        """Encode cleaned, non-empty texts. One that overflows the window is encoded in pieces."""
        pieces = [self.tokenizer.encode(_uncapitalised(text), add_special_tokens=False) for text in texts]
        windows = [self._windows(text, each) for text, each in zip(texts, pieces, strict=True)]
        states = dict(self.run([window for each in windows for window in each]))
        encodings, first = [], 0
        for each, own_windows, own_tokens in zip(pieces, windows, tokens, strict=True):
            own = [states.pop(index) for index in range(first, first + len(own_windows))]
            first += len(own_windows)
            vector = unit(np.sum([self._pool(window) * len(window) for window in own], axis=0))
            inner = np.concatenate([window[1:-1] for window in own])
            encodings.append(Encoding(vector, _token_states(inner, each.offsets, own_tokens)))
        return encodings

    def embed(self, words: Sequence[str]) -> Floats:
        """The pooled vector of each word, encoded alone."""
        sequences = [self.tokenizer.encode(word).ids[: self.window] for word in words]
        vectors = {index: self._pool(states) for index, states in self.run(sequences)}
        return np.stack([vectors[index] for index in range(len(words))])

    def _pool(self, states: Floats) -> Floats:
        pooled: Floats = states[0] if self.pooling == "first" else states.mean(axis=0)
        return pooled

    def _windows(self, text: str, pieces: Any) -> list[list[int]]:
        """Split at the last sentence end in the window's second half, or failing that at a word's end."""
        ids, room, start, windows = pieces.ids, self.window - 2, 0, []
        offsets = pieces.offsets if len(ids) > room else []
        while len(ids) - start > room:
            cuts = range(start + room, start + room // 2, -1)
            between_words = [cut for cut in cuts if text[offsets[cut - 1][1] :][:1] == " "]
            between_sentences = [cut for cut in between_words if text[offsets[cut - 1][1] - 1] in ".?!;"]
            cut = (between_sentences or between_words or cuts)[0]
            windows.append(ids[start:cut])
            start = cut
        return [[self._opening, *window, self._closing] for window in [*windows, ids[start:]]]


def _uncapitalised(text: str) -> str:
    """Text in capitals shatters into meaningless word pieces, so it is read in lower case."""
    return text.lower() if text.isupper() and " " in text and len(text.lower()) == len(text) else text


def _token_states(states: Floats, offsets: list[tuple[int, int]], tokens: Sequence[Token]) -> Floats:
    if not offsets or not tokens:
        return np.zeros((len(tokens), states.shape[1]), np.float32)
    piece_starts, piece_ends = np.array(offsets).T
    first = np.searchsorted(piece_ends, [token.start for token in tokens], side="right")
    last = np.maximum(first, np.searchsorted(piece_starts, [token.end for token in tokens], side="left"))
    totals = np.zeros((len(states) + 1, states.shape[1]), np.float32)
    np.cumsum(states, axis=0, out=totals[1:])
    means: Floats = (totals[last] - totals[first]) / np.maximum(last - first, 1)[:, None].astype(np.float32)
    return means
