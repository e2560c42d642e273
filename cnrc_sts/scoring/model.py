"""A fitted model: it loads, scores, explains and saves."""

import os
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from cnrc_sts.base.errors import InputError, ResourceError, warn
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import SHIPPED, PathLike, atomic_folder, read_manifest, reading, write_manifest
from cnrc_sts.features import registry
from cnrc_sts.features.analysis import Pair, analyse
from cnrc_sts.features.measures.translated import give_translation
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.identification import check_languages
from cnrc_sts.scoring.batching import BATCH_PAIRS, batches, checked_pairs, tuned_for_a_batch
from cnrc_sts.scoring.layer import Array, Layer
from cnrc_sts.scoring.presets import PRESETS

FORMAT_VERSION = 1

_OVERLAPPED_PAIRS = 200

T = TypeVar("T")
Pairs = Iterable[Sequence[str]]
Spans = Sequence[Sequence[int]]


class Finding(NamedTuple):
    """A flag, and where the words concerned start and end in each cleaned text, in the input's order."""

    name: str
    first: Spans
    second: Spans


class Verdict(NamedTuple):
    score: float
    findings: Sequence[Finding] = ()


class Model:
    """Made by `load` or `train`; the constructor is not public.

    `feature_names` are the columns of `features`; the output layer weighs those in `selected`.
    `training` records the sets, the seed and the cross-validated score.
    """

    def __init__(
        self,
        feature_names: Sequence[str],
        selected: Sequence[str],
        layer: Layer,
        resources: Resources,
        identities: Mapping[str, Mapping[str, str]],
        training: Mapping[str, Any],
    ) -> None:
        self.feature_names = list(feature_names)
        self.selected = list(selected)
        self.training = dict(training)
        self._layer = layer
        self._resources = resources
        self._identities = identities
        self._verified: set[str] = set()

    def score(self, first: str, second: str, *, languages: str = "auto") -> float:
        """How close two texts are in meaning, from 0 to 5. Either may be the Spanish one."""
        return float(self.predict([(first, second)], languages=languages)[0])

    def predict(
        self, pairs: Pairs, *, languages: str = "auto", translations: Iterable[str] | None = None
    ) -> Array:
        """A score for each pair. `translations` gives each pair's Spanish side in English, for MT models."""
        return np.array([verdict.score for verdict in self._judge(pairs, languages, translations)])

    def check(self, pairs: Pairs, *, languages: str = "auto") -> list[dict[str, Any]]:
        """Each pair's `score` and the names of its translation error `flags`."""
        from cnrc_sts.features.flags import FLAGS

        verdicts = self._judge(pairs, languages, None, FLAGS)
        return [{"score": score, "flags": [each.name for each in findings]} for score, findings in verdicts]

    def features(self, pairs: Pairs, *, languages: str = "auto") -> Array:
        """A row for each pair, and a column for each of `feature_names`."""
        rows = list(self._run(lambda _, features: features, self.feature_names, pairs, languages))
        return np.array(rows).reshape(-1, len(self.feature_names))

    def explain(self, first: str, second: str, *, languages: str = "auto") -> dict[str, Any]:
        """Why a pair gets its score, as data that JSON can hold."""
        return next(self._explain([(first, second)], languages, None))

    def save(self, folder: PathLike) -> None:
        with atomic_folder(folder, "model") as scratch:
            write_manifest(scratch, "model", FORMAT_VERSION, self._content())

    def _content(self) -> dict[str, Any]:
        return {
            "features": self.feature_names,
            "selected": self.selected,
            "resources": {
                kind: {"name": self._resources.names[kind], **identity}
                for kind, identity in self._identities.items()
            },
            "training": self.training,
            "layer": {name: np.asarray(part).tolist() for name, part in vars(self._layer).items()},
        }

    def _judge(
        self, pairs: Pairs, languages: str, translations: Iterable[str] | None, flags: Collection[str] = ()
    ) -> Iterator[Verdict]:
        def verdicts(batch: list[Pair], features: Array) -> list[Verdict]:
            return [
                Verdict(0.0 if pair.is_empty else score, _findings(pair, flags) if flags else ())
                for pair, score in zip(batch, self._layer(features).tolist(), strict=True)
            ]

        return self._run(verdicts, self.selected, pairs, languages, translations)

    def _explain(
        self, pairs: Pairs, languages: str, translations: Iterable[str] | None
    ) -> Iterator[dict[str, Any]]:
        from cnrc_sts.scoring.explanation import describe

        def explanations(batch: list[Pair], features: Array) -> list[dict[str, Any]]:
            return [
                describe(pair, self.selected, row, self._layer)
                for pair, row in zip(batch, features, strict=True)
            ]

        return self._run(explanations, self.selected, pairs, languages, translations)

    def _run(
        self,
        finish: Callable[[list[Pair], Array], Iterable[T]],
        features: Sequence[str],
        pairs: Pairs,
        languages: str,
        translations: Iterable[str] | None = None,
    ) -> Iterator[T]:
        """The pipeline, a batch at a time. `finish` makes each pair's result from the features."""
        texts, languages = checked_pairs(pairs), check_languages(languages)
        needs = set(registry.needs_of(features))
        given = None if translations is None else list(translations)
        if given is not None:
            self._check_takes_translations()
            if len(given) != len(texts):
                raise InputError(f"there are {len(texts)} pairs but {len(given)} translations")
            needs.discard("translator")
        if texts:
            self._verify(needs)
        # While one batch's features are worked out in Python, the encoder is busy with the next.
        overlap = "encoder" in needs and self._resources.threads != 1
        encoding = ThreadPoolExecutor(2)

        def begin(rows: list[int]) -> list[Pair]:
            batch = analyse((texts[row] for row in rows), self._resources, languages)
            if given is not None:
                for pair, row in zip(batch, rows, strict=True):
                    give_translation(pair, given[row])
            if overlap:
                batch[0].source.batch.start_encoding(encoding)
            return batch

        groups = list(
            batches(range(len(texts)), texts.__getitem__, _OVERLAPPED_PAIRS if overlap else BATCH_PAIRS)
        )
        begun: deque[list[Pair]] = deque()
        waiting = map(begin, groups)
        try:
            for _ in track(groups, "Scoring", unit="batch"):
                with tuned_for_a_batch():
                    begun.extend(islice(waiting, 1 + overlap - len(begun)))
                    results = finish(begun[0], registry.compute(begun[0], features))
                    begun.popleft()
                yield from results
        finally:
            encoding.shutdown(wait=False, cancel_futures=True)

    def _check_takes_translations(self) -> None:
        if "translator" not in registry.needs_of(self.selected):
            raise InputError(
                "this model uses no translation: --translations goes with mt1, mt2, best and the like"
            )

    def _verify(self, kinds: set[str]) -> None:
        for kind in sorted(kinds & self._identities.keys() - self._verified):
            if self._resources.identity(kind)["checksum"] != self._identities[kind]["checksum"]:
                warn(
                    f"the {kind.replace('_', ' ')} ({self._resources.name(kind)}) is not the one "
                    "that this model was fitted with, so scores may shift; train the model again to match it"
                )
            self._verified.add(kind)


