"""Tuning the comparer further, on the user's own pairs."""

import itertools
import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

import numpy as np

from cnrc_sts.assessment.datasets import Data
from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.optional import require_extra
from cnrc_sts.base.options import shows_keywords
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import (
    PathLike,
    Paths,
    atomic_folder,
    cache_folder,
    check_output_folder,
    fingerprint,
    listed,
    read_manifest,
    write_manifest,
)
from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.features.comparer.head import LONGEST_TEXT
from cnrc_sts.features.resources import Resources
from cnrc_sts.fitting.own_examples import from_errors, from_parallel, from_scores
from cnrc_sts.fitting.training import risk_model_of
from cnrc_sts.formats.options import FileOptions, layout_of
from cnrc_sts.networks.fingerprints import fingerprints_of, save_fingerprints
from cnrc_sts.networks.hub import download
from cnrc_sts.networks.tuned import COMPARER, MET, tuned_named
from cnrc_sts.scoring.loading import load
from cnrc_sts.scoring.saved import FORMAT_VERSION, content_of

if TYPE_CHECKING:
    from cnrc_sts.features.comparer.tuning import Tuner

Groups = list[list[Example]]  # Each has one of the user's pairs, and then what was made from it.

_FEWEST_PAIRS, _MOST_HELD_OUT, _SAMPLE = 10, 300, 300
_STEPS_BETWEEN_SAVES = 100
_BORROWED = "layers_from"  # Marks a model.json that a later build may replace.


class Tuning(TypedDict):
    """The numbers of `pairs` and of those `held_out`, and the loss on those `before` and `after` tuning."""

    pairs: int
    held_out: int
    before: float
    after: float


@shows_keywords
def build_comparer(
    output: PathLike,
    *,
    scores: Data | None = None,
    gold: PathLike | None = None,
    errors: Paths = (),
    parallel: Paths = (),
    start: PathLike | None = None,
    epochs: int = 2,
    seed: int = 0,
    device: str = "cpu",
    **options: Unpack[FileOptions],
) -> Tuning:
    """Tune the comparer further, and save it in the folder `output` under the layers of `balanced`.

    A run that was stopped goes on from its last checkpoint when it is made again.

    Args:
        scores, gold: Pairs scored from 0 to 5, as `train` takes them.
        errors: Tables of pairs with a column `error`, 1 or 0, and perhaps `words`: the wrong ones, with ;
            between them.
        parallel: Sound translations: files or folders of pairs, or two parallel files.
        start: The comparer to go on from, in place of the shipped one.
        epochs: Passes over the pairs.

    Returns:
        The numbers of `pairs` and of those `held_out`, and the loss on those `before` and `after`.
    """
    _check_output(output)
    require_extra("neural", "tuning a comparer")
    if epochs < 1:
        raise InputError(f"{argument('epochs')} must be 1 or more")
    if not (earlier := tuned_named(COMPARER if start is None else os.path.abspath(start))):
        raise InputError(f"{start} is not a folder that `build comparer` made")
    if gold is not None and scores is None:
        raise InputError(f"{argument('gold')} goes with {argument('scores')}")
    layout = layout_of(options)
    groups = from_scores(scores, gold, layout) if scores is not None else []
    groups += [group for path in listed(errors) for group in from_errors(path, layout)]
    groups += from_parallel(listed(parallel), layout, seed)
    _check_enough(groups)
    if len({example.error for group in groups for example in group}) == 1 and scores is None:
        warn("the pairs are all errors or all sound, so the comparer will learn to call every pair the same")

    from cnrc_sts.features.comparer.exporting import export
    from cnrc_sts.features.comparer.tuning import Schedule, Tuner

    schedule = Schedule(encoder_rate=2e-5, head_rate=2e-4, pieces_a_step=900, warm_up=10, seed=seed)
    run = fingerprint([earlier.content, groups, epochs, seed])
    with atomic_folder(output, COMPARER) as scratch, _checkpoint(output, run) as checkpoint:
        tuner = Tuner(download(earlier.base), schedule, device)
        tuner.start_from(earlier)
        taught, held_out = split(_usable(groups, tuner), seed)
        tests = [example for group in held_out for example in group]
        before = tuner.loss(tests)
        _tune(tuner, taught * epochs, checkpoint)
        result = Tuning(
            pairs=len(taught + held_out), held_out=len(held_out), before=before, after=tuner.loss(tests)
        )
        if result["after"] > before:
            warn(f"tuning made the held-out pairs worse: try more pairs or fewer {argument('epochs')}")
        content = {"checking": earlier.content["checking"], "training": {"own": result}}
        met = earlier.met()
        content["records_met"] = met is not None
        sample = [group[0] for group in taught[:_SAMPLE]]
        export(tuner, earlier.base, scratch, sample, content, earlier.head())
        if met is not None:
            own = fingerprints_of(text for group in taught for text in group[0][:2])
            save_fingerprints(scratch / MET, np.union1d(met, own))
        _save_as_model(scratch, os.path.abspath(output), earlier.folder)
    return result


