"""What every file format is reduced to, before its columns are typed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Mask
from regression_core.limits import MAX_FILE_BYTES
from regression_core.notes import InputError, Note
from regression_core.table.reading import Reading

Cells: TypeAlias = np.ndarray | pa.Array
"""One column: float64 or datetime64 where the source settles that, else strings with no nulls."""


@dataclass(frozen=True)
class Grid:
    """The cells of a table, without its titles and footer."""

    header: list[str]
    """The names as written; blank where there is none."""
    columns: list[Cells]
    reading: Reading
    notes: tuple[Note, ...] = ()
    categorical: frozenset[int] = frozenset()
    """The columns that the source itself declares to be categories."""
    missing: Mapping[int, Collection[str]] = field(default_factory=dict)
    """What was written for the NaN of a column that is already floats."""
    merged: Mapping[int, Collection[tuple[int, int]]] = field(default_factory=dict)
    """For each column, as in `ColumnReading.merged`."""


def blank_cells(cells: Cells) -> Mask:
    if isinstance(cells, np.ndarray):
        return np.asarray(pd.isna(cells))
    if pa.types.is_dictionary(cells.type):
        return blank_cells(cells.dictionary).take(np.asarray(cells.indices))
    return np.asarray(pc.equal(pc.utf8_trim_whitespace(cells), ""))


def refuse_if_large(size: int, subject: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            "too_large",
            f"{subject} {-(-size // 2**20):,} MB; the limit is {MAX_FILE_BYTES // 2**20:,} MB.",
        )


def quoted(cell: str) -> str:
    """A cell as a message shows it: in quotes, on one line, cut short."""
    text = " ".join(cell.split())
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"
