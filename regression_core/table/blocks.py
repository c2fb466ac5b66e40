"""The data rows of a text file, parsed block by block on every core.

Arrow parses a regular block, straight to floats where it can. Python's csv module takes any
other: it pads short rows, and knows the line on which a fault lies.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from regression_core.notes import InputError, Progress, counted
from regression_core.table.grid import Cells
from regression_core.table.layout import Row
from regression_core.table.numbers import plain_numbers

if TYPE_CHECKING:
    from _csv import Reader

_BLOCK_BYTES = 2**21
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
    decimal: str


@dataclass(frozen=True)
class Block:
    columns: list[Cells]
    short_lines: int = 0
    uneven: bool = False


def split_rows(lines: Iterable[str], separator: str, strict: bool = False) -> "Reader":
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def read_body(body: Body, plain: set[int], progress: Progress) -> Block:
    """Every column: floats for those of `plain` that hold bare numbers throughout, else text."""
    spans = list(_spans(body))
    # A bytearray grows in place, so the numbers are never held twice.
    numbers = {column: bytearray() for column in plain}
    texts: list[dict[int, Cells]] = []
    short_lines, uneven = 0, False
    pool = ThreadPoolExecutor(pa.cpu_count())
    try:
        for block in pool.map(lambda span: _parse(body, frozenset(numbers), span), spans):
            texts.append({})
            for column, cells in enumerate(block.columns):
                if not isinstance(cells, np.ndarray):
                    numbers.pop(column, None)
                    texts[-1][column] = cells
                elif column in numbers:
                    numbers[column] += cells.data
            short_lines, uneven = short_lines + block.short_lines, uneven or block.uneven
            progress(len(texts) / len(spans))
        # Where a column's first word came late, the earlier blocks are needed as text after all.
        stale = [i for i, text in enumerate(texts) if len(text) + len(numbers) < body.width]
        again = pool.map(partial(_parse, body, frozenset(numbers)), [spans[i] for i in stale])
        for i, block in zip(stale, again, strict=True):
            texts[i] = {j: cells for j, cells in enumerate(block.columns) if j not in numbers}
    finally:
        pool.shutdown(cancel_futures=True)
    columns = [
        np.frombuffer(numbers[column])
        if column in numbers
        else pa.concat_arrays([text.pop(column) for text in texts])
        for column in range(body.width)
    ]
    return Block(columns, short_lines, uneven)


def _spans(body: Body) -> Iterator[Span]:
    data, (start, stop) = body.data, body.span
    size = max(_BLOCK_BYTES, _BLOCK_BYTES_PER_COLUMN * body.width)
    while start < stop:
        end = _line_end(data, start + size, stop)
        quotes = data.count(b'"', start, end) if data.find(b'"', start, end) >= 0 else 0
        # After an odd number of quotes, a line break may be inside a cell.
        while quotes % 2 and (closing := data.find(b'"', end, stop)) >= 0:
            end = _line_end(data, closing, stop)
            quotes += data.count(b'"', closing, end)
        yield start, end
        start = end


def _line_end(data: bytes, position: int, stop: int) -> int:
    found = _LINE_END.search(data, position, stop)
    return found.end() if found else stop


def _parse(body: Body, plain: frozenset[int], span: Span) -> Block:
    has_quotes = body.data.find(b'"', *span) >= 0
    text: bytes | memoryview = memoryview(body.data)[slice(*span)]
    if body.separator == " " and not has_quotes:
        text = b"\n".join([b" ".join(line.split()) for line in bytes(text).splitlines()])
    elif has_quotes and (body.separator == " " or has_padded_quotes(body, span)):
        return _parse_irregular(body, span)
    table = _arrow(body, text, plain)
    if table is None and plain:
        table = _arrow(body, text, frozenset())
    # Fewer rows than lines may mean that a stray quote has swallowed some.
    if table is None or (has_quotes and _may_hide_rows(body, span, table.num_rows)):
        return _parse_irregular(body, span)
    columns = [column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
               for column in table.columns]  # fmt: skip
    for column in plain:
        if (numbers := _finite_floats(columns[column], body.decimal)) is not None:
            columns[column] = numbers
        elif not pa.types.is_string(columns[column].type):
            return _parse(body, frozenset(), span)
    return Block(columns)


def has_padded_quotes(body: Body, span: Span) -> bool:
    return body.data.find(f'{body.separator} "'.encode(), *span) >= 0


def _may_hide_rows(body: Body, span: Span, rows: int) -> bool:
    lines = body.data.count(b"\n", span[0], span[1] - 1) + 1
    return rows != lines or body.data.count(b'"', *span) % 2 == 1


def _arrow(body: Body, text: bytes | memoryview, plain: frozenset[int]) -> pa.Table | None:
    types = {str(j): pa.float64() if j in plain else pa.string() for j in range(body.width)}
    try:
        return arrow_csv.read_csv(
            pa.py_buffer(text),
            arrow_csv.ReadOptions(
                use_threads=False, block_size=len(text) + 1, column_names=list(types)
            ),
            arrow_csv.ParseOptions(delimiter=body.separator, newlines_in_values=True),
            arrow_csv.ConvertOptions(
                check_utf8=False, column_types=types, null_values=[""], decimal_point=body.decimal
            ),
        )
    except pa.ArrowInvalid:
        return None


def _finite_floats(cells: pa.Array, decimal: str) -> np.ndarray | None:
    """None if any cell is more than a blank or a bare number: `nan` and `inf` are words."""
    if pa.types.is_string(cells.type):
        found = plain_numbers(cells, decimal)
        return found[0] if found and not any(found[1]) else None
    numbers: np.ndarray = cells.to_numpy(zero_copy_only=False)
    finite = np.count_nonzero(np.isfinite(numbers))
    return numbers if finite + cells.null_count == len(cells) else None


def _parse_irregular(body: Body, span: Span) -> Block:
    rows, short_lines, uneven = [], 0, False
    for line, row in numbered_rows(body.data, span, body.separator):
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
            short_lines, uneven = short_lines + (len(row) < body.width), True
            row = (row + [""] * body.width)[: body.width]
        rows.append(row)
    cells = pa.array(rows, pa.list_(pa.string())).flatten()
    columns = [cells[column :: body.width] for column in range(body.width)]
    return Block(columns, short_lines, uneven)


def numbered_rows(data: bytes, span: Span, separator: str) -> Iterator[tuple[int, Row]]:
    """Each row with the line of the span on which it starts, from 0."""
    lines = io.StringIO(data[slice(*span)].decode(), newline="").readlines()
    # The added line shows up a quote that is still open at the end.
    reader, line = split_rows([*lines, ""], separator), 0
    try:
        for row in reader:
            if reader.line_num > line + 1:
                list(split_rows(lines[line : reader.line_num], separator, strict=True))
            if line < len(lines):
                yield line, row
            line = reader.line_num
    except csv.Error:
        raise InputError(
            "open_quote",
            f'A quote (") in line {_line_number(data, span, line)} is not closed where its cell '
            "ends, or the cell is longer than 131,072 characters.",
        ) from None


def _line_number(data: bytes, span: Span, line: int) -> int:
    feeds, returns, both = (data.count(end, 0, span[0]) for end in (b"\n", b"\r", b"\r\n"))
    return feeds + returns - both + line + 1
