import json

import pytest

import cnrc_sts
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.review import report
from cnrc_sts.scoring.result import Result


def test_an_explanation_adds_up_and_points_at_words(cli):
    texts = "The dog bit three postmen.", "El perro mordió a dos carteros."
    explanation = json.loads(cli("explain", *texts, "--json").out)
    assert f"{explanation['score']:.4f}\n" == cli("score", *texts).out
    total = explanation["baseline"] + sum(feature["contribution"] for feature in explanation["features"])
    assert total == pytest.approx(explanation["linear_score"])
    assert ["dog", "perro"] in [link["words"] for link in explanation["aligned"]]
    assert [(flag["name"], flag["words"]) for flag in explanation["flags"]] == [
        ("number", [["three"], ["dos"]])
    ]
    assert [side["frames"][0]["agent"] for side in explanation["sides"]] == [["The dog"], ["El perro"]]
    assert "number: three / dos" in cli("explain", *texts).out


def test_an_explanation_shows_the_translation_that_was_used():
    english, spanish = cnrc_sts.load("mt1").explain("The house is big.", "La casa es grande.")["sides"]
    assert (english["translation"], spanish["translation"]) == (None, "The house is big.")


def test_an_empty_side_is_explained(cli, tmp_path):
    assert cli("explain", "", "Hello.", "--html", tmp_path / "page.html").out.startswith(
        "0.0000 of 5 (a side is empty)"
    )


def test_reasons_come_first_and_opposites_are_not_partners(cli):
    texts = "Gira a la izquierda en el semáforo.", "Turn right at the traffic light."
    explanation = json.loads(cli("explain", *texts, "--json").out)
    assert explanation["reasons"][0] == "A word or phrase says something else: “izquierda” against “right”."
    assert ["izquierda", "right"] not in [link["words"] for link in explanation["aligned"]]
    assert "equivalent:" not in explanation["meaning"]
    printed = cli("explain", *texts).out
    assert printed.index("something else") < printed.index("Details")


def test_unrelated_pairs_do_not_crowd_a_flag_out_of_the_report(monkeypatch):
    monkeypatch.setattr(report, "WORST_SHOWN", 1)
    monkeypatch.setattr(report, "WORST_SHOWN_PER_FLAG", 2)
    review, number = report.Review("a model"), [Finding("number", [], [])]
    for score, findings in [
        (0.1, number),
        (0.2, number),
        (0.3, number),
        (4, number),
        (3, number),
        (5, []),
        (None, []),
    ]:
        review.add(None, score and Result(score, None, findings), None, None)
    assert [entry.result.score for entry in review.worst()] == [0.1, 3, 4]
    assert (sum(review.histogram), review.histogram[-1], review.skipped) == (6, 1, 1)
