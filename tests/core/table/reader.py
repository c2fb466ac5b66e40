"""Reading a file in a test also checks what must hold of every table, and its loading code."""

import io

import msgspec
import numpy as np
import openpyxl
import pandas as pd
import pytest

from regression_core.notes import InputError
from regression_core.table import Reading, ReadOptions, loading_code, read_table


def read(content, like=None, **options):
    data = content.encode() if isinstance(content, str) else content
    table = read_table(data, "file", ReadOptions(**options), like=like and like.reading)
    assert msgspec.json.decode(msgspec.json.encode(table.reading), type=Reading) == table.reading
    loaded = run_loading_code(table, data)
    for name, column in table.frame.items():
        assert table.reading.column(name).kind == table.kind(name)
        if table.kind(name) == "text":
            assert list(column.cat.categories) == sorted(set(column.dropna()))
            assert loaded[name].tolist() == column.astype("str").fillna("").tolist()
        else:
            assert column.to_numpy().flags.c_contiguous
            assert loaded[name].dtype.kind == column.dtype.kind
            np.testing.assert_array_equal(loaded[name].to_numpy(), column.to_numpy())
    return table


def run_loading_code(table, data):
    scope = {"pd": pd, "path": io.BytesIO(data)}
    exec(loading_code(table.reading, table.columns, "path"), scope)
    return scope["frame"]


def values(table):
    """The columns as lists, with None for a missing cell."""
    return {
        name: [None if pd.isna(cell) else cell for cell in column]
        for name, column in table.frame.items()
    }


def notes(table):
    return {note.code: note.text for note in table.notes}


def refusal(content, **options):
    with pytest.raises(InputError) as caught:
        read(content, **options)
    return f"{caught.value.code}: {caught.value}"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()
