import json

import pytest

import cnrc_sts
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.formats.rows import Place, Row
from cnrc_sts.review import report
from cnrc_sts.review.project import Project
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


@pytest.mark.parametrize(
    ("texts", "differing"),
    [
        (
            ("Abra la puerta antes de salir.", "Close the window before you leave."),
            [[["Abra"], ["Close"]], [["puerta"], ["window"]]],
        ),
        (
            ("Gira a la izquierda el lunes.", "Turn right on Tuesday."),
            [[["lunes"], ["Tuesday"]], [["izquierda"], ["right"]]],
        ),
        (
            ("Vendió 300 coches y 20 motos.", "He sold 30 cars and 25 motorbikes."),
            [[["300"], ["30"]], [["20"], ["25"]]],
        ),
        (("Los precios subieron mucho.", "Dogs bark at night."), [[[], []]]),
    ],
)
def test_two_errors_are_two_differences_with_a_reason_each(texts, differing):
    explanation = cnrc_sts.load().explain(*texts)
    assert [each["words"] for each in explanation["differences"]] == differing
    assert len(explanation["reasons"]) == len(differing)


def test_what_lowered_a_score_is_said_in_plain_words():
    explanation = cnrc_sts.load().explain("La empresa vendió 300 coches.", "The company sold 30 cars.")
    assert [each["sentence"] for each in explanation["influences"] if each["points"] < 0] == [
        "Something important seems to differ, which limits the score.",
        "The numbers differ.",
    ]


def test_an_error_is_the_first_reason_however_low_the_score():
    explanation = cnrc_sts.load().explain("Los precios subieron mucho.", "Dogs bark at {name}.")
    assert explanation["reasons"][0].endswith("lost, added or changed: “{name}” in the English text.")


def reviewed(results, most_of_a_flag):
    review = report.Review("a model", Project.of([]), most_of_a_flag)
    for result in results:
        review.add(Row(1, ("a", "b"), (), (), None), result, Place("a.txt", 1, ""), None)
    return review


def test_unrelated_pairs_do_not_crowd_a_flag_out_of_the_report_of_a_stream(monkeypatch):
    monkeypatch.setattr(report, "MOST_UNFLAGGED", 1)
    flagged = [Result(score, None, [Finding("number", [], [])]) for score in (0.1, 0.2, 0.3, 4, 3)]
    results = [*flagged, Result(5), Result(4.5), None]
    review = reviewed(results, most_of_a_flag=3)
    assert [entry.result.score for entry in review.worst()] == [0.1, 3, 4, 4.5]
    assert (sum(review.histogram), review.histogram[-1], review.skipped) == (7, 1, 1)
    assert len(reviewed(results, most_of_a_flag=None).worst()) == 6


@pytest.mark.parametrize(
    ("language", "translation", "english", "words"),
    [
        ("zh", "本周所有外套七折。", "All coats are 30% off this week.", []),
        ("fr", "L'assistance est disponible 24 h/24 et 7 j/7.", "Support is available 24/7.", []),
        ("de", "Der Zug fährt um halb acht.", "The train leaves at 7:30.", []),
        ("zh", "我买了三个苹果。", "I bought 3 oranges.", [[["苹果"], ["oranges"]]]),
    ],
)
def test_equal_numbers_are_not_blamed_and_hide_no_neighbour(language, translation, english, words):
    explanation = cnrc_sts.load().explain(translation, english, languages=f"{language},en")
    assert [flag["words"] for flag in explanation["flags"]] == words
