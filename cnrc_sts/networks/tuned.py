"""A comparer's folder: how its encoder differs from the one that it was tuned from, and its head."""

import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cnrc_sts.base.storage import SHIPPED, PathLike, atomic_folder, read_manifest, reading, write_manifest
from cnrc_sts.networks.fingerprints import Fingerprints, read_fingerprints
from cnrc_sts.networks.hub import HubModel
from cnrc_sts.networks.pooling import Floats

COMPARER = "comparer"  # The shipped one's name, and the kind of folder.
FIRST_COMPARER = "first-comparer"  # What had that name in release 0.2.0.
CHANGES, HEAD, MET = "changes.npz", "head.npz", "met.npz"

_FORMAT_VERSION = 1
# The first comparer's, as a saved model records them: of its encoder and of its head.
_FIRST_CHECKSUMS = {
    "2a25a81aaff66b6efed7c95fa56db9f870c6857d25165cac33dd65124eba1cae",
    "f664358a8a7ca7ffae784c76c05408e30c21613146dd6fe056f5c71fafebc58d",
}
# Compact changes are rounded to this many standard deviations of their row. That takes about three bits a
# weight, and adds less noise than the conversion to int8 does. It would undo a short further tuning, though.
_STEP = 0.45


class Tuned(NamedTuple):
    """A comparer's folder, and the content of its manifest."""

    folder: Path
    content: dict[str, Any]

    @property
    def base(self) -> HubModel:
        with reading(self.folder, COMPARER):
            return HubModel(self.content["base"]["name"], self.content["base"]["revision"])

    def changes(self) -> dict[str, Floats]:
        """What to add to each of the base's weights."""
        arrays = self._arrays(CHANGES)
        with reading(self.folder, COMPARER):
            return {
                name: levels * arrays[f"{name}:step"] for name, levels in arrays.items() if ":" not in name
            }

    def head(self) -> dict[str, Floats]:
        return {name: array.astype(np.float32) for name, array in self._arrays(HEAD).items()}

    def met(self) -> Fingerprints | None:
        """The sentences of the scored pairs that it was tuned on. None if its folder has no record."""
        if not self.content.get("records_met"):
            return None
        with reading(self.folder, COMPARER):
            return read_fingerprints(self.folder / MET)

    def _arrays(self, name: str) -> dict[str, Any]:
        with reading(self.folder, COMPARER), (self.folder / name).open("rb") as file:
            try:
                return dict(np.load(file))
            except (zipfile.BadZipFile, zlib.error) as error:
                raise ValueError(f"{name}: {error}") from error


def tuned_named(name: str) -> Tuned | None:
    """None for an ordinary encoder."""
    is_shipped = name in (COMPARER, FIRST_COMPARER)
    folder = SHIPPED / name if is_shipped else Path(name)
    if not is_shipped and not (folder / f"{COMPARER}.json").is_file():
        return None
    return Tuned(folder, read_manifest(folder, COMPARER, _FORMAT_VERSION))


def shipped_comparer(checksums: Iterable[str]) -> str:
    """The name of the shipped comparer that something was fitted to, given the checksums that it records."""
    return COMPARER if _FIRST_CHECKSUMS.isdisjoint(checksums) else FIRST_COMPARER


def save_tuned(
    path: PathLike,
    content: Mapping[str, Any],
    changes: Mapping[str, Floats],
    head: Mapping[str, Floats],
    *,
    is_compact: bool = False,
) -> None:
    rounded: dict[str, Any] = {}
    integers, coarsest = (np.int8, _STEP) if is_compact else (np.int16, 0)
    for name, change in changes.items():
        spread = np.sqrt((change**2).mean(axis=-1, keepdims=True))
        largest = np.abs(change).max(axis=-1, keepdims=True)
        step = np.maximum(largest / np.iinfo(integers).max, coarsest * spread * (change.ndim > 1))
        step = step.clip(min=1e-12).astype(np.float32)
        rounded |= {name: np.rint(change / step).astype(integers), f"{name}:step": step}
    halved: dict[str, Any] = {name: array.astype(np.float16) for name, array in head.items()}
    with atomic_folder(path, COMPARER) as scratch:
        np.savez_compressed(scratch / CHANGES, **rounded)
        np.savez_compressed(scratch / HEAD, **halved)
        describe_tuned(scratch, content)


def describe_tuned(folder: Path, content: Mapping[str, Any]) -> None:
    write_manifest(folder, COMPARER, _FORMAT_VERSION, content)
