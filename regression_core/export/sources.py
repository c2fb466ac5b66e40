"""The data file that exported code reads: the user's own, or a CSV of a table that had none."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version

import pyarrow as pa

from regression_core.export.saving import Export
from regression_core.export.spreadsheet import csv_pieces, defused
from regression_core.table import ColumnReading, Reading, Table, loading_code
from regression_core.table.dates import ISO
from regression_core.table.loading import literal

_LIBRARIES = ("scikit-learn", "pandas", "numpy", "joblib")


def has_file(table: Table) -> bool:
    """Examples and typed data have none, and `data_csv` stands in for it."""
    return table.reading.format != "frame"


def file_name(table: Table) -> str:
    if has_file(table):
        return table.name
    return (
        re.sub(r"\W+", "_", table.name.lower().removesuffix(".csv")).strip("_") or "data"
    ) + ".csv"


def data_csv(table: Table) -> bytes:
    columns = [
        (name, pa.array(column) if table.kind(name) == "text" else column.to_numpy())
        for name, column in table.frame.items()
    ]
    return b"".join([codecs.BOM_UTF8, *csv_pieces(columns)])


def load(table: Table, columns: Sequence[str], path_expression: str) -> str:
    """Code that leaves the table in `frame`, with these columns as the app read them."""
    if has_file(table):
        return loading_code(table.reading, columns, path_expression)
    lines = [loading_code(_csv_reading(table), columns, path_expression)]
    for name in (name for name in columns if table.kind(name) == "text"):
        levels = table.frame[name].cat.categories.tolist()
        pairs = zip(_as_saved(levels), levels, strict=True)
        if changed := [f"{literal(saved)}: {literal(was)}" for saved, was in pairs if saved != was]:
            column = f"frame[{literal(name)}]"
            lines.append(f"{column} = {column}.replace({{{', '.join(changed)}}})")
    return "\n".join(lines)


def usage(export: Export, model_path: str) -> str:
    """The lines that load a .pkl and predict the user's file with it."""
    table, form = _open_to_blanks(export.problem.table), export.spec.form
    return "\n".join(
        [
            f"# Saved with {', '.join(f'{name} {version(name)}' for name in _LIBRARIES)}.",
            "import joblib",
            "import pandas as pd",
            "",
            load(table, form.features, literal(file_name(table))),
            f"predictions = joblib.load({literal(model_path)}).predict(frame)",
        ]
    )


def _open_to_blanks(table: Table) -> Table:
    """The same lines will be pointed at new rows, which may have a blank anywhere."""
    if table.reading.format == "parquet":
        return table
    na = table.reading.na
    columns = (
        replace(c, missing=tuple(dict.fromkeys((*c.missing, *[""] * (c.kind == "number"), *na))))
        for c in table.reading.columns
    )
    return replace(table, reading=replace(table.reading, columns=tuple(columns)))


def _csv_reading(table: Table) -> Reading:
    columns = (
        ColumnReading(
            name,
            table.kind(name),
            position,
            pandas_name=None if saved == name else saved,
            missing=("",),
            date_format=ISO,
        )
        for position, (name, saved) in enumerate(
            zip(table.columns, _as_saved(table.columns), strict=True)
        )
    )
    return Reading("text", columns=tuple(columns))


def _as_saved(texts: list[str]) -> list[str]:
    return list(defused(pa.array(texts, pa.string())).to_pylist())
