"""Excel workbooks, .xlsx and .xls."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from regression_core.notes import InputError, Note, Progress, listed
from regression_core.table.columns import cell_text
from regression_core.table.grid import Cells, Grid, quoted, refuse_if_large
from regression_core.table.layout import HEAD_ROWS, TAIL_ROWS, Row, find_footer, find_start
from regression_core.table.numbers import choose_decimal
from regression_core.table.reading import Reading, ReadOptions

# Calamine holds a sheet as a full rectangle, however few of its cells are filled.
_BYTES_PER_CELL = 32
_FILLED_CELL = re.compile(rb"""[<:]c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>/]*>""")
_DAMAGED = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError),
    *(EOFError, KeyError, OSError, RuntimeError, ValueError),
)


def read_workbook(
    data: bytes, options: ReadOptions, like: Reading | None, progress: Progress, predicting: bool
) -> Grid:
    try:
        sheet, sheets = _open_sheet(data, options.sheet, like)
    except InputError:
        raise
    except _DAMAGED as error:
        message = "The file is not a readable Excel workbook: it is damaged or has a password."
        raise InputError("bad_workbook", message) from error
    progress(0.6)
    rows = sheet.to_python(skip_empty_area=False)
    head = _as_text(rows[: HEAD_ROWS + max(options.header_row or 0, 0)])
    start = find_start(head, options.header_row, like)
    width, body = len(rows[0]), rows[start.data :]
    tail = _as_text(body[-TAIL_ROWS:])
    count, footer = find_footer(tail, head[start.data :], start, width, predicting)
    footer = () if options.keep_footer else footer
    body = body[:-count] if footer else body
    merged = _fill_merged(body, sheet, start.data)
    columns = list(zip(*body, strict=True))
    words = (pa.array([c for c in cells if type(c) is str], pa.string()) for cells in columns)
    reading = Reading(
        "excel",
        decimal=options.decimal or choose_decimal(words, None, like),
        sheet=sheet.name,
        sheets=sheets,
        header_row=0 if start.header is None else start.header + 1,
        first_row=start.data + 1,
        rows_before_footer=len(body) if footer else None,
    )
    notes = [*start.notes, *footer]
    if len(sheets) > 1 and options.sheet is None:
        others = listed(quoted(name) for name in sheets if name != sheet.name)
        notes.append(Note("other_sheets", f"The workbook also has {others}, which went unread."))
    header = [""] * width if start.header is None else head[start.header]
    typed = [_cells(cells, reading.decimal) for cells in columns]
    return Grid(header, typed, reading, tuple(notes), merged=merged)


def _fill_merged(
    body: Sequence[list[Any]], sheet: CalamineSheet, above: int
) -> dict[int, list[tuple[int, int]]]:
    """A cell that is merged downwards holds for each of its rows, but is stored in the first."""
    runs: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in sorted(sheet.merged_cell_ranges):
        first, last = top - above, min(bottom - above, len(body) - 1)
        if 0 <= first < last and column < len(body[first]) and body[first][column] != "":
            runs.setdefault(column, []).append((first, last))
            for row in body[first + 1 : last + 1]:
                row[column] = body[first][column]
    return runs


def _open_sheet(
    data: bytes, wanted: str | None, like: Reading | None
) -> tuple[CalamineSheet, tuple[str, ...]]:
    """The sheet asked for, or else the first that holds a table, and the names of them all."""
    archive = _open_archive(data) if data.startswith(b"PK") else None
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = tuple(book.sheet_names)
    if wanted is not None and wanted not in names:
        sheets = listed(map(quoted, names), 20)
        raise InputError("no_such_sheet", f"There is no sheet {quoted(wanted)}, only {sheets}.")
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    visible.sort(key=lambda name: name != (like and like.sheet))
    best = None
    for name in visible if wanted is None else [wanted]:
        if archive:
            _refuse_if_sparse(name, *_extent(archive, name))
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        _refuse_if_sparse(name, sheet.total_height + 1, sheet.total_width + 1)
        if best is None or sheet.height * sheet.width > best.height * best.width:
            best = sheet
        if sheet.width > 1 and sheet.height > 1 and _holds_numbers(sheet):
            return sheet, names
    if best is None or not best.height:
        subject = "The workbook" if wanted is None else f"The sheet {quoted(wanted)}"
        raise InputError("empty_file", f"{subject} is empty.")
    return best, names


def _holds_numbers(sheet: CalamineSheet) -> bool:
    """A cover sheet may have a date or a version, but no column of numbers."""
    rows = sheet.to_python(nrows=HEAD_ROWS)
    return sum(any(type(cell) in (int, float) for cell in row) for row in rows) > 1


def _open_archive(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError(
            "not_a_table",
            "The file is a zip archive, but no .xlsx workbook. Unpack it, or save it as .xlsx.",
        )
    refuse_if_large(sum(part.file_size for part in archive.infolist()), "Unpacked, the file takes")
    # Calamine does not hold a part to its stated size; this does.
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(damaged)
    return archive


def _extent(archive: zipfile.ZipFile, name: str) -> tuple[int, int]:
    """The last row and column that hold a value. A sheet's own word on that is often wrong."""
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    sheet = {s.get("name"): s for s in book.iterfind(".//{*}sheet")}[name]
    link = {key.rpartition("}")[2]: value for key, value in sheet.items()}["id"]
    target = {each.get("Id"): each.attrib["Target"] for each in links}[link]
    height, letters, rest = 0, {b"A"}, b""
    with archive.open(target[1:] if target.startswith("/") else f"xl/{target}") as xml:
        while chunk := xml.read(2**22):
            if found := _FILLED_CELL.findall(rest + chunk):
                columns, rows = zip(*found, strict=True)
                letters.update(columns)
                height = max(height, *map(int, set(rows)))
            rest = chunk[-256:]
    widths = (sum((c & 31) * 26**i for i, c in enumerate(word[::-1])) for word in letters)
    return height, max(widths)


def _refuse_if_sparse(name: str, height: int, width: int) -> None:
    refuse_if_large(
        height * width * _BYTES_PER_CELL,
        f"The sheet {quoted(name)} reaches to row {height:,} and column {width:,}, perhaps "
        "because of a stray cell. Unpacked, it takes",
    )


def _as_text(rows: Sequence[Sequence[object]]) -> list[Row]:
    return [[cell_text(cell) for cell in row] for row in rows]


def _cells(cells: Sequence[object], decimal: str) -> Cells:
    present = [None if cell == "" else cell for cell in cells]
    types = set(map(type, present)) - {type(None)}
    if types <= {int, float}:
        return np.array(present, dtype=np.float64)
    if types <= {datetime.date, datetime.datetime}:
        return np.array(present, dtype="datetime64[us]")
    return pa.array([cell_text(cell, decimal) for cell in cells], pa.string())
