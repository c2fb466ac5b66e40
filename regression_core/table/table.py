"""A typed table, and how it was read."""

from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from regression_core.memo import Memo
from regression_core.notes import Note
from regression_core.table.assemble import assemble
from regression_core.table.frames import frame_grid
from regression_core.table.reading import Kind, Reading, ReadOptions

_MEMO_BYTES = 32 * 2**20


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
    def from_frame(
        cls, frame: pd.DataFrame, name: str = "table", *, like: Reading | None = None
    ) -> "Table":
        """Type the columns of a frame in memory. Strings are read as the cells of a file are.

        Contiguous float64 columns are shared with `frame`, and Categorical ones stay text.
        """
        return cls(name, *assemble(frame_grid(frame, like), ReadOptions(), like))

    @property
    def columns(self) -> list[str]:
        return list(self.frame.columns)

    @cached_property
    def series(self) -> dict[str, pd.Series]:
        """The columns by name, which is far quicker than asking the frame each time."""
        return dict(self.frame.items())

    @cached_property
    def memo(self) -> Memo:
        """For what depends on the table alone, and so outlasts a new split or target."""
        return Memo(_MEMO_BYTES)

    def kind(self, column: str) -> Kind:
        kinds: dict[str, Kind] = {"f": "number", "M": "date"}
        return kinds.get(self.series[column].dtype.kind, "text")
