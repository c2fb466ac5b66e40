"""The data rows of a text file, parsed block by block on every core.

Arrow parses a regular block, straight to floats where it can. Python's csv module takes any
other: it pads short rows, and knows the line on which a fault lies.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from regression_core.arrays import Floats
from regression_core.notes import InputError, Progress, counted
from regression_core.table.grid import Cells, blank_cells, refuse_if_large
from regression_core.table.layout import Row
from regression_core.table.numbers import plain_numbers

if TYPE_CHECKING:
    from _csv import Reader

_BLOCK_BYTES = 2**22
_BLOCK_BYTES_PER_COLUMN = 2**13
_LINE_END = re.compile(rb"\r\n?|\n|\Z")

Span = tuple[int, int]


@dataclass(frozen=True)
class Body:
    """The data rows within the UTF-8 bytes of a file."""

    data: bytes
    span: Span
    separator: str
    width: int
    decimal: str | None
    """While this is unknown, only whole numbers are parsed: 1.234 could be either of two."""


@dataclass(frozen=True)
class Block:
    columns: list[Cells]
    missing: dict[int, set[str]] = field(default_factory=dict)
    """What stood in the cells of a float column that are NaN."""
    short_rows: int = 0
    quirks: frozenset[str] = frozenset()


@dataclass
class _GrowingColumn:
    """Floats that arrive in pieces. Room that is never written to takes no memory."""

    room: Floats = field(default_factory=lambda: np.empty(0))
    count: int = 0
    missing: set[str] = field(default_factory=set)

    def extend(self, values: Floats, pieces_to_come: int) -> None:
        end = self.count + len(values)
        if end > len(self.room):
            written = self.room[: self.count]
            self.room = np.empty(end + 2 * pieces_to_come * len(values))
            self.room[: self.count] = written
        self.room[self.count : end] = values
        self.count = end


def split_rows(
    lines: Iterable[str], separator: str, *, padded: bool = True, strict: bool = False
) -> "Reader":
    if separator == " ":
        lines, padded = (line.replace("\t", " ").strip() + "\n" for line in lines), True
    return csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=strict)


def read_body(body: Body, plain: set[int], progress: Progress) -> Block:
    """Every column: floats for those of `plain` with only bare numbers and gaps, else text."""
    spans = list(_spans(body))
    numbers = {column: _GrowingColumn() for column in plain}
    texts: list[dict[int, Cells]] = []
    short_rows, quirks = 0, frozenset[str]()

    def parse(span: Span) -> Block:
        # The workers learn from the blocks that are done, from a copy that cannot change.
        return _parse(body, {j: c.missing <= {""} for j, c in numbers.copy().items()}, span)

    pool = ThreadPoolExecutor(pa.cpu_count())
    try:
        for block in pool.map(parse, spans):
            texts.append({})
            for column, cells in enumerate(block.columns):
                if not isinstance(cells, np.ndarray):
                    numbers.pop(column, None)
                    texts[-1][column] = cells
                elif column in numbers:
                    numbers[column].extend(cells, len(spans) - len(texts))
                    numbers[column].missing.update(block.missing[column])
            short_rows, quirks = short_rows + block.short_rows, quirks | block.quirks
            progress(len(texts) / len(spans))
        # Where a column's first word came late, the earlier blocks are needed as text after all.
        stale = [i for i, text in enumerate(texts) if len(text) + len(numbers) < body.width]
        for i, block in zip(stale, pool.map(parse, [spans[i] for i in stale]), strict=True):
            texts[i] = {j: cells for j, cells in enumerate(block.columns) if j not in numbers}
    finally:
        pool.shutdown(cancel_futures=True)
    columns = [
        numbers[j].room[: numbers[j].count]
        if j in numbers
        else pa.concat_arrays([text.pop(j) for text in texts])
        for j in range(body.width)
    ]
    return Block(columns, {j: column.missing for j, column in numbers.items()}, short_rows, quirks)


def _spans(body: Body) -> Iterator[Span]:
    data, (start, stop) = body.data, body.span
    size = max(_BLOCK_BYTES, _BLOCK_BYTES_PER_COLUMN * body.width)
    while start < stop:
        end = _line_end(data, start + size, stop)
        quotes = _count(body, '"', (start, end)) if data.find(b'"', start, end) >= 0 else 0
        # After an odd number of quotes, a line break may be inside a cell.
        while quotes % 2 and (closing := data.find(b'"', end, stop)) >= 0:
            end = _line_end(data, closing, stop)
            quotes += data.count(b'"', closing, end)
        yield start, end
        start = end


def _line_end(data: bytes, position: int, stop: int) -> int:
    found = _LINE_END.search(data, position, stop)
    return found.end() if found else stop


def _parse(body: Body, plain: Mapping[int, bool], span: Span) -> Block:
    """`plain` has the columns that may be floats, and whether they have had no `NA` so far."""
    block = _parse_regular(body, {j for j, wordless in plain.items() if wordless}, span)
    block = block or _parse_regular(body, set(), span) or _parse_irregular(body, span)
    columns, missing = list(block.columns), dict[int, set[str]]()
    for j in plain:
        cells: pa.Array = block.columns[j]
        if pa.types.is_floating(cells.type):
            columns[j] = cells.to_numpy(zero_copy_only=False)
            missing[j] = {""} if cells.null_count else set()
        elif body.decimal and (found := plain_numbers(cells, body.decimal)):
            columns[j], missing[j] = found[0], set(found[1])
    # As floats, a row of NA would pass for an empty one.
    if any(map(any, missing.values())) and np.all(list(map(blank_cells, columns)), axis=0).any():
        return _parse(body, {}, span)
    return replace(block, columns=columns, missing=missing)


def _parse_regular(body: Body, floats: set[int], span: Span) -> Block | None:
    """None if a row is uneven, a quote is odd, or one of `floats` is no finite number."""
    has_quotes = body.data.find(b'"', *span) >= 0
    if has_quotes and (body.separator == " " or has_padded_quotes(body, span)):
        return None
    text: bytes | memoryview = memoryview(body.data)[slice(*span)]
    if body.separator == " ":
        text = b"\n".join([b" ".join(line.split()) for line in bytes(text).splitlines()])
    table = _arrow(body, text, floats)
    # Fewer rows than lines may mean that a stray quote has swallowed some.
    if table is None or (has_quotes and _may_hide_rows(body, span, table.num_rows)):
        return None
    columns = [c.chunk(0) if c.num_chunks == 1 else c.combine_chunks() for c in table.columns]
    finite = (np.isfinite(columns[j].to_numpy(zero_copy_only=False)) for j in floats)
    gaps = sum(len(mask) - np.count_nonzero(mask) for mask in finite)
    return Block(columns) if gaps == sum(columns[j].null_count for j in floats) else None


def has_padded_quotes(body: Body, span: Span) -> bool:
    """Whether a space comes between a separator and a quote, which Arrow would then not see."""
    letters = np.frombuffer(body.data, np.uint8)[slice(*span)]
    quotes = np.flatnonzero(letters[2:] == ord('"'))
    return bool((letters[quotes[letters[quotes + 1] == ord(" ")]] == ord(body.separator)).any())


def _may_hide_rows(body: Body, span: Span, rows: int) -> bool:
    lines = _count(body, "\n", (span[0], span[1] - 1)) + 1
    return rows != lines or _count(body, '"', span) % 2 == 1


def _count(body: Body, letter: str, span: Span) -> int:
    """Several times quicker than `bytes.count`, and it lets other threads run."""
    return int(np.count_nonzero(np.frombuffer(body.data, np.uint8)[slice(*span)] == ord(letter)))


def _arrow(body: Body, text: bytes | memoryview, floats: set[int]) -> pa.Table | None:
    types = {str(j): pa.float64() if j in floats else pa.string() for j in range(body.width)}
    mark = body.decimal or "\x01"
    try:
        return arrow_csv.read_csv(
            pa.py_buffer(text),
            arrow_csv.ReadOptions(use_threads=False, block_size=len(text) + 1, column_names=types),
            arrow_csv.ParseOptions(delimiter=body.separator, newlines_in_values=True),
            arrow_csv.ConvertOptions(
                check_utf8=False, column_types=types, null_values=[""], decimal_point=mark
            ),
        )
    except pa.ArrowInvalid:
        return None


def _parse_irregular(body: Body, span: Span) -> Block:
    # Short rows under a wide header could fill far more cells than the file has bytes.
    cells_to_fill = _count(body, "\n", span) * body.width - (span[1] - span[0])
    share = (span[1] - span[0]) / (body.span[1] - body.span[0])
    refuse_if_large(int(8 * cells_to_fill / share), "With its short rows filled, the table takes")
    padded = has_padded_quotes(body, span)
    rows, short_rows, quirks = [], 0, {"padded_quotes"} if padded else set()
    for line, row in _numbered_rows(body, span, padded):
        if len(row) != body.width:
            if len(row) < 2 and not "".join(row).strip():
                continue
            if any(map(str.strip, row[body.width :])):
                raise InputError(
                    "long_row",
                    f"There are {len(row)} cells in line {_line_number(body.data, span, line)}, "
                    f"but the table has {counted(body.width, 'column')}. Put quotes around a "
                    "value that holds the separator, or set the separator or the header row.",
                )
            short_rows += len(row) < body.width
            quirks.add("short_rows" if len(row) < body.width else "long_rows")
            row = (row + [""] * body.width)[: body.width]
        rows.append(row)
    cells = pa.array(rows, pa.list_(pa.string())).flatten()
    columns = [cells[column :: body.width] for column in range(body.width)]
    return Block(columns, {}, short_rows, frozenset(quirks))


def _numbered_rows(body: Body, span: Span, padded: bool) -> Iterator[tuple[int, Row]]:
    """Each row with the line of the span on which it starts, from 0."""
    lines = io.StringIO(body.data[slice(*span)].decode(), newline="").readlines()
    split = partial(split_rows, separator=body.separator, padded=padded)
    # The added line shows up a quote that is still open at the end.
    reader, line = split([*lines, ""]), 0
    try:
        for row in reader:
            if reader.line_num > line + 1:
                list(split(lines[line : reader.line_num], strict=True))
            if line < len(lines):
                yield line, row
            line = reader.line_num
    except csv.Error:
        raise InputError(
            "open_quote",
            f"A quote in line {_line_number(body.data, span, line)} is not closed where its cell "
            "ends, or the cell is longer than 131,072 characters.",
        ) from None


def _line_number(data: bytes, span: Span, line: int) -> int:
    feeds, returns, both = (data.count(end, 0, span[0]) for end in (b"\n", b"\r", b"\r\n"))
    return feeds + returns - both + line + 1
