"""How an encoder's authors turn its states into a sentence vector, as sentence-transformers records it."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.networks.architectures import MODEL_TYPES
from cnrc_sts.networks.pooling import ACTIVATIONS, POOLINGS

_LONGEST_WINDOW = 512
_OLD_SPELLINGS = {  # In the order in which their vectors are joined.
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}


class EncoderSettings(NamedTuple):
    """An encoder's window, its prompt, and the steps from its states to a sentence vector."""

    window: int  # Word pieces.
    poolings: list[str]
    steps: list[dict[str, Any]] = []  # After the pooling: each has a `kind`, Dense or Normalize.  # noqa: RUF012
    prompt: str = ""
    pools_prompt: bool = True
    lowercases: bool = False

    @property
    def weighted_folders(self) -> tuple[str, ...]:
        return tuple(step["path"] for step in self.steps if step["kind"] == "Dense")


def read_settings(folder: Path, name: str) -> EncoderSettings:
    """The settings in an encoder's small files. Raises for any that cannot be honoured."""
    try:
        return _settings(folder)
    except _Unsupported as error:
        raise ResourceError(f"{name} cannot be used as an encoder: {error}") from None
    except (KeyError, TypeError, AttributeError) as error:
        raise ResourceError(f"the settings of {name} are damaged ({error!r})") from error


def plain_settings(folder: Path) -> EncoderSettings:
    """How format 1 of the model read every encoder, and so what such a model's weights were fitted to."""
    longest = read_json(folder / "sentence_bert_config.json").get("max_seq_length")
    is_first = read_json(folder / "1_Pooling" / "config.json").get("pooling_mode_cls_token")
    return EncoderSettings(_window(folder, longest), ["cls" if is_first else "mean"])


class _Unsupported(Exception):
    pass


def _settings(folder: Path) -> EncoderSettings:
    modules = read_json(folder / "modules.json") or [{"type": "Transformer", "path": ""}, {"type": "Pooling"}]
    kinds = [module["type"].rpartition(".")[2] for module in modules]
    for module, kind in zip(modules, kinds, strict=True):
        is_own_code = not module["type"].startswith(("sentence_transformers.", kind))
        if is_own_code or kind not in ("Transformer", "Pooling", "Dense", "Normalize", "Dropout"):
            raise _Unsupported(f"its module {module['type']} is not supported")
    if (
        kinds[:2] != ["Transformer", "Pooling"]
        or {"Transformer", "Pooling"} & {*kinds[2:]}
        or modules[0]["path"]
    ):
        raise _Unsupported("its modules are not one Transformer at the top of its folder, then one Pooling")
    architecture = read_json(folder / "config.json").get("model_type")
    if architecture not in MODEL_TYPES:
        found = (
            f"it is of type {architecture}" if architecture else "it has no config.json that gives its type"
        )
        raise _Unsupported(f"{found}, and CTranslate2 converts {', '.join(MODEL_TYPES)}")
    transformer = read_json(folder / "sentence_bert_config.json")
    pooling = read_json(folder / modules[1].get("path", "1_Pooling") / "config.json")
    general = read_json(folder / "config_sentence_transformers.json")
    if general.get("truncate_dim"):
        raise _Unsupported("its truncate_dim is not supported")
    longest = transformer.get("max_seq_length") or read_json(folder / "tokenizer_config.json").get(
        "model_max_length"
    )
    return EncoderSettings(
        _window(folder, longest),
        _poolings(pooling),
        [
            _step(folder, module, kind)
            for module, kind in zip(modules[2:], kinds[2:], strict=True)
            if kind != "Dropout"
        ],
        general["prompts"][general["default_prompt_name"]] if general.get("default_prompt_name") else "",
        pooling.get("include_prompt", True),
        transformer.get("do_lower_case", False),
    )


def _window(folder: Path, longest: int | None) -> int:
    positions = read_json(folder / "config.json").get("max_position_embeddings", _LONGEST_WINDOW)
    return int(min(longest or _LONGEST_WINDOW, positions - 2))


def _poolings(settings: dict[str, Any]) -> list[str]:
    modes = settings.get("pooling_mode") or [
        mode for key, mode in _OLD_SPELLINGS.items() if settings.get(key)
    ]
    modes = [modes] if isinstance(modes, str) else list(modes) or ["mean"]
    if unknown := set(modes) - POOLINGS.keys():
        raise _Unsupported(f"its pooling mode {min(unknown)} is not supported")
    return modes


def _step(folder: Path, module: dict[str, Any], kind: str) -> dict[str, Any]:
    settings = read_json(folder / module["path"] / "config.json")
    if {settings.get(key) for key in ("module_input_name", "module_output_name")} - {
        None,
        "sentence_embedding",
    }:
        raise _Unsupported(f"its {kind} module does not work on the sentence vector")
    if kind == "Normalize":
        return {"kind": kind}
    activation = settings["activation_function"].rpartition(".")[2]
    if activation not in ACTIVATIONS:
        raise _Unsupported(f"its activation {activation} is not supported")
    residual = settings.get("use_residual", False)
    return {"kind": kind, "path": module["path"], "activation": activation, "residual": residual}


def read_json(path: Path) -> Any:
    """One of a model's small files, or an empty dict if it has no such file."""
    try:
        return json.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
    except ValueError as error:
        raise ResourceError(f"{path} is not JSON: {error}") from error
