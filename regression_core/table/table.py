"""A typed table, and how it was read."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from regression_core.notes import Note

Kind = Literal["number", "text", "date"]


@dataclass(frozen=True)
class Reading:
    """How a file became a table."""


@dataclass(frozen=True, eq=False)
class Table:
    """Columns with unique names, each of one kind.

    Numbers are finite float64 or NaN, text is a Categorical of sorted strings, and dates are
    datetime64 with no time zone. The index holds each row's number in the file, from 1.
    """

    name: str
    frame: pd.DataFrame
    reading: Reading = field(default_factory=Reading)
    notes: tuple[Note, ...] = ()

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, name: str = "table") -> "Table":
        """Type the columns of a frame that is already in memory."""
        columns = {
            str(label): column.astype(np.float64)
            if column.dtype.kind in "iuf"
            else column
            if column.dtype.kind == "M"
            else column.astype("str").astype("category")
            for label, column in frame.items()
        }
        typed = pd.DataFrame(columns, copy=False)
        return cls(name, typed.set_axis(pd.RangeIndex(1, len(typed) + 1)))

    @property
    def columns(self) -> list[str]:
        return list(self.frame.columns)

    def kind(self, column: str) -> Kind:
        kinds: dict[str, Kind] = {"f": "number", "M": "date"}
        return kinds.get(self.frame[column].dtype.kind, "text")
