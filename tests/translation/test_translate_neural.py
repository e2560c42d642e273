import json

import pytest

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.translation.bias import count_matches, match_weights
from cnrc_sts.translation.neural import rerank
from cnrc_sts.translation.translators import load_translator

PAIRS = [("El sofá es rojo.", "The couch is red.")] * 3 + [("El sofá es rojo.", "The sofa is red.")] * 2
PAIRS += [("Tengo un perro.", "I have a dog.")]


@pytest.fixture(scope="module")
def marian(tmp_path_factory):
    """A tiny Marian model that has learned PAIRS by heart."""
    import sentencepiece
    import torch
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    folder = tmp_path_factory.mktemp("marian")
    sentences = [sentence for pair in PAIRS for sentence in pair]
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sentences),
        model_prefix=str(folder / "pieces"),
        model_type="word",
        vocab_size=20,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    pieces = ["</s>", "<unk>", "<pad>", *sorted({f"▁{word}" for each in sentences for word in each.split()})]
    (folder / "vocab.json").write_text(json.dumps({piece: number for number, piece in enumerate(pieces)}))
    tokenizer = MarianTokenizer(*[str(folder / "pieces.model")] * 2, str(folder / "vocab.json"))
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    sizes = {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
    ids = {"pad_token_id": 2, "decoder_start_token_id": 2, "eos_token_id": 0, "forced_eos_token_id": 0}
    torch.manual_seed(0)
    config = MarianConfig(
        vocab_size=len(pieces), d_model=32, dropout=0.0, scale_embedding=True, **sizes, **ids
    )
    model = MarianMTModel(config)
    batch = tokenizer(
        [es for es, _ in PAIRS], text_target=[en for _, en in PAIRS], padding=True, return_tensors="pt"
    )
    batch["labels"][batch["labels"] == 2] = -100
    optimiser, threads = torch.optim.Adam(model.parameters(), 0.01), torch.get_num_threads()
    torch.set_num_threads(1)
    for _ in range(120):
        optimiser.zero_grad()
        model(**batch).loss.backward()
        optimiser.step()
    torch.set_num_threads(threads)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


pytestmark = pytest.mark.filterwarnings("ignore:.*sacremoses")


def test_a_marian_model_follows_the_bias_within_its_own_translations(marian):
    toward = ["", "A sofa", "Markets collapsed in Tokyo"]
    found = load_translator(marian, threads=1).translate(["El sofá es rojo."] * 3, toward)
    assert found == ["The couch is red.", "The sofa is red.", "The couch is red."]


def test_the_command_takes_awkward_lines(cli, marian, tmp_path):
    english = "This line is already written in English."
    (tmp_path / "in").write_text(f"TENGO UN PERRO.\n\n{english}\nTengo un perro. Tengo un perro.\n")
    outcome = cli("translate", tmp_path / "in", "--translator", marian)
    assert outcome == (0, f"I have a dog.\n\n{english}\nI have a dog. I have a dog.\n", "")


def test_another_kind_of_model_is_a_clear_error(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(ResourceError, match="not a usable sequence-to-sequence model"):
        load_translator(tmp_path)


def test_matches_are_clipped_and_weighted_in_the_papers_ratios():
    assert count_matches("The cat saw the cat", "the cat saw us") == [3, 2, 1]
    assert [match_weights(bias, 16) for bias in ("mt1", "mt2")] == [[16, 4, 1], [16, 2, 2]]


def test_a_match_must_outweigh_the_models_preference():
    n_best = [("a couch", -1.0), ("a sofa", -2.5)]
    assert [rerank(n_best, "sofa", [weight, 0, 0]) for weight in (1, 2)] == ["a couch", "a sofa"]
