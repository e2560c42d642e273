"""The risk, its thresholds, the second opinion and the ceilings of the score."""

import json
import math
from dataclasses import replace

import pytest

import cnrc_sts
from cnrc_sts.features.flags.risk import Curve, RiskModel, SecondOpinion, chance_of_error
from cnrc_sts.networks.joint import JointEncoder

SOUND = "El perro duerme en el jardín.", "The dog is sleeping in the garden."
WRONG = SOUND[0], "The horse is sleeping in the garden."


@pytest.fixture(scope="module")
def balanced():
    return cnrc_sts.load()


@pytest.fixture(scope="module")
def best():
    return cnrc_sts.load("best")


@pytest.fixture
def judged(monkeypatch):
    """The pairs that go through the joint encoder."""
    seen, judge = [], JointEncoder.judge
    monkeypatch.setattr(JointEncoder, "judge", lambda self, pairs: seen.extend(pairs) or judge(self, pairs))
    return seen


def test_risk_on_paper():
    """The odds are e ** (-1 + 2 * 0.5 + ln 3) = 3, so p is 0.75. A rule of 0.6 leaves 0.25 * 0.4."""
    risk_model = RiskModel(-1.0, {"a": 2.0, "b": 1.0}, {"number": 0.6, "name": 0.9}, 0.5, {})
    chance = chance_of_error(risk_model, [0.5, math.log(3)])
    assert risk_model.risk(chance, []) == pytest.approx(0.75)
    assert risk_model.risk(chance, ["number", "language"]) == pytest.approx(0.9)


def test_the_threshold_goes_by_script_and_length_and_survives_json():
    curves = {"other": Curve([2, 12], [0.4, 0.2]), "Cyrl": Curve([2], [0.6])}
    second = SecondOpinion(1.0, {"b": 2.0}, Curve([0], [0.1]), Curve([3, 5], [1, 0.4]))
    assert [second.combined(0.5, 0.1, words) for words in (2, 9)] == [0.1, 0.5]
    risk_model = RiskModel(0.0, {"a": 1.0}, {}, 0.9, {}, curves, second)
    assert [risk_model.threshold("Latn", words) for words in (1, 7, 50)] == pytest.approx([0.4, 0.3, 0.2])
    assert risk_model.threshold("Cyrl", 7) == 0.6
    assert risk_model._replace(max_risks={}).threshold("Cyrl", 7) == 0.9
    assert RiskModel.of(json.loads(json.dumps(risk_model.content()))) == risk_model


def test_a_given_max_risk_is_held_against_the_risk_that_is_printed():
    second = SecondOpinion(1.0, {"b": 2.0}, Curve([0], [0.1]), Curve([0], [1]))
    fitted = RiskModel(0.0, {"a": 1.0}, {}, 0.3, {}, {"other": Curve([0], [0.3])}, second)
    assert not fitted.is_too_risky(0.2, 0.8, "Latn", 7)
    assert fitted._replace(max_risks={}).is_too_risky(0.2, 0.8, "Latn", 7)


def test_two_date_patterns_have_no_meaning_to_get_wrong(balanced):
    pairs = [("%d de %B de %Y", "%B %d, %Y"), ("Borrado el %d de %B de %Y", "Created on %B %d, %Y")]
    assert [each["flags"] for each in balanced.check(pairs, languages="es,en")] == [[], ["meaning"]]


def test_a_given_max_risk_holds_in_every_script(balanced):
    (own,), (lenient,) = (model.check([WRONG]) for model in (balanced, balanced.with_max_risk(0.99)))
    assert (own["flags"], lenient["flags"], lenient["risk"]) == (["meaning"], [], own["risk"])


def test_only_a_doubted_pair_gets_a_second_opinion_and_never_for_its_score(balanced, judged):
    balanced.predict([SOUND, WRONG])
    assert judged == []
    sound, wrong = balanced.check([SOUND, WRONG])
    assert judged == [WRONG]
    assert sound["risk"] < 0.05 < 0.5 < wrong["risk"]


def test_filter_needs_no_second_opinion(balanced, judged, tmp_path):
    (tmp_path / "pairs.txt").write_text("".join("\t".join(pair) + "\n" for pair in (SOUND, WRONG)))
    cnrc_sts.filter_file(balanced, tmp_path / "pairs.txt", tmp_path / "kept.txt")
    assert (judged, SOUND[1] in (tmp_path / "kept.txt").read_text()) == ([], True)


