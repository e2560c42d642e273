"""The semantic role labeller, run on numpy alone. `network.py` has the same network in PyTorch."""

import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np

from cnrc_sts.base.errors import InputError, ResourceError
from cnrc_sts.base.storage import (
    SHIPPED,
    PathLike,
    atomic_folder,
    checksum,
    read_manifest,
    reading,
    write_manifest,
)
from cnrc_sts.features.roles.frames import ROLES, SHIPPED_ROLES, Frame
from cnrc_sts.features.roles.inputs import cue_indices, positions, sentence_spans
from cnrc_sts.features.roles.spans import read_fillers
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.tokens import Token
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.tuned import COMPARER, FIRST_COMPARER, HEAD, shipped_comparer

KIND, _FORMAT_VERSION = "labeller", 1
WINDOW = 3  # Tokens that the convolution sees.


class RoleLabeller:
    """Finds the predicates of a text and the fillers of their roles."""

    def __init__(
        self,
        weights: Mapping[str, Floats],
        cues: Sequence[str],
        *,
        encoder_name: str,
        languages: Sequence[Language],
        role_weights: Mapping[str, float],
    ) -> None:
        self.encoder_name = encoder_name
        self.languages = tuple(languages)
        self.role_weights = {role: float(role_weights[role]) for role in ROLES}
        # Rounded as they are stored, so that saving changes no label.
        self._weights = {name: array.astype(np.float16).astype(np.float32) for name, array in weights.items()}
        self._vocabulary = {cue: index for index, cue in enumerate(cues, 1)}
        if len(cues) + 1 != len(self._weights["cues.weight"]):
            raise ValueError("the vocabulary does not match the weights")
        self._sentence_layer = _BiLstm(self._weights, "sentence")
        self._frame_layer = _BiLstm(self._weights, "frame")
        self._linears = {
            name: (np.ascontiguousarray(self._weights[f"{name}.weight"].T), self._weights[f"{name}.bias"])
            for name in ("states", "window", "is_predicate", "as_token", "as_predicate", "tags")
        }

    @classmethod
    def load(cls, path: PathLike | None = None) -> Self:
        """The labeller that `build roles` saved in `path`, or the shipped one."""
        folder = SHIPPED_ROLES if path is None else Path(path)
        manifest = read_manifest(folder, KIND, _FORMAT_VERSION)
        with reading(folder, KIND):
            try:
                with (folder / "weights.npz").open("rb") as file:
                    weights = dict(np.load(file))
            except (zipfile.BadZipFile, zlib.error) as error:
                raise ValueError(f"weights.npz: {error}") from error
            cues = weights.pop("vocabulary").tobytes().decode().splitlines()
            return cls(
                weights,
                cues,
                encoder_name=_encoder_of(manifest),
                languages=manifest["languages"],
                role_weights=manifest["role_weights"],
            )

    def save(self, path: PathLike, training: Mapping[str, object] | None = None) -> None:
        """Write the labeller to a folder, with a note of what it was trained on."""
        arrays = {name: array.astype(np.float16) for name, array in self._weights.items()}
        vocabulary = np.frombuffer("\n".join(self._vocabulary).encode(), np.uint8)
        manifest = {
            "encoder": self.encoder_name,
            "languages": self.languages,
            "role_weights": self.role_weights,
            "training": training or {},
        }
        if self.encoder_name == COMPARER:
            manifest["comparer"] = checksum(SHIPPED / COMPARER / HEAD)
        with atomic_folder(path, KIND) as folder:
            np.savez_compressed(folder / "weights.npz", allow_pickle=False, vocabulary=vocabulary, **arrays)
            write_manifest(folder, KIND, _FORMAT_VERSION, manifest)

    def label(self, tokens: Sequence[Token], states: Floats, language: Language) -> list[Frame]:
        """The frames of one text in the order of their predicates, given the encoder's token states."""
        if language not in self.languages:
            raise InputError(
                f"this role labeller was trained on {' and '.join(self.languages)}, not {language}"
            )
        expected = len(tokens), len(self._linears["states"][0])
        if tokens and states.shape != expected:
            raise ResourceError(
                f"the role labeller needs the states of {self.encoder_name}, of shape {expected}, not "
                f"{states.shape}: use that encoder, or train a labeller for yours with `build roles`"
            )
        frames = []
        for start, end in sentence_spans(tokens):
            words = [token.text for token in tokens[start:end]]
            frames += self._label_sentence(words, states[start:end], language, start)
        return frames

    def _label_sentence(
        self, words: list[str], states: Floats, language: Language, offset: int
    ) -> list[Frame]:
        context = self._context(words, states, language)
        predicates = np.flatnonzero(self._linear("is_predicate", context) > 0)
        if not len(predicates):
            return []
        distances, crossings = positions(predicates, len(words))
        pairs = self._linear("as_token", context) + self._linear("as_predicate", context[predicates])[:, None]
        pairs += self._weights["distances.weight"][distances] + self._weights["crossings.weight"][crossings]
        pairs = np.maximum(pairs, 0)
        scores = self._linear("tags", np.concatenate([pairs, self._frame_layer(pairs)], axis=2))
        odds = np.exp(scores - scores.max(axis=2, keepdims=True))
        return [
            Frame(predicate + offset, read_fillers(tags, predicate, offset))
            for predicate, tags in zip(
                predicates.tolist(), odds / odds.sum(axis=2, keepdims=True), strict=True
            )
        ]

    def _context(self, words: list[str], states: Floats, language: Language) -> Floats:
        cues = self._weights["cues.weight"][cue_indices(words, language, self._vocabulary)].sum(axis=1)
        centred = states - states.mean(axis=1, keepdims=True)
        scaled = centred / np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + 1e-5)
        vectors = np.concatenate([self._linear("states", scaled), cues], axis=1)
        margin = np.zeros((WINDOW // 2, vectors.shape[1]), np.float32)
        padded = np.concatenate([margin, vectors, margin])
        windows = np.concatenate([padded[start : start + len(words)] for start in range(WINDOW)], axis=1)
        vectors += np.maximum(self._linear("window", windows), 0)
        return np.concatenate([vectors, self._sentence_layer(vectors[None])[0]], axis=1)

    def _linear(self, name: str, inputs: Floats) -> Floats:
        weight, bias = self._linears[name]
        outputs: Floats = inputs @ weight + bias
        return outputs


def _encoder_of(manifest: Mapping[str, Any]) -> str:
    """A labeller on the shipped comparer records which that was, unless it is older than the second."""
    if manifest["encoder"] != COMPARER:
        return str(manifest["encoder"])
    return shipped_comparer([manifest["comparer"]]) if "comparer" in manifest else FIRST_COMPARER


class _BiLstm:
    """PyTorch's bidirectional LSTM, with both directions advanced by the same few numpy calls."""

    def __init__(self, weights: Mapping[str, Floats], name: str) -> None:
        def both(part: str) -> Floats:
            # Gates go in the order input, forget, output, candidate. The first three are halved
            # because sigmoid(x) = (1 + tanh(x / 2)) / 2, which lets one tanh serve all four.
            pair = np.stack([weights[f"{name}.{part}_l0"], weights[f"{name}.{part}_l0_reverse"]])
            entry, forget, candidate, output = np.split(pair.reshape(2, pair.shape[1], -1), 4, axis=1)
            gates = np.concatenate([entry / 2, forget / 2, output / 2, candidate], axis=1)
            return np.ascontiguousarray(gates.transpose(0, 2, 1), np.float32)

        self._from_input, self._from_hidden = both("weight_ih"), both("weight_hh")
        self._bias = both("bias_ih") + both("bias_hh")

    def __call__(self, inputs: Floats) -> Floats:
        """(sequences, tokens, features) to (sequences, tokens, twice the hidden size)."""
        count, length, _ = inputs.shape
        size = self._from_hidden.shape[1]
        driven = inputs.reshape(count * length, -1) @ self._from_input + self._bias
        driven = driven.reshape(2, count, length, -1).transpose(2, 0, 1, 3)
        steps = np.stack([driven[:, 0], driven[::-1, 1]], axis=1)
        outputs = np.empty((length, 2, count, size), np.float32)
        hidden, cell = np.zeros((2, 2, count, size), np.float32)
        product = np.empty((2, count, 4, size), np.float32)
        flat, by_gate = product.reshape(2, count, -1), product.transpose(2, 0, 1, 3)
        gates = np.empty((4, 2, count, size), np.float32)  # Each gate contiguous: numpy's quickest case.
        entry, forget, output, candidate = gates
        sigmoids, half = gates[:3], np.full_like(gates[:3], 0.5)
        for step, following in zip(steps, outputs, strict=True):
            np.matmul(hidden, self._from_hidden, out=flat)
            flat += step
            gates[...] = by_gate
            np.tanh(gates, out=gates)
            sigmoids *= half
            sigmoids += half
            cell *= forget
            candidate *= entry
            cell += candidate
            hidden = np.tanh(cell, out=following)
            hidden *= output
        return np.concatenate([outputs[:, 0], outputs[::-1, 1]], axis=2).transpose(1, 0, 2)
