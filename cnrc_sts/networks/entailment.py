"""A multilingual DeBERTa for natural language inference: it reads two texts together.

It runs on numpy. CTranslate2 has no DeBERTa, and torch would hang in a forked process, set the caller's
threads, and hold the whole vocabulary in memory, where only the rows in use are read here.
"""

import json
import math
import shutil
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cnrc_sts.base.storage import cached_folder, fingerprint, read_manifest, reading, write_manifest
from cnrc_sts.networks.encoder import PieceStates
from cnrc_sts.networks.hub import HubModel, download, identify
from cnrc_sts.networks.layers import gelu, normalised, softmax
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.word_pieces import WordPieces, paired_parts

TAPPED_LAYERS = (6, 9)

_KIND, _VERSION = "encoder", 1
_LONGEST_SIDE, _MOST_PARTS = 160, 3
_WORDS = "embeddings.word_embeddings.weight"


# The first text and the second in one pass. A row of states has the tapped layers, end to end.
Turn = tuple[PieceStates, PieceStates]


class Reading(NamedTuple):
    """Each text in its turn as the hypothesis, with the other as the premise."""

    chances: Floats  # A row for each: of entailment, of neither, and of contradiction.
    parts: list[tuple[Turn, Turn]]


class Entailment:
    def __init__(self, model: HubModel) -> None:
        name = f"encoders/entailment-{fingerprint([_VERSION, model.name, model.wanted_revision])[:12]}"
        folder = cached_folder(name, lambda scratch: _convert(model, scratch))
        manifest = read_manifest(folder, _KIND, _VERSION)
        with reading(folder, _KIND):
            self.identity, self._config = manifest["identity"], manifest["config"]
            self._weights = {file.stem: np.asarray(np.load(file, "r")) for file in folder.glob("*.npy")}
        self.tokenizer = WordPieces(folder / "tokenizer.json")
        self._opening, *_, self._closing = self.tokenizer.encode("a").ids

    def read(self, first: str, second: str) -> Reading:
        """Long texts are read in parts, and the parts' chances averaged."""
        parts = paired_parts(self.tokenizer, first, second, _LONGEST_SIDE, _MOST_PARTS)
        chances, turns = zip(*(self._both_ways(*part) for part in parts), strict=True)
        return Reading(np.mean(chances, axis=0), list(turns))

    def _both_ways(self, first: list[int], second: list[int]) -> tuple[Floats, tuple[Turn, Turn]]:
        ids = [
            [self._opening, *premise, self._closing, *hypothesis, self._closing]
            for hypothesis, premise in ((first, second), (second, first))
        ]
        length, tapped = len(ids[0]), []
        hidden = self._norm("embeddings", self._weights[_WORDS][np.ravel(ids)].astype(np.float32))
        distances = relative_positions(length, self._config)
        for layer in range(self._config["num_hidden_layers"]):
            name = f"encoder.layer.{layer}"
            attended = self._attend(f"{name}.attention.self", hidden, distances)
            hidden += self._linear(f"{name}.attention.output.dense", attended)
            hidden = self._norm(f"{name}.attention.output", hidden)
            hidden += self._linear(
                f"{name}.output.dense", gelu(self._linear(f"{name}.intermediate.dense", hidden))
            )
            hidden = self._norm(f"{name}.output", hidden)
            if layer + 1 in TAPPED_LAYERS:
                tapped.append(hidden.copy())
        chances = softmax(self._linear("classifier", gelu(self._linear("pooler.dense", hidden[::length]))))
        states = np.hstack(tapped).reshape(2, length, -1)

        def side(pieces: list[int], turn: int, start: int) -> PieceStates:
            marked = [self._opening, *pieces, self._closing]
            return PieceStates(marked, states[turn, start : start + len(marked)], [])

        return chances, (
            (side(first, 0, len(second) + 1), side(second, 0, 0)),
            (side(first, 1, 0), side(second, 1, len(first) + 1)),
        )

    def _attend(self, name: str, hidden: Floats, distances: Any) -> Floats:
        """A score is query . key + query . the key of their distance + key . the query of their distance."""
        heads, length = self._config["num_attention_heads"], len(distances)
        queries, keys, values = (
            self._linear(f"{name}.{part}_proj", hidden).reshape(2, length, heads, -1).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        nearest, rows = distances.min(), np.arange(length)
        used = slice(nearest, distances.max() + 1)
        scores = queries @ keys.swapaxes(2, 3)
        scores += (queries @ self._weights[f"{name}.key_distances"][..., used])[
            :, :, rows[:, None], distances - nearest
        ]
        scores += (keys @ self._weights[f"{name}.query_distances"][..., used])[
            :, :, rows, distances - nearest
        ]
        attended: Floats = softmax(scores / math.sqrt(3 * queries.shape[-1])) @ values
        return attended.swapaxes(1, 2).reshape(hidden.shape)

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._weights[f"{name}.weight"].T
        outputs += self._weights[f"{name}.bias"]
        return outputs

    def _norm(self, name: str, rows: Floats) -> Floats:
        return _layer_norm(self._weights, name, rows)


def _layer_norm(weights: dict[str, Any], name: str, rows: Floats) -> Floats:
    scaled: Floats = normalised(rows, 1e-7) * weights[f"{name}.LayerNorm.weight"]
    scaled += weights[f"{name}.LayerNorm.bias"]
    return scaled


def relative_positions(length: int, config: dict[str, Any]) -> Any:
    """For each query and key, the row of their distance: exact up to half the buckets, then logarithmic."""
    buckets, farthest = config["position_buckets"], config["max_position_embeddings"] - 1
    exact, middle = np.arange(length)[:, None] - np.arange(length), buckets // 2
    ratios = np.log(np.maximum(np.abs(exact), middle) / middle) / math.log(farthest / middle)
    coarse = np.sign(exact) * (middle + np.ceil(ratios * (middle - 1)).astype(int))
    return np.where(np.abs(exact) <= middle, exact, coarse) + buckets


def _convert(model: HubModel, folder: Path) -> None:
    """An array a file, to be mapped into memory, with the distances' keys and queries worked out."""
    from safetensors.numpy import load_file

    source = download(model)
    config = json.loads((source / "config.json").read_bytes())
    weights = {
        name.removeprefix("deberta."): array if name.endswith(_WORDS) else array.astype(np.float32)
        for name, array in load_file(source / "model.safetensors").items()
    }
    distances = _layer_norm(weights, "encoder", weights["encoder.rel_embeddings.weight"])
    for layer in range(config["num_hidden_layers"]):
        for part in ("key", "query"):
            name = f"encoder.layer.{layer}.attention.self.{part}"
            projected = distances @ weights[f"{name}_proj.weight"].T + weights[f"{name}_proj.bias"]
            by_head = projected.T.reshape(config["num_attention_heads"], -1, len(distances))
            weights[f"{name}_distances"] = np.ascontiguousarray(by_head)
    for name, array in weights.items():
        np.save(folder / f"{name}.npy", array)
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    write_manifest(folder, _KIND, _VERSION, {"identity": identify(source), "config": config})
