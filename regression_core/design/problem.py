"""A table made ready for modelling: one target and one split, shared by every model."""

import copy
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from regression_core.arrays import Floats, Indices, Mask
from regression_core.design.defaults import counter_columns, unusable_columns
from regression_core.design.duplicates import first_copies
from regression_core.design.features import as_numbers, factorise, level_name
from regression_core.design.joining import joined, require
from regression_core.limits import MAX_MAGNITUDE
from regression_core.memo import Memo
from regression_core.notes import InputError, Note, counted, listed
from regression_core.spec import Form, Preparation, Split
from regression_core.splits import UNUSED, Partition, partition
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
        self.frame = joined(table, self.test_table) if self.test_table else table.frame
        self.columns = dict(self.frame.items()) if self.test_table else table.series
        self.target = self.numbers(self.target_name)
        self.rows, on_rows = self._place_rows(complete_in=())
        features, on_columns = self._features()
        require(features, table, self.test_table)
        if preparation.missing == "drop":
            self.rows, on_rows = self._place_rows(complete_in=features)
        self.form = Form(features, preparation.categorical, log_target=preparation.log_target)
        self.notes = [*on_columns, *on_rows]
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
        memo = self.memo if self.test_table else self.table.memo
        return memo.get(
            first_copies, lambda: first_copies(self.frame.drop(columns=counter_columns(self.table)))
        )

    def _check_columns(self) -> None:
        asked = self.preparation
        require([asked.label, asked.split.column, *asked.categorical], self.table)
        require([asked.target, *(asked.features or ())], self.table, self.test_table)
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

    def _features(self) -> tuple[tuple[str, ...], list[Note]]:
        asked, notes = self.preparation, []
        if asked.features is not None:
            features = tuple(dict.fromkeys(asked.features))
            self.check_not_target(features)
        else:
            left_out = unusable_columns(self.table, self.rows.train)
            for name in (asked.target, *asked.categorical):
                left_out.pop(name, None)
            for why in dict.fromkeys(left_out.values()):
                names = listed(f"“{name}”" for name in left_out if left_out[name] == why)
                notes.append(Note("left_out", f"Left out {names}: {why}."))
            group = asked.split.column if asked.split.kind == "group" else None
            spoken_for = {asked.target, asked.label, group, *left_out}
            features = tuple(name for name in self.table.columns if name not in spoken_for)
        if not features:
            reasons = "".join(f" {note.text}" for note in notes)
            message = f"There is no feature to predict “{asked.target}” from.{reasons}"
            raise InputError("no_features", message)
        return features, notes

    def _place_rows(self, complete_in: tuple[str, ...]) -> tuple[Partition, list[Note]]:
        usable, notes = np.ones(len(self.frame), dtype=bool), []
        for code, why, unfit in self._reasons_to_leave_rows_out(complete_in):
            rows = np.flatnonzero(usable & unfit)
            usable[rows] = False
            if not usable.any():
                raise InputError(code, f"No row is left: every row {why}.")
            if len(rows):
                first = ", ".join(self.row_names(rows[:4])) + ", …" * (len(rows) > 4)
                notes.append(
                    Note(code, f"Left out {counted(len(rows), 'row')}: each {why} ({first}).")
                )
        rows = np.flatnonzero(usable)
        own, given_test = np.split(rows, [np.searchsorted(rows, len(self.table.frame))])
        if self.test_table and not len(given_test):
            raise InputError("empty_test", "The test table has no usable row.")
        split, key = self.preparation.split, self._split_key(own)
        return partition(len(self.frame), own, split, key, given_test), notes

    def _reasons_to_leave_rows_out(
        self, complete_in: tuple[str, ...]
    ) -> Iterator[tuple[str, str, Mask]]:
        asked = self.preparation
        yield "no_target", f"has no value of “{asked.target}”", np.isnan(self.target)
        if complete_in:
            blanks = self.frame[list(complete_in)].isna().to_numpy()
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

    def check_not_target(self, features: tuple[str, ...]) -> None:
        if self.target_name in features:
            message = f"“{self.target_name}” is the target, so it cannot also be a feature."
            raise InputError("target_is_feature", message)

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
