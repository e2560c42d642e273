"""The joint encoder: a cross-encoder, made of the entailment network and tuned adapters."""

import math
import os
import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.base.storage import (
    SHIPPED,
    available_cores,
    cached_folder,
    checksum,
    fingerprint,
    read_manifest,
    reading,
    write_manifest,
)
from cnrc_sts.networks.entailment import relative_positions
from cnrc_sts.networks.forking import PerProcess
from cnrc_sts.networks.hub import NLI, HubModel, download
from cnrc_sts.networks.layers import gelu, normalised
from cnrc_sts.networks.network import run_unpadded
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.settings import read_json
from cnrc_sts.networks.word_pieces import WordPieces

SHIPPED_ADAPTERS = SHIPPED / "adapters.npz"

_KIND, _VERSION = "encoder", 1
_LONGEST_SIDE, _MOST_PARTS = 240, 3
_WORDS = "embeddings.word_embeddings.weight"


class Tags(NamedTuple):
    """The word pieces of one text that were read, and the log odds that the other text does not say each."""

    offsets: list[tuple[int, int]]
    wrong: Floats


class Judgement(NamedTuple):
    """What the joint encoder makes of a pair."""

    similarity: float  # On the scale of 0 to 5, which it may overshoot a little.
    error: float  # The log odds of a serious error of meaning.
    tags: tuple[Tags, Tags]


class _Part(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]


class JointEncoder:
    """The network on ONNX Runtime, and its head on numpy. It is converted on first use."""

    def __init__(self, adapters: Path = SHIPPED_ADAPTERS, threads: int | None = None) -> None:
        name = f"encoders/joint-{fingerprint([_VERSION, checksum(adapters)])[:12]}"
        folder = cached_folder(name, partial(_convert, adapters))
        self._threads = threads or available_cores()
        with reading(folder, _KIND):
            self._config = read_manifest(folder, _KIND, _VERSION)["config"]
            self._words = np.load(folder / "words.npy", "r")  # Only the rows in use are read.
            self._head = dict(np.load(folder / "head.npz"))
        self._session = PerProcess(partial(_session, folder))
        self.tokenizer = WordPieces(folder / "tokenizer.json")
        self._opening, *_, self._closing = self.tokenizer.encode("a").ids

    def judge(self, pairs: Sequence[Sequence[str]]) -> list[Judgement]:
        """Judge pairs of cleaned texts. Long ones are read in parts, whose judgements are averaged."""
        parts = [list(self._parts(*pair)) for pair in pairs]
        flat = [part for own in parts for part in own]
        sequences = [[self._opening, *a.ids, self._closing, *b.ids, self._closing] for a, b in flat]
        judged = {
            index: self._judged(states, *flat[index])
            for index, states in run_unpadded(self._forward, sequences, self._threads)
        }
        in_order = map(judged.pop, range(len(flat)))
        return [_joined([next(in_order) for _ in own]) for own in parts]

    def _parts(self, first: str, second: str) -> Iterator[tuple[_Part, _Part]]:
        """Both texts, cut into the same number of parts. Of very many, evenly spaced ones are kept."""
        sides = [self.tokenizer.encode(text, add_special_tokens=False) for text in (first, second)]
        count = max(1, math.ceil(max(map(len, sides)) / _LONGEST_SIDE))

        def part(side: Any, number: int) -> _Part:
            own = slice(number * len(side) // count, (number + 1) * len(side) // count)
            return _Part(side.ids[own], side.offsets[own])

        for number in np.linspace(0, count - 1, min(count, _MOST_PARTS)).round().astype(int).tolist():
            yield part(sides[0], number), part(sides[1], number)

    def _forward(self, batch: list[list[int]]) -> Floats:
        positions = relative_positions(len(batch[0]), self._config)
        shape = len(batch), self._config["num_attention_heads"], *positions.shape
        inputs = {
            "embedded": self._words[np.array(batch)].astype(np.float32),
            "distances": np.arange(positions.min(), positions.max() + 1, dtype=np.int64),
            "places": np.broadcast_to(positions - positions.min(), shape).astype(np.int64, order="C"),
        }
        states: Floats = self._session().run(None, inputs)[0]
        return states

    def _judged(self, states: Floats, first: _Part, second: _Part) -> Judgement:
        """The head reads the first piece, and the mean and the maximum of all."""
        pieces = gelu(self._linear("read", normalised(states)))
        summary = np.concatenate([gelu(self._linear("pool", states[0])), pieces.mean(0), pieces.max(0) / 4])
        similarity, error = self._linear("judge", summary).tolist()
        wrong, cut = self._linear("tag", pieces)[1:-1, 0], len(first.ids)
        tags = Tags(first.offsets, wrong[:cut]), Tags(second.offsets, wrong[cut + 1 :])
        return Judgement(similarity, error, tags)

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._head[f"{name}.weight"].T + self._head[f"{name}.bias"]
        return outputs


def _joined(parts: Sequence[Judgement]) -> Judgement:
    first, second = (
        Tags([each for tags in side for each in tags.offsets], np.concatenate([tags.wrong for tags in side]))
        for side in zip(*(part.tags for part in parts), strict=True)
    )
    return Judgement(fmean(p.similarity for p in parts), fmean(p.error for p in parts), (first, second))


def _session(folder: Path) -> Any:
    # ONNX Runtime would report on its use to its makers, from the moment that it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Batches run side by side instead.
    options.enable_mem_pattern = False  # It would keep a plan for each length.
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(
            folder / "graph.onnx",
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=[
                "SkipLayerNormFusion"
            ],  # Its kernel is slower than the two that it replaces.
        )
    except Exception as error:  # Its errors have no base of their own.
        raise ResourceError(f"cannot load {NLI} ({error}): delete {folder} to convert it again") from error


def _convert(adapters: Path, folder: Path) -> None:
    from safetensors.numpy import load_file

    from cnrc_sts.networks.joint_graph import save_graph

    source = download(HubModel(NLI))
    config = read_json(source / "config.json")
    stored = {
        name.removeprefix("deberta."): array
        for name, array in load_file(source / "model.safetensors").items()
    }
    np.save(folder / "words.npy", stored.pop(_WORDS))
    weights = {name: stored.pop(name).astype(np.float32) for name in list(stored)}
    with np.load(adapters) as arrays:
        tuned = {name: array.astype(np.float32) for name, array in arrays.items()}
    save_graph(weights, tuned, config, folder / "graph.onnx")
    head = {name.removeprefix("head."): array for name, array in tuned.items() if name.startswith("head.")}
    head |= {f"pool.{part}": weights[f"pooler.dense.{part}"] for part in ("weight", "bias")}
    np.savez(folder / "head.npz", allow_pickle=False, **head)
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    write_manifest(folder, _KIND, _VERSION, {"config": config})
