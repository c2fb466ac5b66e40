"""Sources whose columns already have types: Parquet files, and frames in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from regression_core.notes import InputError, Note, listed
from regression_core.table.columns import cell_text
from regression_core.table.grid import Cells, Grid, quoted, refuse_if_large
from regression_core.table.numbers import choose_decimal
from regression_core.table.reading import Format, Reading, ReadOptions


def read_parquet(data: bytes, options: ReadOptions, like: Reading | None) -> Grid:
    import pyarrow.parquet as parquet

    with _refusing_damage():
        about = parquet.read_metadata(pa.BufferReader(data))
        schema = about.schema.to_arrow_schema()
        groups = [about.row_group(i) for i in range(about.num_row_groups)]
    flat = [field for field in schema if not pa.types.is_nested(field.type)]
    size = sum(max(8 * group.num_rows * len(flat), group.total_byte_size) for group in groups)
    refuse_if_large(size, "Unpacked, the file takes")
    with _refusing_damage():
        names = [field.name for field in flat]
        # As a dictionary, a long text that repeats is held only once.
        table = parquet.ParquetFile(pa.BufferReader(data), read_dictionary=names).read(names)
        table.validate(full=True)
        frame = table.replace_schema_metadata().to_pandas(split_blocks=True, date_as_object=False)
    declared = frozenset(j for j, field in enumerate(flat) if pa.types.is_dictionary(field.type))
    grid = _grid(frame, "parquet", declared, options.decimal, like)
    if nested := [quoted(field.name) for field in schema if pa.types.is_nested(field.type)]:
        text = f"Left out {listed(nested)}, whose cells are lists or records."
        return replace(grid, notes=(Note("nested_columns", text),))
    return grid


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError("bad_parquet", "The Parquet file is damaged or cut short.") from error


def frame_grid(frame: pd.DataFrame, like: Reading | None) -> Grid:
    declared = [j for j, kind in enumerate(frame.dtypes) if isinstance(kind, pd.CategoricalDtype)]
    return _grid(frame, "frame", frozenset(declared), None, like)


def _grid(
    frame: pd.DataFrame,
    source: Format,
    categorical: frozenset[int],
    decimal: str | None,
    like: Reading | None,
) -> Grid:
    series = [column for _, column in frame.items()]
    words = (
        pa.array([cell for cell in _distinct(column) if isinstance(cell, str)], pa.string())
        for position, column in enumerate(series)
        if column.dtype.kind == "O" and position not in categorical
    )
    decimal = decimal or choose_decimal(words, None, like)
    columns = [_cells(column, decimal) for column in series]
    header = [str(name) for name in frame.columns]
    return Grid(header, columns, Reading(source, decimal=decimal), categorical=categorical)


def _distinct(column: pd.Series) -> list[object]:
    return list((column if column.dtype == object else column.drop_duplicates()).tolist())


def _cells(column: pd.Series, decimal: str) -> Cells:
    if column.dtype.kind in "iuf":
        return np.ascontiguousarray(column.astype(np.float64))
    if column.dtype.kind == "M":
        return pd.to_datetime(column, utc=True).dt.tz_localize(None).to_numpy("datetime64[us]")
    if column.dtype == object:
        return pa.array([cell_text(cell, decimal) for cell in column], pa.string())
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    texts = pa.array([cell_text(cell, decimal) for cell in distinct.tolist()], pa.string())
    # A missing cell and an empty one are both blank now, so the texts may repeat.
    unique = texts.dictionary_encode()
    return pa.DictionaryArray.from_arrays(unique.indices.take(codes), unique.dictionary)