def _check_output(output: PathLike) -> None:
    check_output_folder(output, COMPARER)
    if Path(output, "model.json").is_file() and not _has_borrowed_layers(output):
        raise InputError(f"{output} holds a model that you trained: choose another name for the output")


def _has_borrowed_layers(folder: PathLike) -> bool:
    is_a_model = Path(folder, "model.json").is_file()
    return is_a_model and _BORROWED in read_manifest(folder, "model", FORMAT_VERSION).get("training", ())


def _check_enough(groups: Groups) -> None:
    if (count := len({group[0].first for group in groups})) < _FEWEST_PAIRS:
        raise InputError(
            f"tuning needs at least {_FEWEST_PAIRS} usable pairs from {argument('scores')}, "
            f"{argument('errors')} or {argument('parallel')}, "
            f"each with its own first text; there are {count}"
        )


def split(groups: Groups, seed: int) -> tuple[Groups, Groups]:
    """Those to tune on, and a tenth to hold out. Pairs with the same first text stay together."""
    chance, texts = random.Random(seed), sorted({group[0].first for group in groups})
    held = set(chance.sample(texts, min(len(texts) // 10, _MOST_HELD_OUT)))
    shuffled = chance.sample(groups, len(groups))
    return (
        [group for group in shuffled if group[0].first not in held],
        [group for group in shuffled if group[0].first in held],
    )


def _usable(groups: Groups, tuner: "Tuner") -> Groups:
    from cnrc_sts.features.comparer.batches import fits

    kept = [group for group in groups if fits(group[0], tuner.tokenizer)]
    if lost := len(groups) - len(kept):
        warn(
            f"{lost} of {len(groups)} pairs are left out: a side is empty, or over {LONGEST_TEXT} word pieces"
        )
    _check_enough(kept)
    return [[example for example in group if fits(example, tuner.tokenizer)] for group in kept]


@contextmanager
def _checkpoint(output: PathLike, run: str) -> Iterator[Path]:
    """It is large, so an output keeps only that of its last run, and none once a run has ended well."""
    folder, owner = cache_folder() / "tuning", fingerprint(os.path.abspath(output))[:12]
    path = folder / f"{owner}-{run[:12]}.pt"
    folder.mkdir(parents=True, exist_ok=True)
    for other in set(folder.glob(f"{owner}-*.pt")) - {path}:
        other.unlink()
    yield path
    path.unlink(missing_ok=True)


def _tune(tuner: "Tuner", groups: Groups, checkpoint: Path) -> None:
    steps, first = list(_batched(groups, tuner)), tuner.steps
    if checkpoint.exists():
        tuner.resume(checkpoint)
    try:
        for examples in track(steps[tuner.steps - first :], "Tuning", unit="step"):
            tuner.learn(examples)
            if (tuner.steps - first) % _STEPS_BETWEEN_SAVES == 0:
                tuner.save(checkpoint)
    except KeyboardInterrupt:
        tuner.save(checkpoint)
        raise


def _batched(groups: Groups, tuner: "Tuner") -> Iterator[list[Example]]:
    ends = itertools.accumulate(map(tuner.pieces, groups))
    for _, run in itertools.groupby(
        zip(ends, groups, strict=True), lambda each: each[0] // tuner.schedule.pieces_a_step
    ):
        yield [example for _, group in run for example in group]


def _save_as_model(folder: Path, final_name: str, start: Path) -> None:
    """Add the layers of `balanced`, so that the folder serves as a model with no training.

    A user's comparer passes on those that it borrowed, since they suit the network that it came from.
    """
    default = load(start if _has_borrowed_layers(start) else "balanced")
    found = Resources({"encoder": str(folder)})
    found.record(default.resources.recorded)
    found.recorded["encoder"] = {**found.recorded["encoder"], "name": final_name}
    resources = Resources({"encoder": final_name}, recorded=found.recorded)
    # It gets no second opinion, since the joint encoder has not learned what the user taught.
    risk_model, training = risk_model_of(found, ["comparer"]), default.training | {_BORROWED: "balanced"}
    model = replace(default, resources=resources, risk_model=risk_model, training=training)
    write_manifest(folder, "model", FORMAT_VERSION, content_of(model))
