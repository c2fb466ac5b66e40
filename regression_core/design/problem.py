"""A table made ready for modelling: one target and one split, shared by every model."""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from regression_core.arrays import Floats, Indices, Mask
from regression_core.design.defaults import counter_columns, unusable_columns
from regression_core.design.duplicates import first_copies
from regression_core.design.features import as_numbers, factorise, level_name
from regression_core.limits import MAX_MAGNITUDE
from regression_core.memo import Memo
from regression_core.notes import InputError, Note, counted, listed
from regression_core.spec import Form, Preparation, Split
from regression_core.splits import UNUSED, partition
from regression_core.table import Table

_MEMO_BYTES = 384 * 2**20


class Problem:
    """The rows, target and split that a preparation asks for.

    Rows are known by their position in `frame`, which is the table followed by any test table.
    `form` is the plain linear model of the prepared features. Results are remembered in `memo`,
    so asking twice costs nothing and new data can never meet an old result.
    """

    def __init__(self, table: Table, preparation: Preparation, test: Table | None = None) -> None:
        self.table, self.preparation = table, preparation
        self.test_table = test if preparation.split.kind == "file" else None
        self.memo = Memo(_MEMO_BYTES)
        self.target_name = preparation.target
        self._check_columns()
        self.notes: list[Note] = []
        self.form = Form(
            self._features(), preparation.categorical, log_target=preparation.log_target
        )
        self.frame = self._joined_frame()
        self.columns = dict(self.frame.items()) if self.test_table else table.series
        self.target = self.numbers(self.target_name)
        usable = np.flatnonzero(self._usable_rows())
        own, given_test = np.split(usable, [np.searchsorted(usable, len(table.frame))])
        if self.test_table and not len(given_test):
            raise InputError("empty_test", "The test table has no usable row.")
        key = self._split_key(own)
        self.rows = partition(len(self.frame), own, preparation.split, key, given_test)
        self._check_target()

    def numbers(self, name: str) -> Floats:
        return as_numbers(self.columns[name])

    def row_numbers(self, rows: Indices) -> Indices:
        """The numbers that these rows have in their own file."""
        return np.asarray(self.frame.index[rows])

    def row_names(self, rows: Indices) -> list[str]:
        """`row 14`, or `buick estate wagon (row 14)` where the rows have labels."""
        names = [
            f"{'test ' * (row >= len(self.table.frame))}row {number}"
            for row, number in zip(rows.tolist(), self.row_numbers(rows), strict=True)
        ]
        if self.preparation.label is None:
            return names
        codes, levels = factorise(self.frame[self.preparation.label].iloc[rows])
        return [
            name if code < 0 else f"{level_name(levels[code])} ({name})"
            for name, code in zip(names, codes, strict=True)
        ]

    def is_category(self, name: str, form: Form | None = None) -> bool:
        return self.table.kind(name) == "text" or name in (form or self.form).categorical

    def with_all_rows(self) -> "Problem":
        """The same problem with its test rows among the training rows, for a final refit."""
        whole = copy.copy(self)
        whole.memo = Memo(_MEMO_BYTES)
        used = np.flatnonzero(self.rows.block != UNUSED)
        split = Split("none", seed=self.preparation.split.seed)
        whole.preparation = replace(self.preparation, split=split)
        whole.rows = partition(len(self.frame), used, split, None, used[:0])
        return whole

    def copies(self) -> Indices:
        """For each row, the first row that is the same in every column but row counters."""
        compared = self.frame.drop(columns=counter_columns(self.table))
        return self.memo.get("copies", lambda: first_copies(compared))

    def require(self, names: Iterable[str | None], table: Table | None = None) -> None:
        table = table or self.table
        for name in names:
            if name is not None and name not in table.series:
                has = listed((f"“{column}”" for column in table.columns), most=15)
                message = f"{table.name} has no column “{name}”. It has {has}."
                raise InputError("missing_column", message)

    def _check_columns(self) -> None:
        asked = self.preparation
        self.require([asked.target, asked.label, asked.split.column])
        self.require([*(asked.features or ()), *asked.categorical])
        if asked.split.kind == "file" and self.test_table is None:
            raise InputError("no_test_table", "The split asks for a test table, but has none yet.")
        if self.table.kind(asked.target) != "number":
            held = self.table.frame[asked.target].dropna().astype(str).unique()[:3]
            kind = "dates" if self.table.kind(asked.target) == "date" else "text"
            examples = listed(f"“{value}”" for value in held)
            raise InputError(
                "text_target",
                f"The target “{asked.target}” holds {kind}, such as {examples}. "
                "Regression predicts a number: choose a numeric column.",
            )

    def _features(self) -> tuple[str, ...]:
        asked = self.preparation
        if asked.features is not None:
            if asked.target in asked.features:
                message = f"“{asked.target}” is the target, so it cannot also be a feature."
                raise InputError("target_is_feature", message)
            features = tuple(dict.fromkeys(asked.features))
        else:
            unusable = unusable_columns(self.table)
            spoken_for = {asked.target, asked.label}
            if asked.split.kind == "group":
                spoken_for.add(asked.split.column)
            left_out = {
                name: why
                for name, why in unusable.items()
                if name != asked.target and name not in asked.categorical
            }
            for why in dict.fromkeys(left_out.values()):
                names = listed(f"“{name}”" for name in left_out if left_out[name] == why)
                self.notes.append(Note("left_out", f"Left out {names}: {why}."))
            spoken_for.update(left_out)
            features = tuple(name for name in self.table.columns if name not in spoken_for)
        if not features:
            reasons = "".join(f" {note.text}" for note in self.notes)
            message = f"There is no feature to predict “{asked.target}” from.{reasons}"
            raise InputError("no_features", message)
        return features

    def _joined_frame(self) -> pd.DataFrame:
        if self.test_table is None:
            return self.table.frame
        self.require([self.target_name, *self.form.features], self.test_table)
        extra = {}
        for name, column in self.table.frame.items():
            kind = self.table.kind(name)
            if name in self.test_table.frame and self.test_table.kind(name) == kind:
                extra[name] = self.test_table.frame[name]
            elif name == self.target_name or name in self.form.features:
                message = f"“{name}” is a {kind} column in the table, but not in the test table."
                raise InputError("test_kind", message)
            else:
                extra[name] = column.iloc[:0].reindex(self.test_table.frame.index)
        joined = pd.concat([self.table.frame, pd.DataFrame(extra)])
        text = [name for name in self.table.columns if self.table.kind(name) == "text"]
        return joined.astype(dict.fromkeys(text, "category"))

    def _usable_rows(self) -> Mask:
        usable = np.ones(len(self.frame), dtype=bool)
        for code, why, unfit in self._reasons_to_leave_rows_out():
            rows = np.flatnonzero(usable & unfit)
            usable[rows] = False
            if not usable.any():
                raise InputError(code, f"No row is left: every row {why}.")
            if len(rows):
                first = ", ".join(self.row_names(rows[:4])) + ", …" * (len(rows) > 4)
                text = f"Left out {counted(len(rows), 'row')}: each {why} ({first})."
                self.notes.append(Note(code, text))
        return usable

    def _reasons_to_leave_rows_out(self) -> Iterator[tuple[str, str, Mask]]:
        asked = self.preparation
        yield "no_target", f"has no value of “{asked.target}”", np.isnan(self.target)
        if asked.missing == "drop":
            blanks = self.frame[list(self.form.features)].isna().to_numpy()
            yield "incomplete", "has a missing feature", blanks.any(axis=1)
        if asked.split.kind == "time" and asked.split.column:
            timeless = self.frame[asked.split.column].isna().to_numpy()
            yield "no_time", f"has no value of “{asked.split.column}” to be ordered by", timeless
        if asked.drop_duplicates:
            yield "duplicate", "repeats an earlier row", self.copies() < np.arange(len(self.frame))

    def _split_key(self, rows: Indices) -> NDArray[np.generic] | None:
        split = self.preparation.split
        if split.column is None or split.kind not in ("time", "group"):
            return None
        column = self.frame[split.column]
        if split.kind == "time":
            return as_numbers(column)[rows]
        return factorise(column)[0][rows]

    def _check_target(self) -> None:
        values = self.target[self.rows.train]
        low, high = values.min(), values.max()
        check_magnitude(self.target_name, np.nanmin(self.target), np.nanmax(self.target))
        if high - low <= 1e-15 * max(abs(low), abs(high)):
            raise InputError(
                "constant_target",
                f"The target “{self.target_name}” is constant: it is {low:g} in every training "
                "row, so there is nothing to predict.",
            )
        check_magnitude(self.target_name, low, high)
        if self.preparation.log_target:
            self.check_positive_target()

    def check_positive_target(self) -> None:
        rows = np.flatnonzero((self.target <= 0) & (self.rows.block != UNUSED))
        if len(rows):
            raise InputError(
                "log_target",
                f"A log target needs positive values, but “{self.target_name}” is "
                f"{self.target[rows[0]]:g} in {self.row_names(rows[:1])[0]}.",
            )


def check_magnitude(name: str, low: float, high: float) -> None:
    size = max(abs(low), abs(high))
    if size > MAX_MAGNITUDE or 0 < size < 1 / MAX_MAGNITUDE:
        raise InputError(
            "magnitude",
            f"The values of “{name}” reach {size:.3g} in size. Sums of squares need sizes from "
            f"{1 / MAX_MAGNITUDE:g} to {MAX_MAGNITUDE:g}: change the column's units.",
        )
