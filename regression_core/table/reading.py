"""How a file should be read, and how it was. Plain values only: workspace files hold them."""

from dataclasses import dataclass
from typing import Literal

from regression_core.notes import listed

Kind = Literal["number", "text", "date"]
Format = Literal["text", "excel", "parquet", "frame"]

# Stands in for the separator of a file with one column, whose cells may hold any of the others.
NO_SEPARATOR = "\x1f"
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}


@dataclass(frozen=True)
class ReadOptions:
    """Overrides for the reader's choices. None means "work it out"."""

    encoding: str | None = None
    separator: str | None = None
    """One character, or its name in `SEPARATORS`. A space stands for any run of white space."""
    decimal: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    """The row of the file that holds the names, from 1; 0 if there is none."""
    keep_footer: bool = False
    day_first: bool | None = None
    na: tuple[str, ...] = ()
    """Further spellings of "missing", in any column."""
    text_columns: tuple[str, ...] = ()
    number_columns: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        # JSON and argparse hand over lists, which cannot be hashed.
        for name in ("na", "text_columns", "number_columns"):
            object.__setattr__(self, name, tuple(map(str, getattr(self, name))))


@dataclass(frozen=True)
class ColumnReading:
    """How one column's cells became values."""

    name: str
    kind: Kind
    position: int = 0
    """Among the file's columns, from 0."""
    pandas_name: str | None = None
    """What a plain `pandas.read_csv` calls the column, if that is not `name`."""
    missing: tuple[str, ...] = ()
    """The spellings of "missing" that were met; "" if any cell was blank."""
    spellings: tuple[tuple[str, str], ...] = ()
    """Text as written and as cleaned, where they differ: `("WD ", "WD")`."""
    date_format: str | None = None
    decimal: str | None = None
    """The column's decimal mark, if that is not the file's."""
    unit: str | None = None
    """What followed every number, such as `kg`."""
    repairs: tuple[str, ...] = ()
    """What the cells needed: `trim`, `wide`, `strays`, `infinite`, `bare` (numbers among
    percentages were left out) or a `numbers.repairs` key."""
    merged: tuple[tuple[int, int], ...] = ()
    """The first and last data row, from 0, of each run of cells that a workbook shows as one."""


@dataclass(frozen=True)
class Reading:
    """How a file became a table. Rows of the file count from 1, empty ones included."""

    format: Format = "frame"
    """`frame` if there is no file to read again, as with pasted text."""
    encoding: str | None = None
    separator: str | None = None
    decimal: str = "."
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    header_row: int = 1
    """0 if the file has no header."""
    first_row: int = 2
    rows_before_footer: int | None = None
    """The number of data rows, if totals or footnotes follow them."""
    quirks: tuple[str, ...] = ()
    """Any of `empty_rows`, `empty_columns`, `short_rows`, `long_rows`, `padded_quotes` and
    `commented_names`."""
    na: tuple[str, ...] = ()
    columns: tuple[ColumnReading, ...] = ()

    @property
    def summary(self) -> str:
        """One line of plain text, for above the preview."""
        if self.format == "frame" and self.separator is None:
            return "A table that was not read from a file."
        if self.format == "parquet":
            return "Read as a Parquet file."
        if self.format == "excel":
            parts = [f'Read from the Excel sheet "{self.sheet}"']
        else:
            separator = SEPARATORS.get(str(self.separator), f'"{self.separator}"')
            shape = "one column of" if self.separator == NO_SEPARATOR else f"{separator}-separated"
            parts = [f"Read as {shape} text in {str(self.encoding).upper()}"]
        if self.format != "excel" or self.decimal == ",":
            parts.append("decimal comma" if self.decimal == "," else "decimal point")
        parts.append(f"names in row {self.header_row}" if self.header_row else "no row of names")
        if self.rows_before_footer is not None:
            parts.append("footer left out")
        if self.na:
            parts.append(f"{listed(self.na)} as missing")
        return ", ".join(parts) + "."

    def column(self, name: str) -> ColumnReading:
        return {column.name: column for column in self.columns}[name]
