"""A reported figure is fit to quote: it is nested, on unmet pairs, and stands alone."""

import json
import warnings

import numpy as np
import pytest

import cnrc_sts
from cnrc_sts import StsWarning
from cnrc_sts.assessment import exclusion
from cnrc_sts.assessment.datasets import read_datasets
from cnrc_sts.base.storage import SHIPPED
from cnrc_sts.networks import tuned
from cnrc_sts.networks.fingerprints import fingerprints_of, save_fingerprints, shares_a_sentence
from cnrc_sts.scoring.presets import feature_names


@pytest.fixture(scope="module")
def scored(examples):
    sets = read_datasets(examples)
    return cnrc_sts.Dataset(
        "all", [pair for each in sets for pair in each.pairs], [x for each in sets for x in each.gold]
    )


@pytest.fixture
def comparer_met(monkeypatch):
    """Make the comparer's record that of some pairs, by their second texts alone."""
    return lambda pairs: monkeypatch.setattr(
        tuned.Tuned, "met", lambda _: fingerprints_of(b for _, b in pairs)
    )


def noise_table(seed, rows=60, width=10):
    random = np.random.default_rng(seed)
    return [
        {
            "es": "uno",
            "en": f"{seed}",
            "score": 5 * random.random(),
            **{f"x{at}": random.random() for at in range(width)},
        }
        for _ in range(rows)
    ]


def test_the_shipped_comparer_knows_a_caption_that_it_met_and_no_new_sentence():
    pairs = [
        ("Otra cosa.", "a man is playing a  LARGE flute"),
        ("Otra cosa más.", "Nine owls audit my kettle."),
    ]
    assert shares_a_sentence(pairs, tuned.tuned_named("comparer").met()).tolist() == [True, False]


def test_data_that_the_comparer_has_largely_met_gets_the_untuned_preset(scored, comparer_met):
    comparer_met(scored.pairs[:40])
    with pytest.warns(StsWarning, match="tuned on 83% of these pairs, so the preset is untuned"):
        model = cnrc_sts.train(scored)
    assert (model.training["preset"], model.feature_names) == ("untuned", feature_names("untuned"))
    assert model.training == cnrc_sts.train(scored, preset="untuned").training
    assert model.training["cross_validated_pairs"] == 48


@pytest.mark.parametrize(
    "asked", [{"preset": "balanced"}, {"features": "comparer"}, {"features": "cosine", "encoder": "comparer"}]
)
def test_tuned_features_get_no_figure_from_pairs_that_were_met(scored, comparer_met, asked):
    comparer_met(scored.pairs)
    record = cnrc_sts.train(scored, **asked).training
    assert (record["cross_validated_pearson"], record["cross_validated_pairs"]) == (None, 0)


def test_the_figure_is_from_the_unmet_pairs_alone(scored, comparer_met):
    """With the gold of the met pairs reversed, a figure that counted them would be near zero."""
    comparer_met(scored.pairs[:14])
    spoiled = cnrc_sts.Dataset("all", scored.pairs, [*(5 - x for x in scored.gold[:14]), *scored.gold[14:]])
    options = {"features": "compared_similarity", "isotonic": "no"}
    record = cnrc_sts.train(spoiled, **options).training
    assert record["cross_validated_pairs"] == 34
    comparer_met([])
    assert (
        record["cross_validated_pearson"]
        > cnrc_sts.train(spoiled, **options).training["cross_validated_pearson"] + 0.4
    )


def test_the_commands_say_why_there_is_no_figure(cli, examples, scored, comparer_met, tmp_path):
    comparer_met(scored.pairs)
    trained = cli("train", examples, "--features", "comparer", "-o", tmp_path / "model").out
    assert "Pearson: none for want of pairs that no tuned network has met" in trained
    command = [
        "ablate",
        examples / "news",
        "--features",
        "cosine",
        "--subset",
        "worst_word",
        "--test",
        examples / "everyday",
    ]
    rows = json.loads(cli(*command, "--json").out)["subsets"]
    assert {row["kind"] for row in rows if row["pearson"] is None} == {"listed"}
    assert [row["tests"]["everyday"] is None for row in rows] == [row["pearson"] is None for row in rows]
    assert "worst_word: on the 0 pairs" in cli(*command).out
    assert cli("ablate", examples, "--features", "comparer", "--plot", tmp_path / "a.png").code == 0


def test_a_comparer_with_no_record_gives_no_figure(scored, examples):
    old = examples.parent / "tests" / "release" / "saved-0.2" / "comparer"
    with pytest.warns(StsWarning, match="has no record of the pairs that it met"):
        assert (
            cnrc_sts.train(scored, features="cosine", encoder=old).training["cross_validated_pearson"] is None
        )


