"""The comparer and the entailment network beside their PyTorch originals."""

from dataclasses import replace

import numpy as np
import pytest

import cnrc_sts
from cnrc_sts.features.comparer.examples import Example
from cnrc_sts.features.resources import Resources
from cnrc_sts.networks.encoder import Encoder, PieceStates
from cnrc_sts.networks.hub import DEFAULT_ENCODER, NLI, HubModel, download
from cnrc_sts.networks.tuned import COMPARER, save_tuned, tuned_named
from cnrc_sts.scoring.pipeline import Pipeline
from cnrc_sts.scoring.presets import feature_names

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
        expected = network(torch.tensor([second + first[1:]]), output_hidden_states=True)
    chances, [(turn, _)] = ours.read(*WRONG)
    assert chances[0] == pytest.approx(expected.logits.softmax(dim=1)[0].numpy(), abs=2e-3)
    tapped = torch.cat([expected.hidden_states[layer][0] for layer in (6, 9)], dim=1).numpy()
    assert [side.ids for side in turn] == [first, second]
    assert turn[0].states == pytest.approx(tapped[-len(first) :], abs=0.05)
    assert turn[1].states == pytest.approx(tapped[: len(second)], abs=0.05)


def test_the_entailment_head_tells_reversed_roles_from_a_passive_in_either_order():
    pairs = [
        ("El perro mordió al cartero.", english)
        for english in ("The postman was bitten by the dog.", "The postman bit the dog.")
    ]
    pipeline = Pipeline(Resources(), [["inferred_similarity", "inferred_error"]])
    passive, reversed_roles, turned = pipeline.matrix([*pairs, pairs[1][::-1]])
    assert passive[1] < reversed_roles[1] - 2
    assert passive[0] > reversed_roles[0]
    assert turned == pytest.approx(reversed_roles, abs=1e-3)


def test_saved_changes_are_within_half_a_step(tmp_path):
    change = np.random.default_rng(0).normal(0, 0.01, (20, 300)).astype(np.float32)
    save_tuned(
        tmp_path / "saved", {}, {"weight": change}, {"bias": np.array([0.5], np.float32)}, is_compact=True
    )
    saved = tuned_named(str(tmp_path / "saved"))
    assert (np.abs(saved.changes()["weight"] - change).max(axis=1) <= 0.23 * change.std(axis=1)).all()
    assert saved.head()["bias"].tolist() == [0.5]


def test_a_small_further_change_survives_saving(tmp_path):
    name, shipped = next(
        (name, each) for name, each in tuned_named(COMPARER).changes().items() if each.ndim > 1
    )
    further = np.random.default_rng(0).normal(0, 2e-5, shipped.shape).astype(np.float32)
    save_tuned(tmp_path / "saved", {}, {name: shipped + further}, {})
    assert tuned_named(str(tmp_path / "saved")).changes()[name] - shipped == pytest.approx(further, abs=2e-6)


def test_a_long_text_is_judged_in_parts_and_by_its_worst_error():
    generator, comparer = np.random.default_rng(0), Resources({"encoder": COMPARER}).comparer
    marks, pieces = generator.normal(0.3, 1, (2, 384)), generator.normal(0.3, 1, (3, 600, 384))

    def text(*parts):
        states = np.vstack([marks[0], *pieces[list(parts)], marks[1]]).astype(np.float32)
        return PieceStates([0, *[5] * (len(states) - 2), 2], states, [])

    whole, halves = (
        comparer.compare(text(0, 1), text(0, 2)),
        [comparer.compare(text(a), text(b)) for a, b in [(0, 0), (1, 2)]],
    )
    assert whole.similarity == pytest.approx((halves[0].similarity + halves[1].similarity) / 2)
    assert whole.error == max(half.error for half in halves)
    assert whole.wrong[1].tolist() == [*halves[0].wrong[1], *halves[1].wrong[1]]


def test_the_restoring_map_on_paper():
    """The variance is 1, so k is 50: 100 pieces ask for 4 x + 3, and 50 hold on to 1 x + 0."""
    from cnrc_sts.features.comparer.exporting import restoring_map

    tuned = np.array([[1.0], [-1.0]] * 50)
    assert restoring_map(tuned, 4 * tuned + 3, np.eye(2, 1)) == pytest.approx(np.array([[3], [2]]))


def test_packed_texts_keep_their_own_pieces_and_marks():
    from cnrc_sts.features.comparer.batches import make_batch

    tokenizer = Resources().encoder.tokenizer
    examples = [Example(*WRONG, (2, 3), 1.0, None, [(5, 10)]), Example("Sí", "Yes"), Example("Sí", "No")]
    batch = make_batch(examples, tokenizer)
    texts = [example[side] for side in (0, 1) for example in examples]
    found = [
        row[own].tolist() for row, own in zip(batch.ids.flatten()[batch.sides], batch.present, strict=True)
    ]
    assert (found, len(batch.ids)) == ([tokenizer.encode(text).ids for text in texts], 3)
    assert batch.wrong[3].nan_to_num().nonzero().tolist() == [[2]]
    assert batch.wrong[0].isnan().all()


def test_a_rule_is_silenced_only_if_its_words_seem_sound_enough():
    shipped = cnrc_sts.load()

    def flags(least):
        risk_model = shipped.risk_model._replace(least_doubt={"negation": least}, max_risk=1, max_risks={})
        model = replace(shipped, risk_model=risk_model)
        return model.check([("No me gusta el café.", "I like coffee.")])[0]["flags"]

    assert (flags(0), flags(20)) == (["negation"], [])


@pytest.mark.parametrize("name", ["balanced", "best"])
def test_a_wrong_word_raises_the_risk_and_is_pointed_at(name):
    model = cnrc_sts.load(name)
    sound, wrong = (model.explain(*pair) for pair in (SOUND, WRONG))
    assert (sound["flags"], sound["risk"] < 0.05 < 0.4 < wrong["risk"]) == ([], True)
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
    assert model.feature_names == feature_names("untuned")
    assert "risk" not in model.check([WRONG])[0]
    assert "risk" in cnrc_sts.train(examples).check([WRONG])[0]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Hasta el Martes", "Hasta el martes"),
        ("GUARDAR", "guardar"),
        ("La OTAN en Madrid", "La OTAN en Madrid"),
    ],
)
def test_capitals_that_would_break_a_word_up_are_lowered_for_a_comparer_alone(typed, read):
    tuned, original = Encoder(COMPARER), Encoder()
    assert tuned.encode([typed], [()])[0].pieces.ids == original.tokenizer.encode(read).ids
    assert original.encode([typed], [()])[0].pieces.ids == original.tokenizer.encode(typed).ids
