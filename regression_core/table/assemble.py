"""From a grid of cells to a frame of named and typed columns."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from regression_core.arrays import Indices
from regression_core.notes import InputError, Note, counted, listed
from regression_core.table.columns import Column, Request, type_column
from regression_core.table.grid import Cells, Grid, blank_cells, quoted
from regression_core.table.names import pandas_names, renaming_notes, unique_names
from regression_core.table.reading import ColumnReading, Kind, Reading, ReadOptions

_ROWS_WORTH_THREADS = 20_000
_MOST_REMARKS = 20


def assemble(
    grid: Grid, options: ReadOptions, like: Reading | None
) -> tuple[pd.DataFrame, Reading, tuple[Note, ...]]:
    names = unique_names(grid.header)
    kept, side_notes = _table_columns(grid, names, like)
    rows, empty = row_numbers([grid.columns[j] for j in kept])
    na = tuple(dict.fromkeys(s.strip() for s in (*(like.na if like else ()), *options.na)))
    kinds = _required_kinds(grid, names, options, like)
    trained = {column.name: column for column in like.columns} if like else {}

    def typed(position: int) -> Column:
        name, cells = names[position], grid.columns[position]
        known = (na, kinds.get(name), options.day_first, trained.get(name))
        cells = cells.take(rows.to_numpy() - 1) if len(empty) else cells
        return type_column(cells, Request(name, rows, grid.reading.decimal, *known))

    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        columns = list((pool.map if len(rows) > _ROWS_WORTH_THREADS else map)(typed, kept))
    frame = pd.DataFrame({c.reading.name: c.values for c in columns}, index=rows, copy=False)
    quirks = {"empty_rows": len(empty) > 0, "empty_columns": len(kept) < len(names)}
    reading = replace(
        grid.reading,
        na=na,
        quirks=(*grid.reading.quirks, *(quirk for quirk, present in quirks.items() if present)),
        columns=_placed(columns, kept, grid),
    )
    notes = [*grid.notes, *renaming_notes([grid.header[j] for j in kept], list(frame.columns))]
    notes += side_notes
    if len(inner := empty[empty + 1 < rows[-1]]):
        text = f"Left out {counted(len(inner), 'empty row')}: {listed(inner + 1)}."
        notes.append(Note("empty_rows", text))
    return frame, reading, (*notes, *(note for column in columns for note in column.notes))


def _table_columns(
    grid: Grid, names: list[str], like: Reading | None
) -> tuple[list[int], list[Note]]:
    """The positions of the columns that are neither margins nor remarks beside the table."""
    # A column with neither a name nor a value is a margin, or a separator at the end of each line.
    kept = [
        j for j, c in enumerate(grid.columns) if grid.header[j].strip() or not blank_cells(c).all()
    ]
    needed = {column.name for column in like.columns} if like else set()
    end = len(kept)
    for i in range(len(kept) - 1, 1, -1) if kept and kept[-1] - kept[0] >= len(kept) else ():
        blank = blank_cells(grid.columns[kept[i]])
        if names[kept[i]] in needed or (~blank).sum() > min(len(blank) / 3, _MOST_REMARKS):
            break
        end = i if kept[i] > kept[i - 1] + 1 else end
    aside = [quoted(names[j]) for j in kept[end:]]
    text = f"Left out {listed(aside)}, nearly empty and set apart from the table by a blank column."
    return kept[:end], [Note("side_notes", text)] if aside else []


def row_numbers(columns: list[Cells]) -> tuple[pd.Index, Indices]:
    """The numbers of the rows that hold anything, and the positions of the others."""
    count = len(columns[0]) if columns else 0
    empty = np.arange(count)
    for cells in sorted(columns, key=lambda cells: not isinstance(cells, np.ndarray)):
        if len(empty):
            empty = empty[blank_cells(cells if len(empty) == count else cells.take(empty))]
    if len(empty) == count:
        raise InputError("no_rows", "The table has no data rows, only a line of names or text.")
    if not len(empty) or empty[0] == count - len(empty):
        return pd.RangeIndex(1, count - len(empty) + 1), empty
    return pd.Index(np.delete(np.arange(1, count + 1), empty)), empty


def _required_kinds(
    grid: Grid, names: list[str], options: ReadOptions, like: Reading | None
) -> dict[str, Kind]:
    """The user's word counts most, then the training file, then the source's own types."""
    if unknown := {*options.text_columns, *options.number_columns}.difference(names):
        message = f"The table has no column {listed(map(quoted, sorted(unknown)))}."
        raise InputError("no_such_column", message)
    kinds: dict[str, Kind] = {names[position]: "text" for position in grid.categorical}
    kinds.update({column.name: column.kind for column in like.columns} if like else {})
    kinds.update(dict.fromkeys(options.number_columns, "number"))
    kinds.update(dict.fromkeys(options.text_columns, "text"))
    return kinds


def _placed(columns: list[Column], positions: list[int], grid: Grid) -> tuple[ColumnReading, ...]:
    theirs = pandas_names(grid.header)
    return tuple(
        replace(
            column.reading,
            position=j,
            missing=tuple(sorted({*column.reading.missing, *grid.missing.get(j, ())})),
            merged=tuple(run for run in grid.merged.get(j, ()) if run[0] < len(grid.columns[j])),
            pandas_name=theirs[j]
            if grid.reading.header_row and theirs[j] != column.reading.name
            else None,
        )
        for column, j in zip(columns, positions, strict=True)
    )
