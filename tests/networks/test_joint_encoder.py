"""The joint encoder in 8 bits, beside transformers' network under the same adapters."""

import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from cnrc_sts.networks.hub import NLI, HubModel, download
from cnrc_sts.networks.joint import SHIPPED_ADAPTERS, JointEncoder
from cnrc_sts.networks.rounding import rounded

PAIRS = [
    ("Il treno va da Milano a Roma.", "The train goes from Rome to Milan."),
    ("Il treno va da Milano a Roma.", "The train goes from Milan to Rome."),
    ("保存文件", "Save the file"),
]
ADAPTED = {
    "query": "attention.self.query_proj",
    "key": "attention.self.key_proj",
    "value": "attention.self.value_proj",
    "attended": "attention.output.dense",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
}


@pytest.fixture(scope="module")
def encoder():
    return JointEncoder()


def test_it_agrees_with_transformers(encoder):
    import torch
    from torch.nn import functional
    from transformers import AutoModelForSequenceClassification

    network = AutoModelForSequenceClassification.from_pretrained(download(HubModel(NLI)), dtype=torch.float32)
    tuned = {name: torch.from_numpy(each).float() for name, each in np.load(SHIPPED_ADAPTERS).items()}

    def adapt(name):
        def add(_, inputs, output):
            is_of_distances = inputs[0].shape[1] == 512
            return (
                output
                if is_of_distances
                else output + inputs[0] @ tuned[f"{name}.down"] @ tuned[f"{name}.up"]
            )

        return add

    for number in range(3, 12):
        for part, path in ADAPTED.items():
            layer = network.deberta.encoder.layer[number].get_submodule(path)
            layer.register_forward_hook(adapt(f"layers.{number}.{part}"))

    def head(name, rows):
        return functional.linear(rows, tuned[f"head.{name}.weight"], tuned[f"head.{name}.bias"])

    for pair, found in zip(PAIRS, encoder.judge(PAIRS), strict=True):
        first, second = (encoder.tokenizer.encode(text).ids for text in pair)
        with torch.no_grad():
            states = network.deberta(torch.tensor([first + second[1:]])).last_hidden_state
            pieces = functional.gelu(head("read", functional.layer_norm(states[0], [768])))
            summary = torch.cat([network.pooler(states)[0], pieces.mean(0), pieces.amax(0) / 4])
        similarity, error = head("judge", summary).tolist()
        assert found.similarity == pytest.approx(similarity, abs=0.15)
        assert found.error == pytest.approx(error, abs=0.6)
        tags = head("tag", pieces)[len(first) : -1, 0].numpy()
        assert np.abs(found.tags[1].wrong - tags).mean() < 0.5


def test_a_judgement_does_not_depend_on_its_batch(encoder):
    together, alone = encoder.judge(PAIRS), [encoder.judge([pair])[0] for pair in PAIRS]
    assert [each[:2] for each in together] == [each[:2] for each in alone]


def test_it_sees_a_reversed_direction_and_points_at_its_words(encoder):
    wrong, sound, _ = encoder.judge(PAIRS)
    assert sound.error < 0 < wrong.error
    offsets, odds = wrong.tags[1]
    assert {PAIRS[0][1][slice(*offsets[at])].strip() for at in np.argsort(odds)[-2:]} == {"Rome", "Milan"}


def test_of_a_very_long_pair_three_parts_are_read(encoder):
    first, second = " ".join(["casa"] * 1200), " ".join(["house"] * 50)
    (judgement,) = encoder.judge([(first, second)])
    assert [len(side.wrong) for side in judgement.tags] == [720, 30]
    assert [side.offsets[-1][1] for side in judgement.tags] == [len(first), len(second)]


def test_the_runtime_sends_no_reports(encoder):
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_rounding_on_paper():
    """The first two weights add up to 4, so that is what becomes 127. In the second row they cancel."""
    levels, scales = rounded(np.array([[3, 1, -2, 0], [2, -2, 1, 0], [0, 0, 0, 0]], np.float32))
    assert levels.tolist() == [[95, 32, -64, 0], [127, -127, 64, 0], [0, 0, 0, 0]]
    assert scales.tolist() == [31.75, 63.5, 1]


@given(arrays(np.float32, (3, 6), elements=st.integers(-900, 900).map(lambda each: each / 128)))
def test_no_two_neighbouring_products_can_pass_16_bits(weights):
    levels, scales = rounded(weights)
    assert 255 * np.abs(levels.astype(int).reshape(3, 3, 2).sum(axis=2)).max() < 2**15
    assert np.abs(levels - weights * scales[:, None]).max() <= 0.5001
