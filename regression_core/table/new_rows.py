"""A file of rows to predict: every cell as it was written, and typed values where a model asks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.notes import InputError, Note, Progress, ignore_progress
from regression_core.table.assemble import row_numbers
from regression_core.table.columns import Column, Request, type_column
from regression_core.table.grid import Cells, blank_cells, quoted
from regression_core.table.names import unique_names
from regression_core.table.read import read_grid
from regression_core.table.reading import ColumnReading, Reading, ReadOptions


@dataclass(frozen=True, eq=False)
class NewRows:
    """`written` has each column under its own heading; `frame` is typed as a `Table`'s is."""

    written: list[tuple[str, Cells]]
    frame: pd.DataFrame
    decimal: str
    notes: tuple[Note, ...]


def read_new_rows(
    data: bytes, options: ReadOptions, like: Reading, progress: Progress = ignore_progress
) -> NewRows:
    """Only the columns of `like` are typed, so nothing in the others can stop a prediction."""
    grid = read_grid(data, options, like, progress, as_written=True)
    rows, empty = row_numbers(grid.columns)
    columns = [cells.take(rows.to_numpy() - 1) if len(empty) else cells for cells in grid.columns]
    by_name = dict(zip(unique_names(grid.header), columns, strict=True))
    na = tuple(word.strip() for word in (*like.na, *options.na))
    typed = []
    for known in (column for column in like.columns if column.name in by_name):
        decimal = grid.reading.decimal
        if decimal == like.decimal:
            decimal = known.decimal or decimal
        request = Request(
            known.name, rows, decimal, na, known.kind, options.day_first, known.date_format
        )
        typed.append(_typed(by_name[known.name], known, request))
    headings = grid.header if grid.reading.header_row else list(by_name)
    return NewRows(
        [
            (heading, cells)
            for heading, written, cells in zip(headings, grid.header, columns, strict=True)
            if written.strip() or not blank_cells(cells).all()
        ],
        pd.DataFrame({c.reading.name: c.values for c in typed}, index=rows, copy=False),
        grid.reading.decimal,
        (*grid.notes, *(note for column in typed for note in column.notes)),
    )


def _typed(cells: Cells, known: ColumnReading, request: Request) -> Column:
    if known.unit and not isinstance(cells, np.ndarray):
        cells = pc.replace_substring(cells.cast(pa.string()), known.unit, "")
    column = type_column(cells, request)
    if "strays" in column.reading.repairs and pd.isna(column.values).all():
        message = f"The model needs {known.kind}s in the column {quoted(known.name)}: it has none."
        raise InputError("wrong_kind", message)
    return column
