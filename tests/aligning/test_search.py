"""The search for the best path and those near it, and which links the comparer is asked about."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cnrc_sts
from cnrc_sts.aligning.search import best_path, best_steps, near_best_steps
from cnrc_sts.features.comparer.head import Comparer

SHAPES = [(1, 1), (1, 2), (2, 1)]


def whole(rows, columns):
    return np.zeros(rows + 1, np.intp), np.full(rows + 1, columns + 1)


def paths(point, gains):
    """Every path to a point, with what it gains."""
    if point == (0, 0):
        yield [], 0.0
    for number, (a, b) in enumerate([*SHAPES, (1, 0), (0, 1)]):
        if min(start := (point[0] - a, point[1] - b)) >= 0:
            gain = gains[point[0] - 1, number, point[1]] if a and b else 0
            yield from (([*steps, (start, point)], total + gain) for steps, total in paths(start, gains))


def test_a_close_call_on_paper():
    """One sentence against two: linking it to both gains 5, to the first 4, and to the second 1."""
    gains = np.array([[[0, 4, 1], [0, 0, 5], [0, 0, 0]]], np.float32)
    steps = near_best_steps(whole(1, 2), SHAPES, gains, 2)
    assert steps == {((0, 0), (1, 1)): (0, 1), ((1, 1), (1, 2)): (1, 1), ((0, 0), (1, 2)): (0, 0)}
    assert best_path(whole(1, 2), SHAPES, gains) == [(0, 0), (1, 2)]
    assert best_steps(dict.fromkeys(steps, 1)) == [((0, 0), (1, 1)), ((1, 1), (1, 2))]


@given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 1000))
def test_the_steps_are_those_of_every_path_within_the_margin(rows, columns, seed):
    gains = np.random.default_rng(seed).integers(-4, 6, (rows, len(SHAPES), columns + 1)).astype(np.float32)
    every = list(paths((rows, columns), gains))
    best = max(total for _, total in every)
    near = [(steps, best - total) for steps, total in every if best - total <= 2.5]
    found = near_best_steps(whole(rows, columns), SHAPES, gains, 2.5)
    assert set(found) == {step for steps, _ in near for step in steps}
    assert [sum(found[step].own for step in steps) for steps, _ in near] == [loss for _, loss in near]


@pytest.fixture
def comparisons(monkeypatch):
    seen, compare = [], Comparer.compare
    monkeypatch.setattr(Comparer, "compare", lambda *given: seen.append(1) or compare(*given))
    return seen


def test_sentences_that_end_in_a_colon_on_both_sides_stay_apart():
    german = ["Der Wirt erzählte uns Folgendes:", "Im Winter ist die Hütte geschlossen."]
    french = ["L'aubergiste nous raconta ceci :", "En hiver, la cabane est fermée."]
    assert [link["texts"] for link in cnrc_sts.align(german, french)] == list(
        map(list, zip(german, french, strict=True))
    )


def test_the_comparer_has_bounded_work_where_every_link_is_as_good(comparisons):
    links = cnrc_sts.align(["Sí, señor."] * 40, ["Yes, sir."] * 30)
    assert [at for link in links for at in link["second"]] == list(range(1, 31))
    assert 0 < len(comparisons) <= 40 + 30 + 30
