"""Encoders give the vectors that sentence-transformers gives, and are pinned."""

import json
import shutil
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest

import cnrc_sts
from cnrc_sts import ResourceError, StsWarning
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.networks.hub import DEFAULT_ENCODER, HubModel, download

TEXTS = ["The cat is asleep on the sofa.", "El banco subió los tipos.", "Yes"]
PAIRS = [(TEXTS[row % 3], TEXTS[row % 2] + " Really." * (row // 6)) for row in range(12)]
DATA = cnrc_sts.Dataset("few", PAIRS, [5.0 * (row % 3 == row % 2) for row in range(12)])


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A transformer of one layer, with the default encoder's kind of tokeniser."""
    import tokenizers
    import torch
    import transformers

    folder, pieces = tmp_path_factory.mktemp("small"), tokenizers.SentencePieceUnigramTokenizer()
    special = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    text = [*TEXTS, *map(str.lower, TEXTS), "query: Really."]
    pieces.train_from_iterator(text, 80, False, list(special.values()), unk_token="<unk>")
    pieces.post_processor = tokenizers.processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=pieces._tokenizer, **special)
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(tokenizer), **sizes)).save_pretrained(
        folder
    )
    return folder


def saved(small, folder, pooling, *later, **options):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer import modules

    made = [modules.Transformer(str(small)), modules.Pooling(64, **pooling)]
    made += [getattr(modules, kind)(**settings) for kind, settings in later]
    SentenceTransformer(modules=made, device="cpu", **options).save(str(folder), create_model_card=False)
    return folder


def assert_same_vectors(folder):
    from sentence_transformers import SentenceTransformer

    theirs = SentenceTransformer(str(folder), device="cpu").encode(TEXTS, normalize_embeddings=True)
    encodings = Encoder(str(folder)).encode(TEXTS, list(map(tokenize, TEXTS)))
    assert np.linalg.norm([each.vector for each in encodings] - theirs, axis=1).max() < 0.02
    assert [len(each.states) for each in encodings] == [8, 6, 1]


def rewrite(path, change):
    path.write_text(json.dumps(change(json.loads(path.read_text()))))


@pytest.mark.parametrize(
    "mode", ["cls", "max", "mean", "weightedmean", "lasttoken", ("max", "mean_sqrt_len_tokens")]
)
def test_each_pooling_mode(small, tmp_path, mode):
    assert_same_vectors(saved(small, tmp_path, {"pooling_mode": mode}))


def test_the_old_spelling_of_the_modes(small, tmp_path):
    old = {"word_embedding_dimension": 64, "pooling_mode_mean_tokens": True, "pooling_mode_cls_token": True}
    rewrite(saved(small, tmp_path, {}) / "1_Pooling" / "config.json", lambda _: old)
    assert_same_vectors(tmp_path)


def test_dense_layers_and_normalisation(small, tmp_path):
    import torch

    residual = {
        "in_features": 32,
        "out_features": 16,
        "activation_function": torch.nn.GELU(),
        "use_residual": True,
    }
    later = ("Dense", {"in_features": 64, "out_features": 32}), ("Normalize", {}), ("Dense", residual)
    assert_same_vectors(saved(small, tmp_path, {"pooling_mode": "cls"}, *later))


@pytest.mark.parametrize("include_prompt", [True, False])
def test_the_default_prompt(small, tmp_path, include_prompt):
    prompts = {"prompts": {"query": "query: "}, "default_prompt_name": "query"}
    assert_same_vectors(saved(small, tmp_path, {"include_prompt": include_prompt}, **prompts))


@pytest.mark.parametrize(
    ("file", "change", "cause"),
    [
        (
            "modules.json",
            lambda listed: [*listed, {"path": "2", "type": "sentence_transformers.models.LSTM"}],
            "LSTM",
        ),
        (
            "modules.json",
            lambda listed: [listed[0], {"path": "", "type": "their_code.Pooling"}],
            "their_code",
        ),
        ("1_Pooling/config.json", lambda _: {"pooling_mode": "median"}, "median"),
        ("config.json", lambda config: config | {"model_type": "qwen3"}, "of type qwen3"),
    ],
)
def test_what_cannot_be_honoured_is_refused_before_the_weights_are_fetched(
    small, tmp_path, monkeypatch, file, change, cause
):
    rewrite(saved(small, tmp_path, {}) / file, change)
    asked = []
    monkeypatch.setattr(
        huggingface_hub, "snapshot_download", lambda _, **how: asked.extend(how["allow_patterns"]) or tmp_path
    )
    with pytest.raises(ResourceError, match=f"someone/theirs cannot be used as an encoder: .*{cause}"):
        Encoder("someone/theirs")
    assert asked
    assert not [pattern for pattern in asked if pattern.endswith(("safetensors", "bin"))]


