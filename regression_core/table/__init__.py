"""Bytes in, a typed table out."""

from regression_core.table.loading import loading_code
from regression_core.table.read import read_table
from regression_core.table.reading import SEPARATORS, ColumnReading, Kind, Reading, ReadOptions
from regression_core.table.table import Table

__all__ = [
    "SEPARATORS",
    "ColumnReading",
    "Kind",
    "ReadOptions",
    "Reading",
    "Table",
    "loading_code",
    "read_table",
]
