"""A model's weights as numpy arrays."""

from pathlib import Path
from typing import Any

import numpy as np

from cnrc_sts.base.optional import require_extra
from cnrc_sts.networks.hub import weight_files
from cnrc_sts.networks.pooling import Floats


def read_weights(folder: Path, name: str) -> dict[str, Floats]:
    """Every array in the folder's files of weights, in 32 bits. `name` is the model's, for a message."""
    weights: dict[str, Floats] = {}
    for file in weight_files(folder):
        arrays = _safetensors(file) if file.suffix == ".safetensors" else _pickled(file, name)
        weights |= {key: array.astype(np.float32, copy=False) for key, array in arrays.items()}
    return weights


def _safetensors(file: Path) -> dict[str, Any]:
    import ml_dtypes  # noqa: F401  # It teaches numpy bfloat16.
    from safetensors.numpy import load_file

    return load_file(file)


def _pickled(file: Path, name: str) -> dict[str, Any]:
    require_extra("neural", f"{name} has its weights in {file.name} and not in safetensors, so it")
    import torch

    tensors = torch.load(file, map_location="cpu", weights_only=True)
    return {key: tensor.float().numpy() for key, tensor in tensors.items()}
