"""A file of rows to predict: every cell as it was written, and typed values where a model asks."""

from dataclasses import dataclass

import pandas as pd

from regression_core.notes import Note, Progress, ignore_progress
from regression_core.table.assemble import row_numbers
from regression_core.table.columns import Request, type_column
from regression_core.table.grid import Cells, Grid, blank_cells
from regression_core.table.names import unique_names
from regression_core.table.read import read_grid
from regression_core.table.reading import Reading, ReadOptions
from regression_core.table.summaries import without_summaries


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
    grid = read_grid(data, options, like, progress, predicting=True)
    rows = _new_rows(grid, options, like)
    body = None if options.keep_footer else without_summaries(grid, rows.frame, predicting=True)
    return _new_rows(body, options, like) if body else rows


def _new_rows(grid: Grid, options: ReadOptions, like: Reading) -> NewRows:
    # An empty row among the others stays, so that the output lines up with the input.
    rows = pd.RangeIndex(1, row_numbers(grid.columns)[0][-1] + 1)
    columns = [cells[: len(rows)] for cells in grid.columns]
    by_name = dict(zip(unique_names(grid.header), columns, strict=True))
    na = tuple(word.strip() for word in (*like.na, *options.na))
    typed = []
    for known in (column for column in like.columns if column.name in by_name):
        decimal = grid.reading.decimal
        if decimal == like.decimal:
            decimal = known.decimal or decimal
        request = Request(known.name, rows, decimal, na, known.kind, options.day_first, known)
        typed.append(type_column(by_name[known.name], request))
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
