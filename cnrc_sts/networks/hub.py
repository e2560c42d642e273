"""Models named by a Hugging Face Hub name or a folder, and their int8 CTranslate2 conversions."""

import importlib
import json
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.base.progress import progress_is_shown
from cnrc_sts.base.storage import (
    cache_folder,
    cached_folder,
    checksum,
    fingerprint,
    read_manifest,
    write_manifest,
)

_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.spm"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*"]
_CONVERSION_VERSION = 1


def model_folder(name: str) -> Path:
    """The folder `name`, or the Hub model `name`, downloaded unless it is here already."""
    if Path(name).is_dir():
        return Path(name)
    import huggingface_hub

    # Asking the Hub completes a partial copy in its cache; with no connection the client uses that copy.
    for weights in ("model*.safetensors", "pytorch_model*.bin"):
        try:
            with quiet_libraries():
                patterns = [*_SMALL_FILES, weights]
                folder = Path(
                    huggingface_hub.snapshot_download(
                        name, allow_patterns=patterns, ignore_patterns=_OTHER_RUNTIMES
                    )
                )
        except Exception as error:  # The client raises its HTTP library's errors as well as its own.
            cause = str(error).strip().partition("\n")[0]
            raise ResourceError(
                f"{name} is not a folder, and downloading it from the Hugging Face Hub failed: {cause}\n"
                f"Check the name and the connection, or copy {cache_folder()} from a machine that has run it."
            ) from error
        if any(folder.glob(weights)):
            return folder
    raise ResourceError(f"{name} has no weights that transformers can load, or their download was cut short")


def identify(folder: Path) -> dict[str, str]:
    """The Hub revision of a model's folder, if it has one, and a checksum of its weights."""
    weights = sorted([*folder.glob("model*.safetensors")] or [*folder.glob("pytorch_model*.bin")])
    identity = {"checksum": fingerprint([checksum(file) for file in weights])}
    if folder.parent.name == "snapshots":
        identity["revision"] = folder.name
    return identity


@contextmanager
def quiet_libraries() -> Iterator[None]:
    """Keep Hugging Face's notices, and its bars unless progress is shown, off the user's terminal."""
    import logging

    utils = importlib.import_module("huggingface_hub.utils")

    was_disabled = utils.are_progress_bars_disabled()
    loggers = {logger: logger.level for logger in map(logging.getLogger, ("huggingface_hub", "transformers"))}
    for logger in loggers:
        logger.setLevel(logging.ERROR)
    if not progress_is_shown():
        utils.disable_progress_bars()
    try:
        yield
    finally:
        for logger, level in loggers.items():
            logger.setLevel(level)
        if not was_disabled:
            utils.enable_progress_bars()


@contextmanager
def quiet_transformers() -> Iterator[Any]:
    """Yield the transformers module, silenced."""
    import transformers

    was_enabled = transformers.logging.is_progress_bar_enabled()
    with quiet_libraries():
        transformers.logging.disable_progress_bar()
        try:
            yield transformers
        finally:
            if was_enabled:
                transformers.logging.enable_progress_bar()


def converted_encoder(name: str) -> tuple[Path, dict[str, Any]]:
    """The cached int8 conversion of a BERT-like model, and its manifest. Only converting needs torch."""
    source = Path(name)
    stamp = [
        (f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in sorted(source.glob("*")) if f.is_file()
    ]
    key = fingerprint([str(source.resolve()), stamp] if source.is_dir() else name)[:12]
    label = re.sub(r"[^\w.-]", "-", source.name)
    folder = cached_folder(f"encoders/{label}-{key}", lambda scratch: _convert(name, scratch))
    return folder, read_manifest(folder, "encoder", _CONVERSION_VERSION)


def _convert(name: str, folder: Path) -> None:
    source = model_folder(name)
    with quiet_transformers() as transformers:
        import numpy as np
        from ctranslate2.converters import TransformersConverter

        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(source)
            TransformersConverter(str(source)).convert(str(folder / "int8"), quantization="int8")
            config = transformers.AutoConfig.from_pretrained(source)
            if "ForSequenceClassification" in "".join(config.architectures or []):
                model = transformers.AutoModelForSequenceClassification.from_pretrained(source)
                head = {key: value.numpy() for key, value in model.classifier.state_dict().items()}
                np.savez(folder / "head.npz", **head)
        except OSError as error:
            if error.errno:  # The disk's fault, not the model's.
                raise
            raise ResourceError(f"{name} is not a usable transformers model: {error}") from error
        except Exception as error:
            raise ResourceError(f"cannot convert {name} to a CTranslate2 encoder: {error}") from error
    # The model is given ids, so it would load its list of word pieces for nothing.
    (folder / "int8" / "vocabulary.json").write_text(json.dumps([tokenizer.unk_token]))
    if (source / "tokenizer.json").is_file():
        shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    else:
        tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    settings = _json(source / "sentence_bert_config.json") | _json(source / "1_Pooling" / "config.json")
    content = {
        "identity": identify(source),
        "window": min(settings.get("max_seq_length") or 512, config.max_position_embeddings - 2),
        "pooling": "first" if settings.get("pooling_mode_cls_token") else "mean",
    }
    write_manifest(folder, "encoder", _CONVERSION_VERSION, content)


def _json(path: Path) -> dict[str, Any]:
    return dict(json.loads(path.read_text(encoding="utf-8"))) if path.is_file() else {}
