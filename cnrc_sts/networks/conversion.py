"""A model's int8 CTranslate2 conversion, kept in the cache."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cnrc_sts.base.errors import ResourceError, StsError
from cnrc_sts.base.storage import cached_folder, checksum, fingerprint, read_manifest, reading, write_manifest
from cnrc_sts.networks.architectures import save_encoder, with_bert_names
from cnrc_sts.networks.hub import (
    HubModel,
    download,
    download_settings,
    identify,
    weight_files,
)
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.settings import EncoderSettings, plain_settings, read_json, read_settings
from cnrc_sts.networks.tuned import CHANGES, COMPARER, Tuned, tuned_named
from cnrc_sts.networks.vocabularies import built_tokenizer
from cnrc_sts.networks.weights import read_weights

_VERSION = 2
_HEAD = "classifier."


class Conversion(NamedTuple):
    """Where a converted model is, its settings, and the checksums of its original."""

    folder: Path
    settings: EncoderSettings
    identity: dict[str, str]


def converted(model: HubModel) -> Conversion:
    """The conversion of an encoder or a comparer, which is downloaded and made on first use."""
    source = Path(model.name)
    origin: object = model.name, model.wanted_revision
    if tuned := tuned_named(model.name):
        with reading(tuned.folder, COMPARER):
            origin = tuned.base, checksum(tuned.folder / CHANGES)
            model = tuned.base._replace(is_plainly_rounded=model.is_plainly_rounded)
    elif source.is_dir():
        files = sorted(path for pattern in ("*", "*/*") for path in source.glob(pattern) if path.is_file())
        origin = (
            str(source.resolve()),
            [(str(f), f.stat().st_size, f.stat().st_mtime_ns) for f in map(Path.absolute, files)],
        )
    key = fingerprint([_VERSION, origin, model.is_plainly_pooled, model.is_plainly_rounded])[:12]
    label = COMPARER if tuned else re.sub(r"[^\w.-]", "-", source.name)
    folder = cached_folder(f"encoders/{label}-{key}", lambda scratch: _convert(model, tuned, scratch))
    manifest = read_manifest(folder, "encoder", _VERSION)
    with reading(folder, "encoder"):
        return Conversion(folder, EncoderSettings(**manifest["recipe"]), manifest["identity"])


def _convert(model: HubModel, tuned: Tuned | None, folder: Path) -> None:
    small_files = download_settings(model)
    settings = (
        plain_settings(small_files) if model.is_plainly_pooled else read_settings(small_files, model.name)
    )
    if (
        small_files.parent.name == "snapshots"
    ):  # The weights must be of the revision whose settings were read.
        model = model._replace(revision=small_files.name)
    source = download(model, settings.weighted_folders)
    try:
        _write_network(source, model, tuned, folder)
        _write_tokenizer(source, folder)
        for number, step in enumerate(settings.steps):
            if step["kind"] == "Dense":
                _save_arrays(folder / f"step-{number}.npz", read_weights(source / step["path"], model.name))
    except (StsError, OSError):
        raise
    except Exception as error:  # Each library has its own errors for a damaged file.
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise ResourceError(f"cannot convert {model.name} to a CTranslate2 encoder: {cause}") from error
    dense = [checksum(file) for path in settings.weighted_folders for file in weight_files(source / path)]
    identity = identify(source, [settings, dense])
    if tuned:  # Its own manifest records the base's revision.
        identity = {
            "checksum": fingerprint([identity["checksum"], checksum(tuned.folder / CHANGES)]),
            "settings": identity["settings"],
        }
    if not model.is_plainly_rounded:
        identity["rounding"] = "paired"
    write_manifest(folder, "encoder", _VERSION, {"identity": identity, "recipe": settings._asdict()})


def _write_network(source: Path, model: HubModel, tuned: Tuned | None, folder: Path) -> None:
    weights = with_bert_names(read_weights(source, model.name))
    if tuned:
        weights |= {name: weights[name] + change for name, change in tuned.changes().items()}
    save_encoder(weights, read_json(source / "config.json"), folder / "int8", model.is_plainly_rounded)
    if head := {key.removeprefix(_HEAD): array for key, array in weights.items() if key.startswith(_HEAD)}:
        _save_arrays(folder / "head.npz", head)


def _write_tokenizer(source: Path, folder: Path) -> None:
    if (source / "tokenizer.json").is_file():
        shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    else:
        built_tokenizer(source).save(str(folder / "tokenizer.json"))


def _save_arrays(path: Path, arrays: dict[str, Floats]) -> None:
    np.savez(path, allow_pickle=False, **arrays)
