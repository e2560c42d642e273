"""Encoders are converted without torch, into what the converter that uses torch makes."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from cnrc_sts import ResourceError
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.networks.hub import HubModel
from cnrc_sts.networks.vocabularies import built_tokenizer

TEXTS = ["The cat is asleep on the sofa.", "El niño comió 3 PLÁTANOS, ﬁnalmente.", "Yes"]
SIZES = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}


def write_word_pieces(folder):
    import tokenizers

    pieces = tokenizers.BertWordPieceTokenizer(lowercase=False)
    pieces.train_from_iterator(TEXTS, 100, 1, show_progress=False)
    pieces.save_model(str(folder))
    (folder / "tokenizer_config.json").write_text('{"do_lower_case": false}')


def write_byte_pairs(folder):
    import tokenizers

    pieces = tokenizers.ByteLevelBPETokenizer()
    pieces.train_from_iterator(TEXTS, 300, 1, False, ["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    pieces.save_model(str(folder))


def write_sentence_pieces(folder):
    import sentencepiece

    with (folder / "sentencepiece.bpe.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(TEXTS),
            model_writer=file,
            vocab_size=40,
            hard_vocab_limit=False,
            minloglevel=2,
        )


VOCABULARIES = {
    "bert": write_word_pieces,
    "distilbert": write_word_pieces,
    "roberta": write_byte_pairs,
    "xlm-roberta": write_sentence_pieces,
    "camembert": write_sentence_pieces,
}


def saved(folder, kind="bert", dtype="float32"):
    """A random encoder under a head, with only its vocabulary's own files. Returns its bare network."""
    import torch
    import transformers

    folder.mkdir(exist_ok=True)
    VOCABULARIES[kind](folder)
    (folder / "config.json").write_text(json.dumps({"model_type": kind}))
    size = len(transformers.AutoTokenizer.from_pretrained(folder))
    transformers.set_seed(0)
    config = transformers.AutoConfig.for_model(kind, initializer_range=0.08, vocab_size=size, **SIZES)
    model = transformers.AutoModelForMaskedLM.from_config(config).to(getattr(torch, dtype)).eval()
    model.save_pretrained(folder)
    return model.base_model.float()


def reference(folder, output):
    """The encoder as CTranslate2's own converter makes it, through torch and transformers."""
    import ctranslate2.converters

    ctranslate2.converters.TransformersConverter(str(folder)).convert(str(output), quantization="int8")
    return ctranslate2.Encoder(str(output), compute_type="int8_float32")


def plainly_rounded(folder):
    return Encoder(HubModel(str(folder), is_plainly_rounded=True))


def assert_same_states(encoder, theirs):
    for encoding in encoder.encode(TEXTS, [()] * len(TEXTS)):
        states = np.array(theirs.forward_batch([encoding.pieces.ids]).last_hidden_state)[0]
        assert encoding.pieces.states == pytest.approx(states, abs=1e-5)


@pytest.mark.parametrize(
    ("kind", "dtype"),
    [*((kind, "float32") for kind in VOCABULARIES), ("bert", "float16"), ("bert", "bfloat16")],
)
def test_each_kind_of_encoder_converts_without_torch(tmp_path, monkeypatch, kind, dtype):
    saved(folder := tmp_path / "encoder", kind, dtype)
    theirs = reference(folder, tmp_path / "theirs")
    with monkeypatch.context() as without:
        without.setitem(sys.modules, "torch", None)
        without.setitem(sys.modules, "transformers", None)
        encoder = plainly_rounded(folder)
    assert_same_states(encoder, theirs)


def states_with(instructions, folder):
    """In a new process, since the libraries read their settings once."""
    script = (
        "import sys; from cnrc_sts.networks.encoder import Encoder; "
        "print(Encoder(sys.argv[1]).encode(sys.argv[2:], [()])[0].pieces.states.tolist())"
    )
    settings = {"ONEDNN_MAX_CPU_ISA": instructions, "MKL_ENABLE_INSTRUCTIONS": instructions}
    command = [sys.executable, "-c", script, folder, TEXTS[1]]
    return np.array(json.loads(subprocess.check_output(command, env=os.environ | settings)))


def test_an_encoder_is_close_to_its_original_and_alike_with_and_without_vnni(tmp_path):
    import torch

    network = saved(tmp_path)
    pieces = Encoder(str(tmp_path)).encode(TEXTS[1:2], [()])[0].pieces
    with torch.no_grad():
        exact = network(torch.tensor([pieces.ids])).last_hidden_state[0].numpy()
    noise = np.abs(pieces.states - exact).mean()
    assert noise < 0.03  # Of states of about 1.
    assert np.abs(states_with("AVX2", tmp_path) - pieces.states).mean() < noise / 5


@pytest.mark.parametrize("kind", VOCABULARIES)
def test_a_bare_vocabulary_gives_the_pieces_that_transformers_does(tmp_path, kind):
    import transformers

    saved(tmp_path, kind)
    ours, theirs = built_tokenizer(tmp_path), transformers.AutoTokenizer.from_pretrained(tmp_path)
    for text in [*TEXTS, "Wholly new: 日本語 ½"]:
        assert ours.encode(text).ids == theirs(text).input_ids


def test_pickled_weights_need_the_neural_extra(tmp_path, monkeypatch):
    import torch

    network, theirs = saved(tmp_path), reference(tmp_path, tmp_path / "theirs")
    (tmp_path / "model.safetensors").unlink()
    oldest_names = {
        name.replace("LayerNorm.weight", "LayerNorm.gamma"): each
        for name, each in network.state_dict().items()
    }
    torch.save(oldest_names, tmp_path / "pytorch_model.bin")
    with monkeypatch.context() as without:
        without.setitem(sys.modules, "torch", None)
        with pytest.raises(ResourceError, match=r"pytorch_model\.bin and not in safetensors.*`neural` extra"):
            Encoder(str(tmp_path))
    assert_same_states(plainly_rounded(tmp_path), theirs)


def test_weights_that_the_settings_do_not_describe_are_refused(tmp_path):
    saved(tmp_path)
    config = json.loads((tmp_path / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"num_hidden_layers": 3}))
    with pytest.raises(ResourceError, match=r"cannot convert .* it has no 'encoder\.layer\.2"):
        Encoder(str(tmp_path))
