"""Sparse term-by-concept matrices: summed up on disk, pruned row by row, and read memory-mapped."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

BLOCK_OCCURRENCES = 500_000  # Terms are summed in blocks that make up about this much of the corpus.
_MOST_BLOCKS = 500  # Every batch appends to every block's file.
_CELLS_AT_ONCE = 10_000_000
_CELL = np.dtype([("row", "<i4"), ("column", "<i4"), ("value", "<f4")])
_ENTRY = np.dtype([("concept", "<i4"), ("weight", "<f4")])

Profile = tuple[NDArray[np.int32], NDArray[np.float32]]  # Concepts and their weights.


class MatrixOnDisk:
    """A sum of sparse matrices that need not fit in memory, kept as a file for each block of rows."""

    def __init__(self, folder: Path, frequencies: NDArray[np.int64], width: int) -> None:
        self._folder, self._width = folder, width
        blocks = np.cumsum(frequencies) // max(BLOCK_OCCURRENCES, int(frequencies.sum()) // _MOST_BLOCKS)
        self._blocks = list(pairwise([0, *(np.flatnonzero(np.diff(blocks)) + 1), len(frequencies)]))
        folder.mkdir()

    def add(self, matrix: sparse.csr_array, first_column: int = 0) -> None:
        for first, last in self._blocks:
            block = matrix[first:last].tocoo()
            cells = np.empty(block.nnz, _CELL)
            cells["row"], cells["column"], cells["value"] = block.row, block.col + first_column, block.data
            with (self._folder / str(first)).open("ab") as file:
                file.write(cells.tobytes())

    def drain(self) -> Iterator[Profile]:
        """Every row in order. The files go as they are read."""
        for first, last in self._blocks:
            path = self._folder / str(first)
            total = sparse.csr_array((last - first, self._width), dtype=np.float32)
            with path.open("rb") as file:
                while len(cells := np.fromfile(file, _CELL, _CELLS_AT_ONCE)):
                    total += sparse.csr_array((cells["value"], (cells["row"], cells["column"])), total.shape)
            path.unlink()
            for start, end in pairwise(total.indptr):
                yield total.indices[start:end], total.data[start:end]


def save_profiles(
    folder: Path, name: str, rows: Iterable[Profile], keep: Callable[[NDArray[np.float32]], int]
) -> None:
    """Save each row's strongest concepts. `keep` says how many, given the positive weights, highest first."""
    bounds = [0]
    body = folder / f"{name}.part"
    with body.open("wb") as file:
        for concepts, weights in rows:
            order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights > 0)]
            order = order[: keep(weights[order])]
            entries = np.empty(len(order), _ENTRY)
            entries["concept"], entries["weight"] = concepts[order], weights[order]
            file.write(entries.tobytes())
            bounds.append(bounds[-1] + len(entries))
    # The header of a .npy file holds the length, which is known only now.
    with body.open("rb") as source, (folder / f"{name}-profiles.npy").open("wb") as file:
        header = {"descr": _ENTRY.descr, "fortran_order": False, "shape": (bounds[-1],)}
        np.lib.format.write_array_header_1_0(file, header)
        shutil.copyfileobj(source, file)
    body.unlink()
    np.save(folder / f"{name}-bounds.npy", np.array(bounds, np.int64))


def load_array(path: Path, length: int) -> NDArray[Any]:
    """A memory-mapped array that must have `length` rows."""
    array = np.asarray(np.load(path, mmap_mode="r"))
    if len(array) != length:
        raise ValueError(f"{path.name} has {len(array)} rows, not {length}")
    return array


class Profiles:
    """The saved concepts of every term."""

    def __init__(self, folder: Path, name: str, terms: int) -> None:
        self._bounds = load_array(folder / f"{name}-bounds.npy", terms + 1)
        self._entries = load_array(folder / f"{name}-profiles.npy", int(self._bounds[-1]))

    def knows(self, row: int) -> bool:
        return bool(self._bounds[row + 1] > self._bounds[row])

    def select(self, rows: Sequence[int]) -> sparse.csr_array:
        """These rows, with a column for each concept that any of them has."""
        chosen = [self._entries[self._bounds[row] : self._bounds[row + 1]] for row in rows]
        concepts, columns = np.unique(np.concatenate([row["concept"] for row in chosen]), return_inverse=True)
        weights = np.concatenate([row["weight"] for row in chosen], dtype=np.float64)
        bounds = np.cumsum([0, *map(len, chosen)])
        return sparse.csr_array((weights, columns, bounds), shape=(len(rows), len(concepts)))
