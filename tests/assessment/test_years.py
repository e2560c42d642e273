"""A whole year at a time, and tables to paste."""

import json

import numpy as np
import pytest

import cnrc_sts


@pytest.fixture(scope="module")
def runs(examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    for name in ("cosine", "yisi"):
        assert cnrc_sts.predict_file(cnrc_sts.load(name), examples, folder / name) == 48
    return folder / "cosine", folder / "yisi"


def by_hand(examples, run):
    files = (
        (examples / f"STS.gs.{name}.txt", run / f"STS.output.{name}.txt") for name in ("everyday", "news")
    )
    return [np.corrcoef(np.loadtxt(gold), np.loadtxt(scores))[0, 1] for gold, scores in files]


def test_a_year_is_evaluated_by_its_folder_or_by_files_in_any_order(cli, examples, runs):
    expected = by_hand(examples, runs[0])
    for files in ([examples, runs[0]], [*sorted(examples.glob("STS.gs.*")), *sorted(runs[0].iterdir())]):
        result = json.loads(cli("evaluate", *files, "--json").out)
        assert [each["pearson"] for each in result["sets"]] == pytest.approx(expected)
        assert result["weighted_pearson"] == pytest.approx(np.mean(expected))


def test_gold_is_never_evaluated_against_gold(cli, examples):
    assert cli("evaluate", *examples.glob("STS.gs.*")).code == 2


def test_one_set_is_picked_by_name(cli, examples, runs):
    assert (
        cli("predict", examples / "news", "--model", "cosine").out
        == (runs[0] / "STS.output.news.txt").read_text()
    )
    assert "choose from everyday, news" in cli("predict", examples / "sport").err
    assert "name one with -o" in cli("predict", examples).err


def test_compare_tests_the_weighted_mean(cli, examples, runs):
    result = json.loads(cli("compare", examples, *runs, "--json").out)
    difference = np.mean(by_hand(examples, runs[0])) - np.mean(by_hand(examples, runs[1]))
    assert result["difference"] == pytest.approx(difference)
    assert result["interval"][0] < difference < result["interval"][1]


def test_tables_are_written_in_markdown_and_latex(cli, examples, runs):
    markdown = cli("evaluate", examples, runs[0], "--format", "markdown").out.splitlines()
    assert [line.split("|")[1].strip() for line in markdown[2:5]] == ["everyday", "news", "weighted mean"]
    latex = cli("compare", examples, *runs, "--format", "latex").out
    assert latex.startswith("\\begin{tabular}{lrrrrrr}")
    assert "95\\% interval" in latex


def test_an_ablation_fits_a_terminal_and_scores_held_out_sets(cli, examples, tmp_path):
    command = ["ablate", examples / "news", "--features", "cosine,mismatch", "--test", examples / "everyday"]
    assert max(map(len, cli(*command, "--plot", tmp_path / "a.svg").out.splitlines())) <= 80
    whole, *others = json.loads(cli(*command, "--json").out)["subsets"]
    without = next(row for row in others if row["kind"] == "without" and "cosine" not in row["features"])
    assert without["difference"] == pytest.approx(without["pearson"] - whole["pearson"])
    assert without["interval"][1] < 0
    model = cnrc_sts.train(examples / "news", features="cosine,mismatch")
    cnrc_sts.predict_file(model, examples / "everyday", tmp_path / "scores.txt")
    expected = cnrc_sts.evaluate((examples / "STS.gs.everyday.txt", tmp_path / "scores.txt"))[
        "weighted_pearson"
    ]
    assert list(whole["tests"].values()) == pytest.approx([expected], abs=1e-4)


def test_the_output_for_another_set_is_refused(cli, examples, tmp_path):
    (tmp_path / "STS.output.everyday.txt").write_bytes((examples / "STS.gs.everyday.txt").read_bytes())
    outcome = cli("evaluate", examples / "STS.gs.news.txt", tmp_path / "STS.output.everyday.txt")
    assert (outcome.code, "the output for another set" in outcome.err) == (2, True)


def test_an_ablation_warns_of_a_test_set_that_it_trained_on_and_gives_a_constant_no_credit(examples):
    @cnrc_sts.feature
    def always_one(pair):
        return 1.0

    with pytest.warns(cnrc_sts.StsWarning, match="test set news are in the training data too"):
        result = cnrc_sts.ablate(examples, features="length_mismatch,always_one", test=examples / "news")
    assert [row["pearson"] for row in result["subsets"] if row["features"] == ["always_one"]] == [0, 0]
