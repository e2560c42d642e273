import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from cnrc_sts import InputError, OutputLayer
from cnrc_sts.fitting.regression import isotonic_knots, least_squares
from cnrc_sts.fitting.selection import CrossValidation, check_trainable


def test_least_squares_recovers_a_plane():
    features = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
    layer = OutputLayer(isotonic=False).fit(features, [1, 3, 2, 4])
    assert layer.predict([[0.5, 0.25]]) == pytest.approx([2.25])


def test_a_ridge_of_one_halves_a_lone_weight():
    layer = OutputLayer(ridge=1, isotonic=False).fit([[0], [2]], [1, 3])
    assert layer.predict([[0], [2]]) == pytest.approx([1.5, 2.5])


def test_a_flat_step_becomes_one_knot_at_its_centre():
    # 3 and 2 pool to 2.5, at the centre 2.5. The levels 0, 2.5 and 5 then shrink by the margin.
    knots = isotonic_knots(np.array([1.0, 2, 3, 4]), np.array([0.0, 3, 2, 5]))
    assert knots == pytest.approx(np.array([[-4, 1, 2.5, 4, 9], [0, 0.02, 2.5, 4.98, 5]]))


@given(st.integers(0, 1000), st.booleans())
def test_scores_stay_in_range_and_keep_the_linear_ranking(seed, isotonic):
    random = np.random.default_rng(seed)
    features = random.random((30, 1))
    gold = np.clip(8 * features[:, 0] - 1.5 + random.normal(size=30), 0, 5)
    layer = OutputLayer(isotonic=isotonic).fit(features, gold)
    assert (np.diff(layer.predict(np.linspace(-0.3, 1.3, 200)[:, None])) > 0).all()
    assert list(layer.predict([[-1e6], [1e6]])) == [gold.min(), gold.max()]


@pytest.mark.parametrize("isotonic", [False, True])
@pytest.mark.parametrize(("low", "high"), [(0, 100), (-1, 1), (0, 0.01)])
def test_a_perfect_feature_is_followed_on_any_scale(low, high, isotonic):
    features = np.linspace(0, 1, 51)[:, None]
    layer = OutputLayer(isotonic=isotonic).fit(features, low + (high - low) * features[:, 0])
    assert layer.predict([[0.5]]) == pytest.approx([(low + high) / 2])
    assert layer.score(features, low + (high - low) * features[:, 0]) > 0.999
    assert list(layer.predict([[-1e6], [1e6]])) == [low, high]


@given(st.integers(0, 1000), st.sampled_from([0, 0.02, 1]))
def test_the_weights_are_those_of_scikit_learn(seed, ridge):
    random = np.random.default_rng(seed)
    features, gold = random.random((20, 3))[:, [0, 1, 2, 2]], 5 * random.random(20)
    theirs = make_pipeline(StandardScaler(), Ridge(20 * ridge) if ridge else LinearRegression())
    expected = theirs.fit(features, gold).predict(features)
    assert least_squares(features, gold, ridge).linear(features) == pytest.approx(expected)


def test_scores_that_differ_by_rounding_alone_share_a_knot():
    knots = isotonic_knots(
        np.array([3.075] * 7 + [np.nextafter(3.075, 4)] * 3), np.array([1.0] * 7 + [4.0] * 3)
    )
    assert knots[:, 1:-1] == pytest.approx(np.array([[3.075], [0.02 + 1.9 * 4.96 / 5]]))


def test_it_is_a_scikit_learn_estimator():
    check_estimator(OutputLayer(), on_skip=None)


def validation(features, gold, sets=None, folds="rows", seed=0):
    sets = np.zeros(len(gold), int) if sets is None else sets
    return CrossValidation(features, gold, sets, folds=folds, seed=seed, ridge=0)


@pytest.mark.parametrize("selection", ["ranked", "pruned"])
def test_selection_drops_noise_and_keeps_the_isotonic_layer_for_a_curve(selection):
    features = np.random.default_rng(0).random((60, 12))
    choice = validation(features, 5 * features[:, 3] ** 4).choose(selection)
    assert 3 in choice.columns
    assert len(choice.columns) < 6
    assert choice.isotonic


def test_a_straight_line_needs_no_isotonic_layer():
    features = np.random.default_rng(0).random((40, 1))
    assert not validation(features, 1 + 3 * features[:, 0]).choose("all").isotonic


def test_held_out_gold_never_reaches_its_own_prediction():
    random = np.random.default_rng(0)
    features, gold = random.random((40, 3)), 5 * random.random(40)
    sets = np.repeat(range(4), 10)
    changed = np.where(sets == 0, 5 - gold, gold)
    before, after = (
        validation(features, each, sets, "sets").nested("ranked").predictions for each in (gold, changed)
    )
    assert list(before[:10]) == list(after[:10])
    assert list(before[10:]) != list(after[10:])


@pytest.mark.parametrize(
    ("gold", "folds", "message"),
    [
        (range(9), "rows", "9 scored pairs"),
        ([3] * 10, "rows", "constant"),
        (range(10), "sets", "at least two"),
    ],
)
def test_untrainable_gold_names_its_cause(gold, folds, message):
    with pytest.raises(InputError, match=message):
        check_trainable(np.array(gold, float), np.zeros(len(gold), int), folds)
