"""CSV and its relatives. The first and last rows say where the data lies; `blocks` parses it."""

import codecs
import csv
import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate, islice

import numpy as np

from regression_core.notes import InputError, Note, Progress, counted
from regression_core.table.blocks import Body, has_padded_quotes, read_body, split_rows
from regression_core.table.dialect import find_separator, named_separator, to_utf8
from regression_core.table.grid import Grid
from regression_core.table.layout import (
    HEAD_ROWS,
    TAIL_ROWS,
    Row,
    Start,
    filled,
    find_footer,
    find_start,
)
from regression_core.table.names import unique_names
from regression_core.table.numbers import (
    COMMON_MISSING,
    PLAIN_NUMBER,
    choose_decimal,
    decimal_evidence,
    trained_decimal,
)
from regression_core.table.reading import NO_SEPARATOR, Reading, ReadOptions

_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SAMPLE_BYTES = 2**17
_FEWEST_LINES = 16
_LONGEST_LINE = 2**21


@dataclass(frozen=True)
class _Head:
    """The first rows of a file, and the byte at which each begins."""

    rows: list[Row]
    offsets: list[int]
    separator: str


def read_delimited(
    data: bytes, options: ReadOptions, like: Reading | None, progress: Progress, predicting: bool
) -> Grid:
    data, encoding = to_utf8(data, options.encoding)
    head = _read_head(data, options, like)
    start = find_start(head.rows, options.header_row, like)
    header, sample = _header(data, head, start), head.rows[start.data :]
    stop, footer = len(data), tuple[Note, ...]()
    if not options.keep_footer:
        stop, footer = _find_stop(data, head, start, len(header), predicting)
    span = (head.offsets[start.data], stop)
    if span[0] >= stop:
        return Grid(header, [], Reading("text"))
    body = Body(data, span, head.separator, len(header), options.decimal)
    body = replace(body, decimal=body.decimal or _early_decimal(body, sample, like))
    plain = _plain_columns(sample, body) - _text_columns(header, options, like)
    block = read_body(body, set() if predicting else plain, progress)
    texts = (cells for cells in block.columns if not isinstance(cells, np.ndarray))
    reading = Reading(
        "text",
        encoding,
        head.separator,
        body.decimal or choose_decimal(texts, head.separator, like),
        header_row=0 if start.header is None else start.header + 1,
        first_row=start.data + 1,
        rows_before_footer=len(block.columns[0]) if footer else None,
        quirks=tuple(sorted(block.quirks | _header_quirks(body, head, start))),
    )
    notes = (*_file_notes(encoding, options, block.short_rows), *start.notes, *footer)
    return Grid(header, block.columns, reading, notes, missing=block.missing)


def _read_head(data: bytes, options: ReadOptions, like: Reading | None) -> _Head:
    first = len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
    above = min(max(options.header_row or 0, 0), len(data))
    lines: list[bytes] = []
    for line in islice(_LINE.finditer(data, first), above + HEAD_ROWS):
        if line.start() > _SAMPLE_BYTES and len(lines) >= above + _FEWEST_LINES:
            break
        if line.end() - line.start() > _LONGEST_LINE:
            message = f"Line {len(lines) + 1} is longer than 2 MB, too long for a row of a table."
            raise InputError("long_line", message)
        lines.append(line[0])
    texts = [line.decode() for line in lines]
    if options.separator:
        separator = named_separator(options.separator)
    elif like and texts and texts[0].strip().strip('"') in {c.name for c in like.columns}:
        separator = NO_SEPARATOR
    else:
        separator = find_separator("".join(texts[max(above - 1, 0) :])) or NO_SEPARATOR
    starts = list(accumulate(map(len, lines), initial=first))
    reader, rows, offsets = split_rows(texts, separator), [], [first]
    try:
        for row in reader:
            rows.append(row)
            offsets.append(starts[reader.line_num])
    except csv.Error:
        message = f"A cell in line {reader.line_num} is longer than 131,072 characters."
        raise InputError("long_cell", message) from None
    return _Head(rows, offsets, separator)