def _findings(pair: Pair, names: Collection[str]) -> list[Finding]:
    from cnrc_sts.features.flags import find_flags

    findings = []
    for flag in find_flags(pair, names):
        spans = pair.in_input_order(pair.source.spans(flag.source), pair.target.spans(flag.target))
        findings.append(Finding(flag.name, *spans))
    return findings


def load(model: PathLike = "balanced", *, device: str = "cpu", translator: PathLike | None = None) -> Model:
    """A shipped model by its name, or a saved one by its folder. `translator` replaces an MT model's own."""
    folder = SHIPPED / "models" / model if isinstance(model, str) and model in PRESETS else Path(model)
    if folder != Path(model) and Path(model, "model.json").is_file():
        warn(f"{model} is the shipped model; for the one saved here, say ./{model}")
    if folder.name == "model.json" and folder.is_file():
        folder = folder.parent
    if not folder.exists():
        raise InputError(f"there is no model at {model}; the shipped ones are {', '.join(PRESETS)}")
    manifest = read_manifest(folder, "model", FORMAT_VERSION)
    with reading(folder, "model"):
        names, selected = list(manifest["features"]), list(manifest["selected"])
        if unknown := {*names, *selected} - registry.all_features().keys():
            raise ResourceError(
                f"the model in {folder} uses features that this version lacks "
                f"({', '.join(sorted(unknown))}): upgrade cnrc-sts"
            )
        arrays = {name: np.array(manifest["layer"][name], float) for name in ("weights", "means", "knots")}
        layer = Layer(baseline=float(manifest["layer"]["baseline"]), **arrays)
        if len(layer.weights) != len(selected):
            raise ValueError("the weights and the features differ in number")
        recorded = dict(manifest["resources"])
        places = {kind: _find_resource(entry["name"], folder) for kind, entry in recorded.items()}
        identities = {
            kind: {key: entry[key] for key in ("checksum", "revision") if key == "checksum" or key in entry}
            for kind, entry in recorded.items()
        }
        training = dict(manifest["training"])
    if translator is not None:
        if "translator" not in registry.needs_of(selected):
            raise InputError(
                "this model uses no translation: --translator goes with mt1, mt2, best and the like"
            )
        places["translator"] = os.fspath(translator)
    return Model(names, selected, layer, Resources(places, device=device), identities, training)


def _find_resource(name: str, model_folder: Path) -> str:
    """A resource of the user's own may travel with the model, inside its folder or beside it."""
    if os.path.isabs(name) and not os.path.exists(name):
        for place in (model_folder.resolve(), model_folder.resolve().parent):
            if (place / Path(name).name).exists():
                return str(place / Path(name).name)
    return name
