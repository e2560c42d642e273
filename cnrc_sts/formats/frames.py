"""Data frames and lists of dicts, read by the column rules of files."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from cnrc_sts.base.errors import InputError
from cnrc_sts.formats.records import Record, flattened
from cnrc_sts.formats.rows import SAMPLE, Layout, PairFile
from cnrc_sts.formats.tables import named_table


def is_frame(data: object) -> bool:
    """As those of pandas and Polars are."""
    return hasattr(data, "columns") and hasattr(data, "to_numpy")


def is_table(data: Any) -> bool:
    return is_frame(data) or (isinstance(data, list | tuple) and bool(data) and isinstance(data[0], Mapping))


def open_table(data: Any, layout: Layout) -> PairFile:
    """A missing value is an empty cell. Rows are numbered from 1."""
    rows: Iterable[Any]
    if is_frame(data):
        name, keys = "the data frame", list(data.columns)
        numbers = {str(key): str(at) for at, key in enumerate(keys, 1) if isinstance(key, int)}
        if layout.columns and numbers.keys() >= set(layout.columns):  # Labels, as pandas users mean them.
            layout, keys = (
                replace(layout, columns=[numbers[each] for each in layout.columns]),
                [f"column {key}" for key in keys],
            )
        rows = (data.astype(object).where(data.notna(), None) if hasattr(data, "notna") else data).to_numpy()
    else:
        if odd := [number for number, row in enumerate(data, 1) if not isinstance(row, Mapping)]:
            raise InputError(f"row {odd[0]} of the list is not a dict, as the first is")
        entries = [flattened(dict(row)) for row in data]
        name, keys = "the list", list({key: None for row in entries[:SAMPLE] for key in row})
        rows = ([row.get(key) for key in keys] for row in entries)
    records = [Record(number, list(values)) for number, values in enumerate(rows, 1)]
    return named_table(name, list(map(str, keys)), records, layout)
