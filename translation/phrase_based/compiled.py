"""Compiling with numba."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import numba

P = ParamSpec("P")
R = TypeVar("R")


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """Compile on first use, keep the machine code on disk, and run without the GIL.

    numba caches beside the source or, where that is read-only, in the user's cache folder. It notices
    edits to the function's own file only, so compiled functions call none from another file.
    """
    try:
        return cast(Callable[P, R], numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # Neither folder can be written.
        return cast(Callable[P, R], numba.njit(nogil=True)(function))
