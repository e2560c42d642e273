"""Choose each shipped model's `min_score`: `python -m experiments.filtering.cut_offs [NAME...]`.

Run it whenever a model is fitted anew or gains a language. It reads development data alone, and changes
nothing else in a model.
"""

import json
import random
import sys
from collections.abc import Iterator

import numpy as np
from scipy.special import expit

import cnrc_sts
from cnrc_sts.base.storage import SHIPPED, fingerprint
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.runs.row_filter import RowFilter
from cnrc_sts.scoring.loading import BASELINE_CUT_OFFS, BASELINES, SHIPPED_MODELS
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.result import Result
from cnrc_sts.scoring.saved import content_of
from experiments.common import DATA, WORK
from experiments.comparer.corpora import read_parallel, read_table
from experiments.comparer.held_out import is_unreported
from experiments.filtering.noise import LANGUAGES, SOUND, WITH_A_LEXICON, Labelled, noisy_corpus

_LEFT_TO_THE_SCORE = ("misaligned", "half cut off", "padded")  # Rules reject the other kinds.
_COST_OF_A_LOSS = 1.5  # Of a sound row, where a row of those kinds that is kept costs 1.
_CANDIDATES = np.arange(1, 4.5, 0.05)
_BLUR = 0.15  # Of the scores, so that no single row decides.
_SHARE_OF_ROWS = {"best": 0.2, "mt1": 0.5, "mt2": 0.5}  # These are slow.
_LANGUAGES_OF = dict.fromkeys(_SHARE_OF_ROWS, LANGUAGES[:1]) | {"fast": WITH_A_LEXICON}


def development_rows(language: str) -> list[Labelled]:
    """Prose with made noise, interface strings, and a crawl that people labelled."""
    chance = random.Random(0)
    made = noisy_corpus(language, is_report=False, sound=400, each=70)
    rows = [row for row in made if row.kind in (SOUND, *_LEFT_TO_THE_SCORE)]
    rows += [Labelled(SOUND, pair) for pair in chance.sample(read_parallel("interface", language), 80)]
    path = DATA / "errors" / "paracrawl-human" / f"paracrawl-human.en-{language}.tsv.xz"
    for label, kind in (("V", SOUND), ("A", "misaligned")) if path.exists() else ():
        pairs = [(row["translation"], row["source"]) for row in read_table(path) if row["label"] == label]
        rows += [Labelled(kind, pair) for pair in chance.sample(pairs, 100) if is_unreported(*pair)]
    return chance.sample(rows, len(rows))


def _results(
    model: Model, rows: list[Labelled], expectation: Expectation, flags: tuple[str, ...]
) -> list[Result]:
    key = fingerprint([content_of(model) | {"min_score": None, "training": None}, rows, flags])
    if not (path := WORK / f"cut-off-{key[:16]}.json").exists():
        path.write_text(json.dumps(list(model.results([row.pair for row in rows], expectation, None, flags))))
    return list(map(Result.from_json, json.loads(path.read_text())))


def _judged(model: Model) -> Iterator[tuple[bool, float]]:
    """Whether each row is sound, and its score; or minus infinity if a rule rejects it."""
    rules = RowFilter.of(0, (), (), 0)
    for language in _LANGUAGES_OF.get(model.name, LANGUAGES):
        expectation = Expectation.of(f"{language}+en")
        if model.pipeline.choice_for(expectation.languages, expectation.languages) is None:
            continue
        rows = development_rows(language)
        rows = rows[: round(len(rows) * _SHARE_OF_ROWS.get(model.name, 1))]
        for row, result in zip(rows, _results(model, rows, expectation, rules.flags), strict=True):
            yield row.kind == SOUND, -np.inf if rules.causes(row.pair, result) else result.score


def cut_off(model: Model) -> float:
    """The one with the least cost of sound rows lost and noise kept."""
    is_sound, scores = map(np.array, zip(*_judged(model), strict=True))
    kept = expit((scores - _CANDIDATES[:, None]) / _BLUR)
    costs = _COST_OF_A_LOSS * (1 - kept[:, is_sound]).mean(axis=1) + kept[:, ~is_sound].mean(axis=1)
    chosen = round(float(_CANDIDATES[costs.argmin()]), 2)
    shares = [np.mean(scores[own] >= chosen) for own in (is_sound, ~is_sound)]
    print(f"{model.name}: {chosen} keeps {shares[0]:.1%} of sound rows, {shares[1]:.1%} of noise", flush=True)
    return chosen


def record(name: str) -> None:
    """Choose a shipped model's cut-off, and write it down."""
    model = cnrc_sts.load(name)
    model.min_score = cut_off(model)
    if name in BASELINES:
        cut_offs = json.loads(BASELINE_CUT_OFFS.read_bytes()) | {name: model.min_score}
        BASELINE_CUT_OFFS.write_text(json.dumps(cut_offs) + "\n")
    else:
        model.save(SHIPPED / "models" / name)


if __name__ == "__main__":
    for name in sys.argv[1:] or SHIPPED_MODELS:
        record(name)
