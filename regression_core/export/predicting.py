"""A saved model put to work: on a file of new rows, or on the table at hand."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from regression_core.arrays import Floats, Mask
from regression_core.design.features import as_numbers
from regression_core.export.restoring import SavedModel
from regression_core.export.spreadsheet import csv_pieces
from regression_core.metrics import Scores, score
from regression_core.model import Model
from regression_core.naming import distinct
from regression_core.notes import InputError, Note, Progress, counted, ignore_progress, listed
from regression_core.table import ReadOptions, Table
from regression_core.table.grid import Cells
from regression_core.table.new_rows import NewRows, read_new_rows


@dataclass(frozen=True, eq=False)
class Predictions:
    """`results` holds `prediction` and, for least squares, the 95% `lower` and `upper` for one row.

    `flags` holds each reason for doubt, with the rows that it applies to.
    """

    rows: NewRows
    results: dict[str, Floats]
    flags: dict[str, Mask]

    @property
    def nbytes(self) -> int:
        return 2 * sum(cells.nbytes for _, cells in self.rows.written)

    @property
    def notes(self) -> list[Note]:
        """What the reader said of the file, and then the flags."""
        notes, numbers = list(self.rows.notes), self.rows.frame.index.to_numpy()
        for reason, rows in self.flags.items():
            first = ", ".join(map(str, numbers[rows][:5])) + ", …" * int(rows.sum() > 5)
            notes.append(Note("flag", f"{reason}: {counted(int(rows.sum()), 'row')} ({first})."))
        return notes

    def columns(self, with_flags: bool) -> list[tuple[str, Cells]]:
        """The input columns and then ours, which give way where a name is taken."""
        added: dict[str, Cells] = {**self.results}
        if with_flags:
            added["flags"] = self._flag_texts()
        names = distinct([*(heading.strip() for heading, _ in self.rows.written), *added])
        return [*self.rows.written, *zip(names[-len(added) :], added.values(), strict=True)]

    def preview(self, count: int) -> pd.DataFrame:
        """The first rows, with our columns in front."""
        columns, inputs = self.columns(with_flags=bool(self.flags)), len(self.rows.written)
        headings, cells = zip(*columns[inputs:], *columns[:inputs], strict=True)
        heads = (c[:count] if isinstance(c, np.ndarray) else c[:count].to_pylist() for c in cells)
        shown = dict(zip(distinct(headings), heads, strict=True))
        return pd.DataFrame(shown, index=self.rows.frame.index[:count])

    def csv(self, with_flags: bool = False) -> Iterator[bytes]:
        return csv_pieces(self.columns(with_flags))

    def for_excel(self) -> bytes:
        """With the mark that tells Excel it is UTF-8, and the decimal mark of the user's file."""
        separator = ";" if self.rows.decimal == "," else ","
        pieces = csv_pieces(self.columns(with_flags=True), separator, self.rows.decimal)
        return b"".join([codecs.BOM_UTF8, *pieces])

    def _flag_texts(self) -> pa.Array:
        texts = np.full(len(self.rows.frame), "", dtype=object)
        for reason, rows in self.flags.items():
            texts[rows] += f"{reason}. "
        return pa.array([text.rstrip() for text in texts], pa.string())


def predict_file(
    saved: SavedModel, data: bytes, options: ReadOptions, progress: Progress = ignore_progress
) -> Predictions:
    rows, model = read_new_rows(data, options, saved.reading, progress), saved.model
    results = {"prediction": model.predict(rows.frame)}
    if intervals := model.intervals(rows.frame):
        results["lower"], results["upper"] = intervals.prediction
    flags = _flags(model, rows.frame)
    flags["The prediction is too large to hold"] = ~np.isfinite(results["prediction"])
    finite = {name: np.where(np.isfinite(v), v, np.nan) for name, v in results.items()}
    return Predictions(rows, finite, {why: where for why, where in flags.items() if where.any()})


def score_on(saved: SavedModel, table: Table) -> Scores:
    """On every row of the table that has the model's target."""
    model = saved.model
    needed = {column.name: column.kind for column in saved.reading.columns}
    needed[model.target] = "number"
    if absent := [f"“{name}”" for name in needed if name not in table.frame]:
        raise InputError("missing_column", f"{table.name} has no column {listed(absent)}.")
    for name, kind in needed.items():
        if table.kind(name) != kind:
            message = f"“{name}” is a {kind} column in the model, but not in {table.name}."
            raise InputError("wrong_kind", message)
    actual = as_numbers(table.frame[model.target])
    known = ~np.isnan(actual)
    if not known.any():
        raise InputError("no_target", f"No row has a value of “{model.target}”.")
    return score(actual[known], model.predict(table.frame)[known])


def _flags(model: Model, frame: pd.DataFrame) -> dict[str, Mask]:
    blanks = {n.name: np.isnan(as_numbers(frame[n.name])) for n in model.encoding.numbers}
    found = {
        "is outside its training range": model.extrapolations(frame),
        "has a level unseen in training, taken as the baseline": model.unseen_levels(frame),
        "is blank, so its training median was used": blanks,
    }
    return {f"“{name}” {why}": rows for why in found for name, rows in found[why].items()}
