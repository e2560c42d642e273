"""A BERT-like encoder: one pass gives a sentence vector and a state for each token."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from cnrc_sts.base.storage import reading
from cnrc_sts.languages.tokens import Token
from cnrc_sts.networks.hub import DEFAULT_ENCODER, HubModel
from cnrc_sts.networks.network import Network
from cnrc_sts.networks.pooling import Floats, dense, pool, unit
from cnrc_sts.networks.tuned import tuned_named

_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_ACRONYM = 4


class PieceStates(NamedTuple):
    """The opening mark, a text's word pieces, and the closing mark."""

    ids: list[int]
    states: Floats
    offsets: list[tuple[int, int]]  # Of the pieces between the marks.


class Encoding(NamedTuple):
    vector: Floats  # Of unit length.
    states: Floats  # A row for each token: the mean of its word pieces in the last layer.
    pieces: PieceStates


class _Pieces(NamedTuple):
    prompt: list[int]
    windows: list[list[int]]  # Of the text's own pieces.
    offsets: list[tuple[int, int]]


class Encoder(Network):
    """A sentence encoder, which also gives the states of each token."""

    def __init__(
        self, model: HubModel | str = DEFAULT_ENCODER, *, device: str = "cpu", threads: int | None = None
    ) -> None:
        model = HubModel(model) if isinstance(model, str) else model
        super().__init__(model, device=device, threads=threads)
        self._is_tuned = tuned_named(model.name) is not None
        with reading(self.folder, "encoder"):
            self._dense_weights = {
                number: dict(np.load(self.folder / f"step-{number}.npz"))
                for number, step in enumerate(self.settings.steps)
                if step["kind"] == "Dense"
            }
        is_skipped = self.settings.prompt and not self.settings.pools_prompt
        self._unpooled = len(self.tokenizer.encode(self.settings.prompt).ids) - 1 if is_skipped else 0

    @cached_property
    def size(self) -> int:
        """Of a sentence's vector."""
        return len(self.encode(["a"], [()])[0].vector)

    def encode(self, texts: Sequence[str], tokens: Sequence[Sequence[Token]]) -> list[Encoding]:
        """Encode cleaned, non-empty texts. One that overflows the window is encoded in parts."""
        pieces = list(map(self._pieces, texts))
        sequences = [
            [self._opening, *each.prompt, *window, self._closing]
            for each in pieces
            for window in each.windows
        ]
        states = dict(self.run(sequences))
        encodings, first = [], 0
        for each, own_tokens in zip(pieces, tokens, strict=True):
            own = [states.pop(index) for index in range(first, first + len(each.windows))]
            first += len(own)
            inner = [window[1 + len(each.prompt) : -1] for window in own]
            ids = [self._opening, *chain.from_iterable(each.windows), self._closing]
            whole = PieceStates(ids, np.concatenate([own[0][:1], *inner, own[-1][-1:]]), each.offsets)
            by_token = _token_states(whole.states[1:-1], each.offsets, own_tokens)
            encodings.append(Encoding(self._vector(own), by_token, whole))
        return encodings

    def embed_words(self, words: Sequence[str]) -> Floats:
        """The pooled states of each word, encoded alone."""
        sequences = [self.tokenizer.encode(word).ids[: self.settings.window] for word in words]
        vectors = {index: pool(states, self.settings.poolings) for index, states in self.run(sequences)}
        return np.stack([vectors[index] for index in range(len(words))])

    def _vector(self, windows: list[Floats]) -> Floats:
        pooled = (
            pool(each, self.settings.poolings, min(self._unpooled, len(each) - 1)) * len(each)
            for each in windows
        )
        vector = np.sum(list(pooled), axis=0) / sum(map(len, windows))
        for number, step in enumerate(self.settings.steps):
            vector = (
                dense(vector, step, self._dense_weights[number]) if step["kind"] == "Dense" else unit(vector)
            )
        return unit(vector)

    def _pieces(self, text: str) -> _Pieces:
        prompt = self.settings.prompt
        plain = _uncapitalised(text)
        read = prompt + (_WORD.sub(self._unshattered, plain) if self._is_tuned else plain)
        if self.settings.lowercases and len(read.lower()) == len(read):
            read = read.lower()
        encoded = self.tokenizer.encode(read, add_special_tokens=False)
        ids, offsets, prompted = encoded.ids, encoded.offsets, 0
        if prompt:
            prompted = bisect_right([end for _, end in offsets], len(prompt))
            offsets = [(start - len(prompt), end - len(prompt)) for start, end in offsets[prompted:]]
        room = max(self.settings.window - 2 - prompted, 8)
        return _Pieces(ids[:prompted], _windows(text, ids[prompted:], offsets, room), offsets)

    def _unshattered(self, match: re.Match[str]) -> str:
        """A word that only its capitals break up, as Martes into Marte and s, is read in lower case."""
        word, lower = match[0], match[0].lower()
        has_capitals = word.istitle() or (word.isupper() and len(word) > _LONGEST_ACRONYM)
        if not has_capitals or len(lower) != len(word):
            return word
        return lower if self._piece_count(lower) == 1 < self._piece_count(word) else word

    def _piece_count(self, word: str) -> int:
        return len(self.tokenizer.encode(word, add_special_tokens=False).ids)


def _windows(text: str, ids: list[int], offsets: list[tuple[int, int]], room: int) -> list[list[int]]:
    """Split at the last sentence end in the window's second half, or failing that at a word's end."""
    start, windows = 0, []
    while len(ids) - start > room:
        cuts = range(start + room, start + room // 2, -1)
        between_words = [cut for cut in cuts if text[offsets[cut - 1][1] :][:1] == " "]
        between_sentences = [cut for cut in between_words if text[offsets[cut - 1][1] - 1] in ".?!;"]
        unspaced = [cut for cut in cuts if text[offsets[cut - 1][1] - 1] in "。？！"]
        cut = (between_sentences or unspaced or between_words or cuts)[0]
        windows.append(ids[start:cut])
        start = cut
    return [*windows, ids[start:]]


def _uncapitalised(text: str) -> str:
    """Text in capitals shatters into meaningless word pieces, so it is read in lower case."""
    return text.lower() if text.isupper() and " " in text and len(text.lower()) == len(text) else text


def _token_states(states: Floats, offsets: list[tuple[int, int]], tokens: Sequence[Token]) -> Floats:
    if not offsets or not tokens:
        return np.zeros((len(tokens), states.shape[1]), np.float32)
    piece_starts, piece_ends = np.array(offsets).T
    first = np.searchsorted(piece_ends, [token.start for token in tokens], side="right")
    last = np.maximum(first, np.searchsorted(piece_starts, [token.end for token in tokens], side="left"))
    counts = last - first
    means: Floats = states.take(first, axis=0, mode="clip")
    means[counts == 0] = 0
    for row in np.flatnonzero(counts > 1).tolist():  # Most tokens are one piece.
        means[row] = states[first[row] : last[row]].sum(axis=0) / int(counts[row])
    return means