def test_a_saved_model_fetches_the_revision_that_it_recorded(small, tmp_path, monkeypatch):
    hub = {revision: tmp_path / "snapshots" / revision for revision in ("old", "new")}
    saved(small, hub["old"], {}), saved(small, hub["new"], {"pooling_mode": "cls"})
    newest = ["old"]
    monkeypatch.setattr(
        huggingface_hub, "snapshot_download", lambda _, revision, **__: hub[revision or newest[0]]
    )
    monkeypatch.setenv("CNRC_STS_CACHE", str(tmp_path / "one machine"))
    model = cnrc_sts.train(DATA, features="cosine", encoder="someone/theirs")
    model.save(tmp_path / "model")
    scores, newest[0] = model.predict(PAIRS).tolist(), "new"
    monkeypatch.setenv("CNRC_STS_CACHE", str(tmp_path / "another"))
    assert cnrc_sts.load(tmp_path / "model").predict(PAIRS).tolist() == scores


def test_the_shipped_models_encoder_is_the_pinned_one():
    shipped, pinned = cnrc_sts.base.storage.SHIPPED, download(HubModel(DEFAULT_ENCODER)).name
    recorded = json.loads((shipped / "models" / "fast" / "model.json").read_bytes())
    assert pinned == recorded["resources"]["encoder"]["revision"]
    assert pinned == json.loads((shipped / "comparer" / "comparer.json").read_bytes())["base"]["revision"]


@pytest.mark.parametrize(
    ("file", "change"),
    [
        ("1_Pooling/config.json", {"pooling_mode": "cls"}),
        ("config.json", {"layer_norm_eps": 0.1}),
        ("tokenizer.json", {"normalizer": {"type": "Lowercase"}}),
    ],
)
def test_a_changed_setting_or_tokeniser_draws_a_warning(small, tmp_path, file, change):
    encoder = saved(small, tmp_path / "encoder", {})
    cnrc_sts.train(DATA, features="cosine", encoder=encoder).save(tmp_path / "model")
    rewrite(encoder / file, lambda settings: settings | change)
    with pytest.warns(StsWarning, match="other settings or another tokeniser"):
        cnrc_sts.load(tmp_path / "model").score(*PAIRS[0])


@pytest.mark.filterwarnings("error::cnrc_sts.StsWarning")
def test_a_model_of_format_1_keeps_the_pooling_that_it_was_fitted_to(small, tmp_path):
    """That ignored dense layers, and the new spelling of the modes. It keeps its rounding too."""
    encoder = saved(
        small,
        tmp_path / "encoder",
        {"pooling_mode": "cls"},
        ("Dense", {"in_features": 64, "out_features": 8}),
    )
    shutil.copytree(Path(__file__).parents[1] / "release" / "saved" / "model", tmp_path / "model")
    layer = {"weights": [1], "means": [0], "baseline": 0, "knots": [[0, 1], [0, 5]]}
    resources = {"encoder": {"name": str(encoder), "checksum": Encoder(str(encoder)).identity["checksum"]}}
    old = {"features": ["cosine"], "selected": ["cosine"], "layer": layer, "resources": resources}
    rewrite(tmp_path / "model" / "model.json", lambda manifest: manifest | old)
    plain = Encoder(HubModel(str(small), is_plainly_rounded=True))
    vectors = ([each.vector for each in plain.encode(pair, [(), ()])] for pair in PAIRS)
    by_mean = np.array([[first @ second] for first, second in vectors])
    cnrc_sts.load(tmp_path / "model").save(tmp_path / "again")
    for folder in ("model", "again"):
        assert cnrc_sts.load(tmp_path / folder).features(PAIRS) == pytest.approx(by_mean, abs=1e-6)


def test_missing_cuda_libraries_are_named(small):
    class WithoutCublas:
        def forward_batch(self, _):
            raise RuntimeError("Library libcublas.so.12 is not found or cannot be loaded")

    encoder = Encoder(str(small))
    encoder._model = WithoutCublas
    with pytest.raises(ResourceError, match=r"needs the libraries of CUDA 12.*nvidia-cublas-cu12"):
        encoder.encode(TEXTS[:1], [tokenize(TEXTS[0])])
