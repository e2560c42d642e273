"""The weights of a BERT-like encoder, arranged for CTranslate2 and rounded to 8 bits."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.rounding import rounded

MODEL_TYPES = ("bert", "camembert", "distilbert", "roberta", "xlm-roberta")

_ACTIVATIONS = {
    "gelu": "GELU",
    "gelu_python": "GELU",
    "gelu_fast": "GELUTanh",
    "gelu_new": "GELUTanh",
    "gelu_pytorch_tanh": "GELUTanh",
    "quick_gelu": "GELUSigmoid",
    "relu": "RELU",
    "silu": "SWISH",
    "swish": "SWISH",
}
# From the names in a checkpoint to those of a bare BERT. First come a model's prefix and the oldest names.
_RENAMINGS = {
    r"^(bert|roberta|distilbert)\.": "",
    r"\.gamma$": ".weight",
    r"\.beta$": ".bias",
    r"^transformer\.": "encoder.",
    r"q_lin": "self.query",
    r"k_lin": "self.key",
    r"v_lin": "self.value",
    r"out_lin": "output.dense",
    r"sa_layer_norm": "attention.output.LayerNorm",
    r"ffn\.lin1": "intermediate.dense",
    r"ffn\.lin2": "output.dense",
    r"output_layer_norm": "output.LayerNorm",
}
_DISTILBERT_SETTINGS = {
    "n_layers": "num_hidden_layers",
    "n_heads": "num_attention_heads",
    "activation": "hidden_act",
}


def with_bert_names(weights: Mapping[str, Floats]) -> dict[str, Floats]:
    """The same weights, named as those of a BERT with no head are."""
    renamed = {}
    for name, array in weights.items():
        for old, new in _RENAMINGS.items():
            name = re.sub(old, new, name)
        renamed[name] = array
    return renamed


def save_encoder(
    weights: Mapping[str, Floats], config: Mapping[str, Any], folder: Path, is_plainly_rounded: bool
) -> None:
    """Write the CTranslate2 model of an encoder whose weights have BERT's names.

    Plain rounding is CTranslate2's own, whose products can saturate: see `rounded`.
    """
    from ctranslate2 import specs

    if config["model_type"] == "distilbert":
        config = {_DISTILBERT_SETTINGS.get(key, key): value for key, value in config.items()}
    if config.get("position_embedding_type", "absolute") != "absolute":
        raise ValueError(f"its positions are {config['position_embedding_type']}, not absolute")
    tables = [weights["embeddings.word_embeddings.weight"]]
    if config["model_type"] != "distilbert":
        tables.append(weights["embeddings.token_type_embeddings.weight"])
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation[_ACTIVATIONS[config.get("hidden_act", "gelu")]],
        layernorm_embedding=True,
        num_source_embeddings=len(tables),
        embeddings_merge=specs.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    for embedding, table in zip(encoder.embeddings, tables, strict=True):
        embedding.weight = table
    # RoBERTa and its kin number their positions from past the padding's id.
    first_position = (
        0 if config["model_type"] in ("bert", "distilbert") else config.get("pad_token_id", 1) + 1
    )
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"][first_position:]
    _fill_norm(encoder.layernorm_embedding, weights, "embeddings")
    for number, layer in enumerate(encoder.layer):
        _fill_layer(layer, weights, f"encoder.layer.{number}")

    model = specs.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config.get("layer_norm_eps", 1e-12)
    model.register_vocabulary(list(map(str, range(len(tables[0])))))
    if not is_plainly_rounded:
        linears = (
            each
            for own in encoder.layer
            for each in (*own.self_attention.linear, own.ffn.linear_0, own.ffn.linear_1)
        )
        for each in (*encoder.embeddings, *linears):
            each.weight, each.weight_scale = rounded(each.weight)
    model.validate()
    model.optimize(quantization="int8" if is_plainly_rounded else None)
    folder.mkdir()
    model.save(str(folder))
    # The model is given ids, so it would load a list of word pieces for nothing.
    (folder / "vocabulary.json").write_text(json.dumps([model.config.unk_token]))


def _fill_layer(layer: Any, weights: Mapping[str, Floats], name: str) -> None:
    parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
    _fill_linear(layer.self_attention.linear[0], weights, *parts)
    _fill_linear(layer.self_attention.linear[1], weights, f"{name}.attention.output.dense")
    _fill_norm(layer.self_attention.layer_norm, weights, f"{name}.attention.output")
    _fill_linear(layer.ffn.linear_0, weights, f"{name}.intermediate.dense")
    _fill_linear(layer.ffn.linear_1, weights, f"{name}.output.dense")
    _fill_norm(layer.ffn.layer_norm, weights, f"{name}.output")


def _fill_linear(linear: Any, weights: Mapping[str, Floats], *names: str) -> None:
    linear.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
    linear.bias = np.concatenate([weights[f"{name}.bias"] for name in names])


def _fill_norm(norm: Any, weights: Mapping[str, Floats], name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
