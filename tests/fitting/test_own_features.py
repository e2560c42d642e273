"""Columns, plugins, data frames and the other output layers."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import cnrc_sts
from cnrc_sts import InputError
from cnrc_sts.assessment.datasets import read_datasets


@pytest.fixture(scope="module")
def table(examples):
    rows = [
        (*pair, gold)
        for each in read_datasets(examples)
        for pair, gold in zip(each.pairs, each.gold, strict=True)
    ]
    return pd.DataFrame(rows, columns=["sentence1", "sentence2", "score"]).assign(rival=lambda t: t.score / 5)


def test_another_systems_column_is_a_feature(cli, table, tmp_path):
    table.to_csv(tmp_path / "pairs.csv", index=False)
    cli("train", tmp_path / "pairs.csv", "--features", "column:rival", "--ridge", 0, "-o", tmp_path / "model")
    scores = np.array(
        cli("predict", tmp_path / "pairs.csv", "--model", tmp_path / "model").out.split(), float
    )
    assert np.corrcoef(scores, table.score)[0, 1] > 0.995
    assert "give it a table that has that column" in cli("score", "a", "b", "--model", tmp_path / "model").err


def test_a_model_names_the_plugin_that_it_lacks(examples, tmp_path):
    def run(*arguments):
        return subprocess.run([sys.executable, "-m", "cnrc_sts", *arguments], capture_output=True, text=True)

    plugin, model = ["--plugin", examples / "question.py"], tmp_path / "model"
    assert (
        run("train", examples, "--features", "mismatch,question_mismatch", *plugin, "-o", model).returncode
        == 0
    )
    assert (
        "needs the plugin that defines question_mismatch"
        in run("score", "¿Sí?", "Yes.", "--model", model).stderr
    )
    assert "question_mismatch" in run("explain", "¿Sí?", "Yes.", "--model", model, *plugin).stdout


def test_a_notebooks_feature_is_never_served_stale(table):
    cell = {"cnrc_sts": cnrc_sts, "known": dict(zip(table.sentence1, table.score, strict=True))}
    exec(
        "@cnrc_sts.feature\ndef looked_up(p): return known.get(p.source.text, known.get(p.target.text, 0))",
        cell,
    )

    def score():
        return cnrc_sts.train(table, features="looked_up").training["cross_validated_pearson"]

    assert score() > 0.9
    cell["known"] = dict(zip(table.sentence1, np.random.default_rng(0).random(len(table)), strict=True))
    assert score() < 0.5


def test_a_built_in_name_cannot_be_taken():
    def cosine(pair):
        return 1.0

    with pytest.raises(InputError, match="cosine is the name of a built-in"):
        cnrc_sts.feature(cosine)


def test_frames_and_dicts_are_read_as_files_are(table):
    model, pairs = cnrc_sts.load("fast"), list(zip(table.sentence1, table.sentence2, strict=True))
    expected = model.predict(pairs).tolist()
    assert model.predict(table).tolist() == model.predict(table.to_dict("records")).tolist() == expected
    gaps = pd.DataFrame({"id": [1, 2], "es": ["Hola.", None], "en": [np.nan, "Hello."]})
    assert [(each["score"], each["flags"]) for each in model.check(gaps)] == [(0, ["empty"])] * 2


@pytest.mark.parametrize("layer", ["svr", "boosting"])
def test_other_layers_are_saved_explained_and_ablated(table, tmp_path, layer):
    options = {"features": "cosine,mismatch", "layer": layer}
    model = cnrc_sts.train(table, **options)
    assert model.training["cross_validated_pearson"] > 0.75
    model.save(tmp_path / "model")
    assert [path.name for path in (tmp_path / "model").iterdir()] == ["model.json"]
    assert cnrc_sts.load(tmp_path / "model").predict(table).tolist() == model.predict(table).tolist()
    explanation = model.explain("El gato duerme.", "Interest rates rose.")
    points = {each["name"]: each["contribution"] for each in explanation["features"]}
    assert explanation["baseline"] + sum(points.values()) == pytest.approx(explanation["linear_score"])
    assert min(points, key=points.get) == "cosine"
    whole = cnrc_sts.ablate(table, **options)["subsets"][0]
    assert whole["pearson"] == pytest.approx(model.training["cross_validated_pearson"])


def test_whole_numbers_are_a_frames_labels_where_it_has_them():
    import pandas as pd

    model, pair = cnrc_sts.load("fast"), ("El gato duerme.", "The cat is asleep.")
    assert model.predict(pd.DataFrame([[7, *pair]]), columns=[1, 2]).tolist() == [model.score(*pair)]


def define(body):
    exec(f"@cnrc_sts.feature\ndef edited(pair):\n    {body}", {"cnrc_sts": cnrc_sts, "np": np})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("pair.source.text.endswith('?')", "pair.source.text.endswith('!')"),
        ("len(pair.source.text)", "1.001 * len(pair.source.text)"),
        ("pair.contextual_similarity.max() / 400", "pair.contextual_similarity.max() / 320"),
        ("'insulina' in pair.source.text", "-5 * ('insulina' in pair.source.text)"),
    ],
)
def test_a_changed_feature_is_refused_and_a_new_comment_is_not(table, tmp_path, before, after):
    pair = "¿Duerme el gato?", "Is the cat asleep?"
    define(f"return float({before})")
    model = cnrc_sts.train(table, features="length_mismatch,edited")
    model.save(tmp_path / "model")
    score = model.score(*pair)
    define(f"return float(  {before})  # A new comment.")
    assert cnrc_sts.load(tmp_path / "model").score(*pair) == score
    define(f"return float({after})")
    for use in (lambda: cnrc_sts.load(tmp_path / "model"), lambda: model.score(*pair)):
        with pytest.raises(cnrc_sts.ResourceError, match="the feature edited has changed"):
            use()
    assert table.sentence1[0] not in (tmp_path / "model" / "model.json").read_text("utf-8")


def test_a_feature_that_is_random_is_not_taken_for_changed(table, tmp_path):
    define("return np.random.default_rng().random()")
    cnrc_sts.train(table, features="length_mismatch,edited").save(tmp_path / "model")
    assert 0 <= cnrc_sts.load(tmp_path / "model").score("Hola.", "Hello.") <= 5