def test_choosing_among_noise_earns_nothing(monkeypatch):
    noise = ",".join(f"column:x{at}" for at in range(10))
    monkeypatch.setitem(
        cnrc_sts.scoring.presets.PRESETS, "noise", cnrc_sts.scoring.presets.Preset(noise, "ranked", 0)
    )
    figures = [
        cnrc_sts.train(noise_table(seed), preset="noise").training["cross_validated_pearson"]
        for seed in range(16)
    ]
    assert np.mean(figures) < 0.03
    result = cnrc_sts.ablate(noise_table(0), preset="noise")
    assert result["cross_validated_pearson"] == result["subsets"][-1]["pearson"] == figures[0]
    assert result["same_folds_pearson"] > figures[0] + 0.05
    assert 0 < sum(result["kept"].values()) < 10


def test_a_row_does_not_depend_on_the_other_rows(examples):
    alone = cnrc_sts.ablate(examples, features="sentence,mismatch")
    beside = cnrc_sts.ablate(examples, features="sentence,mismatch", subsets=["compared_similarity"])
    assert [row for row in beside["subsets"] if row["kind"] != "listed"] == alone["subsets"]
    assert beside["resources"]["encoder"] == alone["resources"]["encoder"]
    assert "|encoder:paraphrase-multilingual-MiniLM-L12-v2|" in alone["signature"]
    row = next(row for row in alone["subsets"] if row["label"] == "only cosine")
    assert row["pearson"] == cnrc_sts.train(examples, features="cosine").training["cross_validated_pearson"]


def test_a_features_value_does_not_depend_on_the_others(scored):
    cosine, compared, both = (
        cnrc_sts.PairFeatures(names).transform(scored.pairs[:6])
        for names in ("cosine", "compared_similarity", "cosine,compared_similarity")
    )
    assert both.tolist() == np.hstack([cosine, compared]).tolist()
    assert compared[:, 0].tolist() == cnrc_sts.load().features(scored.pairs[:6])[:, 0].tolist()


def test_the_layers_are_set_side_by_side_and_can_be_forced():
    """The gold is a steep curve of x0, which only the isotonic layer can follow."""
    training, test = (
        [row | {"score": 5 * row["x0"] ** 6} for row in noise_table(seed, 120)] for seed in (0, 1)
    )
    options = {"features": "column:x0,column:x1"}
    for row in cnrc_sts.ablate(training, test=test, **options)["layers"]:
        assert row["top_feature"] == pytest.approx(row["linear"], abs=0.02)
        assert row["isotonic"] > 0.98 > 0.9 > row["linear"]
    kept = [
        cnrc_sts.train(training, isotonic=each, **options).training["isotonic"]
        for each in ("auto", "yes", "no")
    ]
    assert kept == [True, True, False]


def test_a_test_set_with_its_sides_swapped_is_noticed(scored):
    swapped = cnrc_sts.Dataset("swapped", [(b.upper(), a) for a, b in scored.pairs[:12]], scored.gold[:12])
    with pytest.warns(StsWarning, match="12 pairs of the test set swapped are in the training data"):
        cnrc_sts.ablate(scored, features="length_mismatch", test=swapped)


def test_excluding_a_translated_set_excludes_the_year_that_it_comes_from(scored, tmp_path, monkeypatch):
    assert all((SHIPPED / "fingerprints" / f"{year}.npz").is_file() for year in exclusion.ORIGINALS)
    monkeypatch.setattr(exclusion, "SHIPPED_FINGERPRINTS", tmp_path)
    save_fingerprints(
        tmp_path / "sts2016-en-test.npz", fingerprints_of(second for _, second in scored.pairs[:3])
    )
    translated, unrelated = (
        cnrc_sts.Dataset("test", [("Una traducción.", english)], [5])
        for english in (scored.pairs[0][1], "Other.")
    )
    records = [
        cnrc_sts.train(scored, features="length_mismatch", exclude=each).training
        for each in (translated, unrelated)
    ]
    assert [record["excluded"] for record in records] == [3, 0]


def test_tiny_sets_count_together_and_a_dropped_one_is_not_counted():
    rows = [row | {"x0": row["score"]} for row in noise_table(0, 85)]
    backwards = [row | {"x0": 5 - row["score"]} for row in rows[:10]]
    tiny = [rows[start : start + 9] for start in range(10, 82, 9)]
    with warnings.catch_warnings(action="ignore"):
        record = cnrc_sts.train([backwards, *tiny], features="column:x0", isotonic="no").training
        assert record["cross_validated_pearson"] == pytest.approx((72 - 10) / 82, abs=0.02)
        assert (
            cnrc_sts.train([rows[:82], rows[82:]], features="column:x0").training["cross_validated_pairs"]
            == 82
        )


def test_a_partly_met_test_set_says_how_many_pairs_count(scored, comparer_met):
    comparer_met(scored.pairs[:10])
    training = scored.only(at >= 36 for at in range(48))
    with pytest.warns(StsWarning) as warned:
        assert cnrc_sts.ablate(training, features="worst_word", test=scored)["tests"] == [
            {"name": "all", "pairs": 38}
        ]
    assert "has met 10 pairs of the test set all, so its figures are from the other 38" in str(
        warned[-1].message
    )
