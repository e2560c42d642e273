import json

import numpy as np
import pytest
from scipy import stats

from cnrc_sts import InputError, compare, evaluate
from cnrc_sts.assessment.threshold import best_cut


def files(tmp_path, *texts):
    for index, text in enumerate(texts):
        (tmp_path / f"{index}.txt").write_text(text)
    return [tmp_path / f"{index}.txt" for index in range(len(texts))]


def test_correlations_and_their_mean_by_size():
    # First set: products of deviations sum to 4 and squares to 5 a side, so r = 0.8.
    result = evaluate(([1, 2, 3, 4], [1, 3, 2, 4]), ([0, 1, 2, 3, 4, 5], [5, 4, 3, 2, 1, 0]))
    assert [each["pearson"] for each in result["sets"]] == pytest.approx([0.8, -1])
    assert result["sets"][0]["spearman"] == pytest.approx(0.8)
    assert result["weighted_pearson"] == pytest.approx((4 * 0.8 - 6) / 10)


def test_blank_gold_confidences_and_scores_out_of_range(tmp_path, cli):
    outcome = cli(
        "evaluate", *files(tmp_path, "1\n\n2\n3\n4\n", "2.2\t100\n0\t1\n4.2\t9\n3.2\t9\n5.2\t9"), "--json"
    )
    only = json.loads(outcome.out)["sets"][0]
    assert (only["n"], only["pearson"]) == (4, pytest.approx(0.8))
    assert "outside 0-5" in outcome.err


@pytest.mark.parametrize(
    ("system", "message"),
    [
        ("1\n2\n", "3 lines but .* has 2"),
        ("2\n2\n2\n", "constant"),
        ("1\r2\r3\r", "CR alone"),
        ("1\nhigh\n2\n", "line 2"),
        ("1\n\n2\n", "line 2"),
    ],
)
def test_a_bad_system_file_names_its_cause(tmp_path, system, message):
    with pytest.raises(InputError, match=message):
        evaluate(tuple(files(tmp_path, "1\n2\n3\n", system)))


@pytest.fixture(scope="module")
def systems():
    random = np.random.default_rng(0)
    gold = random.normal(2.5, 0.4, 300)
    return gold, gold + random.normal(0, 0.2, 300), gold + random.normal(0, 0.4, 300)


def test_the_interval_agrees_with_fishers_on_normal_data(systems):
    gold, _, system = systems
    expected = stats.pearsonr(gold, system).confidence_interval()
    assert evaluate((gold, system))["sets"][0]["pearson_interval"] == pytest.approx(list(expected), abs=0.015)


def test_the_paired_test_finds_a_real_lead_and_no_other(systems):
    gold, better, worse = systems
    lead, tie = compare((gold, better, worse)), compare((gold, better, better))
    assert 0 < lead["interval"][0] < lead["difference"] < lead["interval"][1]
    assert lead["p_value"] < 0.001
    assert (tie["difference"], tie["p_value"]) == (0, 1)
    assert compare((gold, worse, better))["p_value"] == lead["p_value"]


def test_the_cut_has_the_best_f1_or_the_precision_asked_for():
    scores, good = [1, 2, 3, 4, 5], [False, True, False, True, True]
    assert best_cut(scores, good) == pytest.approx(
        {"min_score": 1.5, "precision": 0.75, "recall": 1, "f1": 6 / 7, "n": 5, "good": 3}
    )
    assert best_cut(scores, good, precision=0.9)["min_score"] == 3.5


def test_unscored_pairs_at_the_end_do_not_hide_a_short_system_file(tmp_path):
    with pytest.raises(InputError, match=r"6 lines but .* has 5"):
        evaluate(tuple(files(tmp_path, "1\n\n2\n3\n4\n\n", "1\n2\n3\n4\n5\n")))


def test_a_table_of_predictions_holds_both_gold_and_system(tmp_path):
    rows = "".join(f"Hola.,Hi.,{gold},{system},\n" for gold, system in [(1, 1), (2, 3), (3, 2), (4, 4)])
    (table := tmp_path / "checked.csv").write_text(f"es,en,input_score,score,flags\n{rows}")
    assert evaluate((table, table))["weighted_pearson"] == pytest.approx(0.8)
