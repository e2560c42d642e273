"""Tuning the comparer further, on the user's own pairs."""

import itertools
import os
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cnrc_sts.assessment.datasets import Data
from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import PathLike, cache_folder, check_output_folder, fingerprint, write_manifest
from cnrc_sts.features.comparer.head import LONGEST_TEXT
from cnrc_sts.features.comparer.lessons import Lesson
from cnrc_sts.features.resources import Resources
from cnrc_sts.fitting.own_lessons import from_errors, from_parallel, from_scores
from cnrc_sts.formats.rows import Layout
from cnrc_sts.networks.hub import download
from cnrc_sts.networks.tuned import COMPARER, tuned_named
from cnrc_sts.scoring.manifest import FORMAT_VERSION
from cnrc_sts.scoring.model import load, manifest_of, resource_name

if TYPE_CHECKING:
    from cnrc_sts.features.comparer.tuning import Tuner

_FEWEST_PAIRS, _MOST_HELD_OUT, _SAMPLE = 10, 300, 300
_STEPS_BETWEEN_SAVES = 100


def build_comparer(
    output: PathLike,
    *,
    scores: Data | None = None,
    errors: Sequence[PathLike] = (),
    parallel: Sequence[PathLike] = (),
    start: PathLike = COMPARER,
    epochs: int = 2,
    seed: int = 0,
    languages: str = "auto",
    encoding: str | None = None,
    device: str = "cpu",
) -> dict[str, Any]:
    """Tune the comparer further, and save it in the folder `output` under the layers of `balanced`.

    A run that was stopped goes on from its last checkpoint when it is made again.

    Args:
        scores: Pairs scored from 0 to 5, as `train` takes them.
        errors: Tables of pairs with a column `error`, 1 or 0, and perhaps `words`: the wrong ones, with ;
            between them.
        parallel: Sound translations: one file or folder of pairs, or two parallel files.
        start: The comparer to go on from.
        epochs: Passes over the pairs.
        languages: The two to take from a file that has more.

    Returns:
        The numbers of `pairs` and of those `held_out`, and the loss on those `before` and `after`.
    """
    check_output_folder(output, COMPARER)
    if epochs < 1:
        raise InputError("--epochs must be 1 or more")
    if not (earlier := tuned_named(resource_name(start) if start != COMPARER else COMPARER)):
        raise InputError(f"{start} is not a folder that `build comparer` made")
    layout = Layout.of(None, None, encoding, languages)
    groups = from_scores(scores, layout) if scores is not None else []
    groups += [group for path in errors for group in from_errors(path, layout)]
    groups += from_parallel(parallel, layout, seed) if parallel else []
    _check_enough(groups)

    from cnrc_sts.features.comparer.exporting import export
    from cnrc_sts.features.comparer.tuning import Recipe, Tuner

    distances = tuple(earlier.content["distances"])
    recipe = Recipe(2e-5, 2e-4, distances=distances, pieces_a_step=900, warm_up=10, seed=seed)
    tuner = Tuner(download(earlier.base), recipe, device)
    tuner.start_from(earlier)
    groups = _usable(groups, tuner)
    random.Random(seed).shuffle(groups)
    cut = min(len(groups) // 10, _MOST_HELD_OUT)
    held_out = [lesson for group in groups[:cut] for lesson in group]
    result = {"pairs": len(groups), "held_out": cut, "before": tuner.loss(held_out)}
    checkpoint = cache_folder() / "tuning" / f"{fingerprint([earlier.content, groups, epochs])[:24]}.pt"
    _tune(tuner, groups[cut:] * epochs, checkpoint)
    result["after"] = tuner.loss(held_out)
    if result["after"] > result["before"]:
        warn("tuning made the held-out pairs worse: try more pairs or fewer --epochs")
    content = {"checking": earlier.content["checking"], "training": {"own": result}}
    sample = [group[0] for group in groups[:_SAMPLE]]
    export(tuner, earlier.base, output, sample, content, earlier.head())
    _save_as_model(Path(output))
    checkpoint.unlink(missing_ok=True)
    return result


def _check_enough(groups: Sequence[object]) -> None:
    if len(groups) < _FEWEST_PAIRS:
        raise InputError(
            f"tuning needs at least {_FEWEST_PAIRS} usable pairs from --scores, --errors or --parallel; "
            f"there are {len(groups)}"
        )


def _usable(groups: list[list[Lesson]], tuner: "Tuner") -> list[list[Lesson]]:
    from cnrc_sts.features.comparer.batches import fits

    kept = [group for group in groups if fits(group[0], tuner.tokenizer)]
    if lost := len(groups) - len(kept):
        warn(
            f"{lost} of {len(groups)} pairs are left out: a side is empty, or over {LONGEST_TEXT} word pieces"
        )
    _check_enough(kept)
    return [[lesson for lesson in group if fits(lesson, tuner.tokenizer)] for group in kept]


def _tune(tuner: "Tuner", groups: list[list[Lesson]], checkpoint: Path) -> None:
    steps, first = list(_batched(groups, tuner)), tuner.steps
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        tuner.resume(checkpoint)
    for lessons in track(steps[tuner.steps - first :], "Tuning", unit="step"):
        tuner.learn(lessons)
        if (tuner.steps - first) % _STEPS_BETWEEN_SAVES == 0:
            tuner.save(checkpoint)


def _batched(groups: list[list[Lesson]], tuner: "Tuner") -> Iterator[list[Lesson]]:
    ends = itertools.accumulate(map(tuner.pieces, groups))
    for _, run in itertools.groupby(
        zip(ends, groups, strict=True), lambda each: each[0] // tuner.recipe.pieces_a_step
    ):
        yield [lesson for _, group in run for lesson in group]


def _save_as_model(folder: Path) -> None:
    """So that --model takes the folder as it is, with no `train`."""
    manifest = manifest_of(load("balanced"))
    resources = Resources({"encoder": os.path.abspath(folder)})
    resources.recorded = {
        kind: {"name": resources.names[kind], **resources.identity(kind)}
        for kind in manifest.scorer.resources.recorded
    }
    own = manifest._replace(scorer=replace(manifest.scorer, resources=resources))
    write_manifest(folder, "model", FORMAT_VERSION, own.content())
