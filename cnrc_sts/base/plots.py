"""Figures saved to a file, with no window and no global matplotlib state."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike, atomic_file, check_output_file

_ENDINGS = (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".eps")


def check_plot_file(path: PathLike) -> None:
    check_output_file(path)
    if Path(path).suffix.lower() not in _ENDINGS:
        raise InputError(f"cannot save a plot as {path}: end the name with one of {' '.join(_ENDINGS)}")


@contextmanager
def figure(path: PathLike, columns: int = 1) -> Iterator[list[Any]]:
    """Yield a row of axes, and save the figure when the block ends."""
    from matplotlib.figure import Figure

    check_plot_file(path)
    canvas = Figure(figsize=(2.5 + 4 * columns, 4.5), layout="constrained")
    axes = list(canvas.subplots(1, columns, squeeze=False)[0])
    for each in axes:
        each.grid(alpha=0.3)
    yield axes
    with atomic_file(path) as scratch:
        canvas.savefig(scratch, dpi=110)
