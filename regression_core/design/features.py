"""What is learned about each feature, and how its values are read from a frame."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regression_core.arrays import Floats, Indices
from regression_core.notes import InputError

Level = str | float | None
"""A category's value: text, a numeric code, or None for a blank."""

UNSEEN = -1
EPOCH = pd.Timestamp("1970-01-01")
"""Dates enter a model as days since this one."""


@dataclass(frozen=True)
class Number:
    """A numeric feature's range in the training rows, and the median that stands in for a blank.

    `fill` is None while no row at hand has a blank, because medians are slow to find.
    """

    name: str
    low: float
    high: float
    fill: float | None = None
    is_date: bool = False

    def scaling(self, centred: bool) -> tuple[float, float]:
        """The centre and scale that take the training range to [-1, 1], or just inside it."""
        size = max(abs(self.low), abs(self.high)) or 1.0
        if not centred:
            return 0.0, size
        half_range = (self.high - self.low) / 2
        # A range no wider than rounding error is a constant, and must not be magnified.
        return (self.high + self.low) / 2, half_range if half_range > 1e-15 * size else size


@dataclass(frozen=True)
class Category:
    """A categorical feature's levels in the training rows: sorted, with the blank level last."""

    name: str
    levels: tuple[Level, ...]

    def codes(self, column: pd.Series) -> Indices:
        """Each row's position in `levels`, or UNSEEN."""
        codes, found = factorise(column)
        position = {level: index for index, level in enumerate(self.levels)}
        return np.array([position.get(level, UNSEEN) for level in found], dtype=np.intp)[codes]


def factorise(column: pd.Series) -> tuple[Indices, list[Level]]:
    """A column as codes into its sorted levels. A blank's code is -1: the last level, None."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        codes, found = column.array.codes, column.array.categories
    else:
        codes, found = pd.factorize(column, sort=True)
    return codes, [*(found.astype(str) if found.dtype.kind == "M" else found).tolist(), None]


def level_name(level: Level) -> str:
    if level is None:
        return "(missing)"
    return level if isinstance(level, str) else f"{level:.15g}"


def as_numbers(column: pd.Series) -> Floats:
    """A number or date column as floats, without a copy where it already is one."""
    if column.dtype.kind == "M":
        column = (column - EPOCH) / pd.Timedelta(days=1)
    try:
        return np.asarray(column.to_numpy(dtype=np.float64))
    except (TypeError, ValueError):
        message = f"The column “{column.name}” holds text where numbers are needed."
        raise InputError("not_numeric", message) from None
