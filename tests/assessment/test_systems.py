"""Several systems in one table, and the official names of outputs."""

import json

import numpy as np
import pytest

import cnrc_sts
from cnrc_sts.assessment.systems import holm

NOISE = {"base": 0.5, "good_one": 0.1, "twin": 0.5}


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    """Two sets. `twin` is the baseline with one score changed."""
    folder, random = tmp_path_factory.mktemp("year"), np.random.default_rng(0)
    for run in ["gold", *NOISE]:
        (folder / run).mkdir()
    for name in ("news", "surprise.forum"):
        gold, noise = random.uniform(2, 3, 60), random.uniform(-1, 1, 60)
        (folder / "gold" / f"STS.input.{name}.txt").write_text("a\tb\n" * 60)
        np.savetxt(folder / "gold" / f"STS.gs.{name}.txt", gold)
        np.savetxt(folder / "base" / f"STS.output.{name}.txt", gold + 0.5 * noise)
        np.savetxt(folder / "good_one" / f"STS2016.OUTPUT.Team.run.1.{name}.txt", gold + 0.1 * noise)
        np.savetxt(folder / "twin" / f"STS.sys.{name}.txt", [gold[0], *(gold + 0.5 * noise)[1:]])
    return folder


@pytest.fixture
def evaluate(cli, year, monkeypatch):
    monkeypatch.chdir(year)
    monkeypatch.setattr("cnrc_sts.assessment.evaluation._RESAMPLES", 300)
    return lambda *arguments: cli("evaluate", *arguments)


def test_holms_correction_on_paper():
    """In order: 0.01 * 4, 0.02 * 3, then 0.025 * 2 raised to the one before it, and 0.6 * 1."""
    assert holm([0.02, 0.6, 0.01, 0.025]) == pytest.approx([0.06, 0.6, 0.04, 0.06])
    assert holm([0.7, 0.8]) == [1, 1]


def test_each_run_gives_what_it_would_alone_and_is_tested_against_the_baseline(evaluate):
    table = json.loads(evaluate("gold", "good_one", "twin", "base", "--baseline", "base/", "--json").out)
    assert table["systems"] == {run: json.loads(evaluate("gold", run, "--json").out) for run in NOISE}
    assert table["best"] == {column: ["good_one"] for column in ("news", "surprise.forum", "weighted mean")}
    marks = {run: [test["significant"] for test in tests.values()] for run, tests in table["tests"].items()}
    assert marks == {"good_one": [True] * 3, "twin": [False] * 3}
    test = table["tests"]["good_one"]["news"]
    assert (test["p_value"], test["corrected_p_value"]) == pytest.approx((1 / 301, 6 / 301))
    assert table["signature"].endswith("|holm:6")


@pytest.mark.parametrize(
    ("format", "name", "cell"),
    [
        ("text", "good_one", "**%s**†"),
        ("markdown", "good_one", "**%s**†"),
        ("latex", r"good\_one", r"\textbf{%s}$^\dagger$"),
    ],
)
def test_the_best_is_bold_and_a_real_lead_is_marked(evaluate, format, name, cell):
    mean = cnrc_sts.evaluate(("gold", "good_one"))["weighted_pearson"]
    lines = evaluate("gold", "good_one", "twin", "--baseline", "base", "--format", format).out.splitlines()
    assert cell % f"{mean:.4f}" in next(line for line in lines if name in line)
    assert not {"*", "†", "$", "{"} & set(next(line for line in lines if "twin" in line))


def test_runs_are_told_from_pairs_of_gold_and_system(evaluate, year):
    assert list(json.loads(evaluate("gold", *NOISE, "--json").out)["systems"]) == list(NOISE)
    assert len(json.loads(evaluate("gold/news", "base", "gold/forum", "twin", "--json").out)["sets"]) == 2
    files = [*sorted(year.glob("gold/STS.gs.*")), *sorted((year / "good_one").iterdir(), reverse=True)]
    assert json.loads(evaluate(*files, "--json").out)["weighted_pearson"] > 0.95
    assert "has no partner" in evaluate(files[0], "a.txt", "b.txt").err
    assert "the output for another set" in evaluate(files[0], files[2]).err
