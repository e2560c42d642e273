"""Models named by a folder or by a Hugging Face Hub name, fetched at a pinned revision."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.base.failures import causes, disk_failure
from cnrc_sts.base.progress import progress_is_shown
from cnrc_sts.base.storage import cache_folder, checksum, fingerprint

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DEFAULT_CROSS_ENCODER = "cross-encoder/stsb-roberta-base"
NLI = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"

# What the shipped models and the role labeller were made with.
_PINNED = {
    DEFAULT_ENCODER: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    DEFAULT_CROSS_ENCODER: "d576534b67143e2c70ee9966d7fdbf5835728d13",
    NLI: "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
}

_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.spm"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_OTHER_RUNTIMES = ["onnx/*", "openvino/*"]


class HubModel(NamedTuple):
    """A model on the Hub, at a revision, or in a folder."""

    name: str  # Or a folder.
    revision: str | None = None  # None is the pinned one if there is one, and otherwise the newest.
    is_plainly_pooled: bool = False  # See `plain_settings`.
    is_plainly_rounded: bool = False  # See `save_encoder`.

    @property
    def wanted_revision(self) -> str | None:
        return self.revision or _PINNED.get(self.name)


def download_settings(model: HubModel) -> Path:
    """The model's folder, with at least its small files."""
    return Path(model.name) if Path(model.name).is_dir() else _snapshot(model, _SMALL_FILES)


def download(model: HubModel, subfolders: tuple[str, ...] = ()) -> Path:
    """The model's folder, with its weights and those in `subfolders`."""
    if Path(model.name).is_dir():
        return Path(model.name)
    for subfolder in ("", *subfolders):
        for weights in (str(Path(subfolder, pattern).as_posix()) for pattern in _WEIGHTS):
            folder = _snapshot(model, [*_SMALL_FILES, weights])
            if any(folder.glob(weights)):
                break
        else:
            raise ResourceError(
                f"{model.name} has no weights in safetensors or PyTorch's format, "
                "or their download was cut short"
            )
    return folder


def _snapshot(model: HubModel, patterns: list[str]) -> Path:
    """Asking the Hub completes a partial copy in its cache; with no connection the client uses that copy."""
    import huggingface_hub

    revision = model.wanted_revision
    try:
        with quiet_libraries():
            return Path(
                huggingface_hub.snapshot_download(
                    model.name, revision=revision, allow_patterns=patterns, ignore_patterns=_OTHER_RUNTIMES
                )
            )
    except Exception as error:  # The client raises its HTTP library's errors as well as its own.
        raise ResourceError(f"cannot download {model.name}: {_why_not(error, revision)}") from error


def _why_not(error: Exception, revision: str | None) -> str:
    """The cause of a failed download, and its remedy. The client blames the connection for most."""
    from huggingface_hub import constants, errors

    def is_due_to(kind: type[BaseException]) -> bool:
        return any(isinstance(each, kind) for each in causes(error))

    answers = (each.response for each in causes(error) if isinstance(each, errors.HfHubHTTPError))
    status = next((answer.status_code for answer in answers), None)
    copy = f"copy {cache_folder()} from a machine that has run it"
    if is_due_to(errors.RevisionNotFoundError):
        return f"the Hugging Face Hub has no revision {revision} of it. Train the model again, or {copy}."
    is_refused = is_due_to(errors.GatedRepoError) or status == 403
    if not is_refused and (is_due_to(errors.HFValidationError) or status in (401, 404)):
        return (
            "it is neither a folder nor a public model on the Hugging Face Hub. "
            "Check the name; for a private model, set HF_TOKEN."
        )
    if is_refused:
        return (
            "the Hugging Face Hub, or a proxy, refuses it. Accept the model's terms on its page and set "
            f"HF_TOKEN, or {copy}."
        )
    if status is not None:
        return f"the Hugging Face Hub answers with error {status}. Try again later."
    if is_due_to(errors.OfflineModeIsEnabled):
        return f"HF_HUB_OFFLINE is set. Unset it, or {copy}."
    # Nothing was fetched where the client raises this, so a refusal by the system is the firewall's.
    is_unreached = isinstance(error, errors.LocalEntryNotFoundError)
    if not is_unreached and (failure := disk_failure(error, constants.HF_HUB_CACHE, "HF_HUB_CACHE")):
        return failure
    *_, first = causes(error)
    detail = str(first).strip().partition("\n")[0] or type(first).__name__
    return f"there is no connection to the Hugging Face Hub ({detail}). Check the network, or {copy}."


def weight_files(folder: Path) -> list[Path]:
    return next((files for pattern in _WEIGHTS if (files := sorted(folder.glob(pattern)))), [])


def identify(folder: Path, settings: object = None) -> dict[str, str]:
    """Checksums of a model's weights and of all else that its output depends on, and its Hub revision.

    That is its configuration, its tokeniser and whatever `settings` the caller has read from other files.
    """
    tokeniser = [*folder.glob("tokenizer.json")] or sorted(
        path for pattern in ("vocab.*", "merges.txt", "*.model", "*.spm") for path in folder.glob(pattern)
    )
    identity = {
        "checksum": fingerprint([checksum(file) for file in weight_files(folder)]),
        "settings": fingerprint(
            [[checksum(file) for file in (folder / "config.json", *tokeniser)], settings]
        ),
    }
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