def _header(data: bytes, head: _Head, start: Start) -> Row:
    """The names as written, one for each cell of a usual row."""
    rows = [row for row in head.rows[start.data :] if filled(row)]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    if start.header is None:
        return [""] * width
    names = head.rows[start.header]
    line = data[head.offsets[start.header] : head.offsets[start.header + 1]].decode()
    if head.separator != " " and f'{head.separator} "' not in line:
        names = next(csv.reader([line], delimiter=head.separator))
    if _is_commented(head, start):
        names = list(filter(None, [names[0].removeprefix("#").strip()])) + names[1:]
    if not any(filled(row[len(names) :]) for row in rows if len(row) == width):
        return names + [""] * (width - len(names))
    # R's write.table gives the quoted row names no cell in the header.
    if (
        width == len(names) + 1
        and line[0] == '"'
        and data.startswith(b'"', head.offsets[start.data])
    ):
        return ["", *names]
    return names


def _is_commented(head: _Head, start: Start) -> bool:
    """numpy.savetxt puts "# " before the names. In "# of rooms", the sign belongs to the name."""
    if start.header is None or start.data >= len(head.rows):
        return False
    names, first = head.rows[start.header], head.rows[start.data]
    if names[:1] == ["#"]:
        return head.separator == " " and len(names) == len(first) + 1
    return "".join(names).startswith("# ") and bool(re.match(r"-?\d\.\d{18}e", "".join(first)))


def _header_quirks(body: Body, head: _Head, start: Start) -> set[str]:
    quirks = {
        "padded_quotes": has_padded_quotes(body, (0, body.span[0])),
        "commented_names": _is_commented(head, start),
    }
    return {quirk for quirk, present in quirks.items() if present}


def _find_stop(
    data: bytes, head: _Head, start: Start, width: int, predicting: bool
) -> tuple[int, tuple[Note, ...]]:
    """The byte at which the footer begins, and what is in it."""
    first = head.offsets[start.data]
    begin = max(first, len(data) - max(_SAMPLE_BYTES, 128 * width))
    lines = data[begin:].splitlines(keepends=True)[begin > first :][-TAIL_ROWS:]
    # A line with an odd number of quotes is part of a longer row, so the footer is below it.
    odd = [i for i, line in enumerate(lines) if line.count(b'"') % 2 or len(line) > _SAMPLE_BYTES]
    lines = lines[odd[-1] + 1 :] if odd else lines
    rows = [next(split_rows([line.decode()], head.separator)) for line in lines]
    count, notes = find_footer(rows, head.rows[start.data :], start, width, predicting)
    # Empty rows alone are left for the step that counts them.
    return len(data) - sum(map(len, lines[len(lines) - count :] if notes else [])), notes


def _early_decimal(body: Body, sample: list[Row], like: Reading | None) -> str | None:
    """The decimal mark, if it can be told without reading every row."""
    no_commas_in_cells = body.separator == "," and body.data.find(b'"', *body.span) < 0
    if no_commas_in_cells and trained_decimal(like, ",") != ",":
        return "."
    return decimal_evidence(cell for row in sample for cell in row)[0]


def _plain_columns(sample: list[Row], body: Body) -> set[int]:
    """The columns that begin with bare numbers and gaps."""
    mark = f"[{body.decimal}]" if body.decimal else r"\Z"
    cell = "|".join([PLAIN_NUMBER.replace(r"\.", f"(?:{mark})"), *map(re.escape, COMMON_MISSING)])
    number = re.compile(f"(?:{cell}) *")
    rows = [row for row in sample[: len(sample) // 2 + 1] if len(row) == body.width]
    columns = enumerate(zip(*rows, strict=True))
    return {position for position, cells in columns if all(map(number.fullmatch, cells))}


def _text_columns(header: Row, options: ReadOptions, like: Reading | None) -> set[int]:
    """The columns whose cells are wanted as written, so that 007 stays 007."""
    names = {c.name for c in like.columns if c.kind != "number"} if like else set()
    names.update(options.text_columns)
    return {position for position, name in enumerate(unique_names(header)) if name in names}


def _file_notes(encoding: str, options: ReadOptions, short_rows: int) -> list[Note]:
    notes = []
    if not options.encoding and not encoding.startswith("utf"):
        text = (
            f"The file is not in Unicode, and {encoding.upper()} is a guess. "
            "If names or text look wrong, set the encoding."
        )
        notes.append(Note("guessed_encoding", text))
    if short_rows:
        text = f"{counted(short_rows, 'row')} ended early; the cells not given count as missing."
        notes.append(Note("short_rows", text))
    return notes