@pytest.mark.parametrize(
    ("pair", "languages"), [(("Rot", "Red"), "de,en"), (("Einstellungen", "Settings"), "de,en")]
)
def test_a_sound_label_raises_nothing(balanced, pair, languages):
    assert balanced.check([pair], languages=languages)[0]["flags"] == []


@pytest.mark.parametrize(
    ("flag", "languages", "foreign", "english"),
    [
        ("negation", "de,en", "Der Laden ist heute geöffnet.", "The shop is not open today."),
        ("negation", "ru,en", "Я не люблю кофе.", "I like coffee."),
        ("roles", "fr,en", "Le lion a tué le chasseur.", "The hunter killed the lion."),
        ("omission", "it,en", "Chiudi la finestra e spegni le luci della cucina.", "Close the window."),
        ("meaning", "de,en", "Der Hund schläft im Garten.", "The horse is sleeping in the garden."),
    ],
)
def test_the_networks_name_an_error_where_no_rule_can(balanced, flag, languages, foreign, english):
    assert balanced.check([(foreign, english)], languages=languages)[0]["flags"] == [flag]
    (alone,) = balanced.results([(foreign, english)], balanced.pipeline.expectation(languages), None, [flag])
    assert alone.flags == [flag]


@pytest.mark.parametrize("name", ["balanced", "best"])
@pytest.mark.parametrize(
    ("spanish", "sound", "wrong"),
    [
        ("La fábrica produce 300 coches al día.", *(f"The factory makes {n} cars a day." for n in (300, 30))),
        (
            "El vuelo no sale el lunes.",
            "The flight does not leave on Monday.",
            "The flight leaves on Monday.",
        ),
        ("El perro mordió al cartero.", "The postman was bitten by the dog.", "The postman bit the dog."),
    ],
)
def test_a_serious_error_scores_no_more_than_three_and_a_half(request, name, spanish, sound, wrong):
    high, low = request.getfixturevalue(name).predict([(spanish, sound), (spanish, wrong)])
    assert 1.5 < low <= 3.5 < 4 < high


@pytest.mark.parametrize(
    ("spanish", "english", "is_wrong"),
    [
        ("El dibujo es bidimensional.", "The drawing is in two dimensions.", False),
        ("Tome los comprimidos con agua.", "Take three tablets with water.", True),
    ],
)
def test_a_lone_number_in_words_counts_only_if_it_is_doubted(balanced, spanish, english, is_wrong):
    (result,) = balanced.check([(spanish, english)])
    assert ("number" in result["flags"], result["score"] <= 3.5) == (is_wrong, is_wrong)


def test_an_explanation_says_what_a_ceiling_took(balanced):
    pair = "El saldo es de -300 euros.", "The balance is 300 euros."
    limited, unlimited = balanced.explain(*pair), replace(balanced, ceilings=None).score(*pair)
    worst = limited["influences"][0]
    assert (limited["score"], "limits the score" in worst["sentence"]) == (3.4, True)
    assert worst["points"] == pytest.approx(3.4 - unlimited)


def test_a_saved_copy_keeps_the_ceilings_and_the_second_opinion(balanced, tmp_path):
    balanced.save(tmp_path / "copy")
    copy = cnrc_sts.load(tmp_path / "copy")
    assert (copy.ceilings, copy.risk_model) == (balanced.ceilings, balanced.risk_model)


def test_qa_scores_unrelated_texts_under_two():
    assert cnrc_sts.load("qa").score("El gato duerme en el sofá.", "Interest rates rose last quarter.") < 2


@pytest.mark.parametrize(
    ("english", "foreign", "language", "words"),
    [
        ("Take 2 tablets every 8 hours.", "Tome 8 comprimidos cada 2 horas.", "es", [["2", "8"], ["8", "2"]]),
        ("It is -5 degrees outside.", "Hace 5 grados fuera.", "es", [["-5"], ["5"]]),
        (
            "We are closed on Tuesday.",
            "Wir haben am Donnerstag geschlossen.",
            "de",
            [["Tuesday"], ["Donnerstag"]],
        ),
    ],
)
def test_a_wrong_number_is_one_finding_with_all_that_differs(balanced, english, foreign, language, words):
    explanation = balanced.explain(english, foreign, languages=f"en,{language}")
    assert [(flag["name"], flag["words"]) for flag in explanation["flags"]] == [("number", words)]
    assert explanation["score"] <= 3.5
