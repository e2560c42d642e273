"""The comparer and the entailment network beside their PyTorch originals, and the formula of risk."""

import math

import numpy as np
import pytest

import cnrc_sts
from cnrc_sts.features.resources import Resources
from cnrc_sts.networks.encoder import Encoder, PieceStates
from cnrc_sts.networks.hub import DEFAULT_ENCODER, NLI, HubModel, download
from cnrc_sts.networks.tuned import COMPARER, save_tuned, tuned_named
from cnrc_sts.scoring.risk import Checking

SOUND = "Gira a la izquierda en el semáforo.", "Turn left at the traffic lights."
WRONG = SOUND[0], "Turn right at the traffic lights."


def test_the_head_gives_on_numpy_what_it_gave_in_tuning():
    import torch

    from cnrc_sts.features.comparer.network import Head

    tuned, generator = tuned_named(COMPARER), np.random.default_rng(0)
    head, weights = Head(384, tuple(tuned.content["distances"])), tuned.head()
    head.load_state_dict({name: torch.from_numpy(weights[name]) for name in head.state_dict()})
    states, ids = generator.normal(0.3, 1, (2, 9, 384)).astype(np.float32), generator.integers(5, 20, (2, 9))
    present = np.arange(9) < [[9], [6]]
    with torch.no_grad():
        expected = head(*map(torch.from_numpy, (states, ids, present)))
    sides = (PieceStates(ids[at, own].tolist(), states[at, own], []) for at, own in enumerate(present))
    found = Resources({"encoder": COMPARER}).comparer.compare(*sides)
    assert found[:2] == pytest.approx((expected.similarity.item(), expected.error.item()), abs=1e-3)
    assert found.wrong[1] == pytest.approx(expected.wrong[1, 1:5].numpy(), abs=1e-3)


def test_the_entailment_network_agrees_with_transformers():
    import torch
    from transformers import AutoModelForSequenceClassification

    ours = Resources().entailment
    network = AutoModelForSequenceClassification.from_pretrained(download(HubModel(NLI)), dtype=torch.float32)
    first, second = (ours.tokenizer.encode(text).ids for text in WRONG)
    with torch.no_grad():
        chances = network(torch.tensor([second + first[1:]])).logits.softmax(dim=1)[0].numpy()
    assert ours.read(*WRONG).chances[0] == pytest.approx(chances, abs=2e-3)


def test_saved_changes_are_within_half_a_step(tmp_path):
    change = np.random.default_rng(0).normal(0, 0.01, (20, 300)).astype(np.float32)
    save_tuned(tmp_path / "saved", {}, {"weight": change}, {"bias": np.array([0.5], np.float32)})
    saved = tuned_named(str(tmp_path / "saved"))
    assert (np.abs(saved.changes()["weight"] - change).max(axis=1) <= 0.23 * change.std(axis=1)).all()
    assert saved.head()["bias"].tolist() == [0.5]


def test_risk_on_paper():
    """The odds are e ** (-1 + 2 * 0.5 + ln 3) = 3, so p is 0.75. A rule of 0.6 leaves 0.25 * 0.4."""
    checking = Checking(-1.0, {"a": 2.0, "b": 1.0}, {"number": 0.6, "name": 0.9}, 0.5, {})
    assert checking.risk([0.5, math.log(3)], []) == pytest.approx(0.75)
    assert checking.risk([0.5, math.log(3)], ["number", "language"]) == pytest.approx(0.9)


@pytest.mark.parametrize("name", ["balanced", "best"])
def test_a_wrong_word_raises_the_risk_and_is_pointed_at(name):
    model = cnrc_sts.load(name)
    sound, wrong = (model.explain(*pair) for pair in (SOUND, WRONG))
    assert (sound["flags"], sound["risk"] < 0.5 < wrong["risk"]) == ([], True)
    assert [(flag["name"], flag["words"]) for flag in wrong["flags"]] == [
        ("meaning", [["izquierda"], ["right"]])
    ]


def test_balanced_encodes_each_text_once_with_flags(monkeypatch):
    encoded, encode = [], Encoder.encode
    model = cnrc_sts.load("balanced")
    model.check([SOUND])
    monkeypatch.setattr(
        Encoder, "encode", lambda self, texts, tokens: encoded.extend(texts) or encode(self, texts, tokens)
    )
    pair = "El perro mordió al cartero.", "The postman bit the dog."
    assert "roles" in model.check([pair])[0]["flags"]
    assert sorted(encoded) == sorted(pair)


def test_another_encoder_inherits_no_thresholds(examples):
    model = cnrc_sts.train(examples, encoder=DEFAULT_ENCODER)
    assert model.feature_names == cnrc_sts.load("balanced@1").feature_names
    assert "risk" not in model.check([WRONG])[0]
    assert "risk" in cnrc_sts.train(examples).check([WRONG])[0]


def test_the_comparer_learns_a_users_own_term(cli, tmp_path):
    things = {"mesa": "table", "casa": "house", "puerta": "door", "silla": "chair", "cama": "bed"}
    things |= {
        "calle": "street",
        "tienda": "shop",
        "cocina": "kitchen",
        "ventana": "window",
        "torre": "tower",
    }
    rows = [
        f"{verb} la {spanish} con el zumbo.\t{order} the {english} with the {tool}.\t{error}\t{tool * error}"
        for spanish, english in things.items()
        for verb, order in (("Limpia", "Clean"), ("Pinta", "Paint"), ("Mide", "Measure"))
        for error, tool in enumerate(["brush", "hammer"])
    ]
    (tmp_path / "marked.tsv").write_text("\n".join(["es\ten\terror\twords", *rows]), encoding="utf-8")
    outcome = cli(
        "build", "comparer", "--errors", tmp_path / "marked.tsv", "--epochs", 8, "-o", tmp_path / "own"
    )
    assert (outcome.code, outcome.err, "Tuned on 54 pairs" in outcome.out) == (0, "", True)
    pairs = [
        ("Lava la pared con el zumbo.", f"Wash the wall with the {tool}.") for tool in ("brush", "hammer")
    ]
    before, after = (
        [each["risk"] for each in cnrc_sts.load(name).check(pairs)] for name in ("balanced", tmp_path / "own")
    )
    assert after[1] - after[0] > before[1] - before[0] + 0.1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("es\ten\nHola\tHello\n", "a column named error"),
        ("es\ten\terror\nHola\tHello\tmaybe\n", "line 2: error must be 1 or 0"),
        ("es\ten\terror\twords\nHola\tBye\t1\tHello\n", "neither text holds 'Hello'"),
        ("es\ten\terror\nHola\tHello\t0\n", "at least 10 usable pairs"),
    ],
)
def test_marked_errors_that_cannot_be_used_say_why(cli, tmp_path, content, message):
    (tmp_path / "marked.tsv").write_text(content)
    outcome = cli("build", "comparer", "--errors", tmp_path / "marked.tsv", "-o", tmp_path / "own")
    assert (outcome.code, message in outcome.err, (tmp_path / "own").exists()) == (2, True, False)
