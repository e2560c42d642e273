"""A model's int8 CTranslate2 conversion, kept in the cache. Only converting needs torch."""

import json
import re
import shutil
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.base.storage import cached_folder, checksum, fingerprint, read_manifest, reading, write_manifest
from cnrc_sts.networks.hub import (
    HubModel,
    download,
    download_settings,
    identify,
    quiet_transformers,
    weight_files,
)
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.settings import EncoderSettings, plain_settings, read_settings
from cnrc_sts.networks.tuned import CHANGES, COMPARER, Tuned, tuned_named

_VERSION = 2


class Conversion(NamedTuple):
    folder: Path
    recipe: EncoderSettings
    identity: dict[str, str]


def converted(model: HubModel) -> Conversion:
    source = Path(model.name)
    origin: object = model.name, model.wanted_revision
    if tuned := tuned_named(model.name):
        with reading(tuned.folder, COMPARER):
            model, origin = tuned.base, (tuned.base, checksum(tuned.folder / CHANGES))
    elif source.is_dir():
        files = sorted(path for pattern in ("*", "*/*") for path in source.glob(pattern) if path.is_file())
        origin = (
            str(source.resolve()),
            [(str(f), f.stat().st_size, f.stat().st_mtime_ns) for f in map(Path.absolute, files)],
        )
    key = fingerprint([_VERSION, origin, model.is_plainly_pooled])[:12]
    label = COMPARER if tuned else re.sub(r"[^\w.-]", "-", source.name)
    folder = cached_folder(f"encoders/{label}-{key}", lambda scratch: _convert(model, tuned, scratch))
    manifest = read_manifest(folder, "encoder", _VERSION)
    with reading(folder, "encoder"):
        return Conversion(folder, EncoderSettings(**manifest["recipe"]), manifest["identity"])


def _convert(model: HubModel, tuned: Tuned | None, folder: Path) -> None:
    changes = tuned.changes() if tuned else {}
    settings = download_settings(model)
    recipe = plain_settings(settings) if model.is_plainly_pooled else read_settings(settings, model.name)
    if settings.parent.name == "snapshots":  # The weights must be of the revision whose settings were read.
        model = model._replace(revision=settings.name)
    source = download(model, recipe.weighted_folders)
    with quiet_transformers() as transformers:
        try:
            _convert_weights(transformers, source, changes, recipe, folder)
        except OSError as error:
            if error.errno:  # The disk's fault, not the model's.
                raise
            raise ResourceError(f"{model.name} is not a usable transformers model: {error}") from error
        except Exception as error:
            raise ResourceError(f"cannot convert {model.name} to a CTranslate2 encoder: {error}") from error
    dense = [checksum(file) for path in recipe.weighted_folders for file in weight_files(source / path)]
    identity = identify(source, [recipe, dense])
    if tuned:  # Its own manifest records the base's revision.
        identity = {
            "checksum": fingerprint([identity["checksum"], checksum(tuned.folder / CHANGES)]),
            "settings": identity["settings"],
        }
    write_manifest(folder, "encoder", _VERSION, {"identity": identity, "recipe": recipe._asdict()})


def _convert_weights(
    transformers: Any, source: Path, changes: dict[str, Floats], recipe: EncoderSettings, folder: Path
) -> None:
    from ctranslate2.converters import TransformersConverter

    class Converter(TransformersConverter):  # type: ignore[misc]
        def load_model(self, *arguments: Any, **options: Any) -> Any:
            model = super().load_model(*arguments, **options)
            for name, change in changes.items():
                model.get_parameter(name).data.numpy()[...] += change
            return model

    tokenizer = transformers.AutoTokenizer.from_pretrained(source)
    Converter(str(source)).convert(str(folder / "int8"), quantization="int8")
    # The model is given ids, so it would load its list of word pieces for nothing.
    (folder / "int8" / "vocabulary.json").write_text(json.dumps([tokenizer.unk_token]))
    if (source / "tokenizer.json").is_file():
        shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    else:
        tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    if "ForSequenceClassification" in "".join(
        transformers.AutoConfig.from_pretrained(source).architectures or []
    ):
        model = transformers.AutoModelForSequenceClassification.from_pretrained(source)
        _save_arrays(folder / "head.npz", model.classifier.state_dict())
    for number, step in enumerate(recipe.steps):
        if step["kind"] == "Dense":
            (file,) = weight_files(source / step["path"])
            _save_arrays(
                folder / f"step-{number}.npz", transformers.modeling_utils.load_state_dict(str(file))
            )


def _save_arrays(path: Path, tensors: dict[str, Any]) -> None:
    np.savez(path, **{name: tensor.float().numpy() for name, tensor in tensors.items()})
