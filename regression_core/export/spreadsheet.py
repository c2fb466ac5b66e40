"""CSV that a spreadsheet opens as it was meant: no text in it can run as a formula."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.table.grid import Cells

_FORMULA = r"^(?:\s*[-+=@＝＋－＠]|[\t\r])"
# A signed number begins as a formula does, and so does the dash that stands for a blank.
_HARMLESS = r"^ *(?:[-+] ?[$€£¥]?[\d.,' ]+(?:[eE][-+]?\d+)? ?[%$€£¥]?|-+) *$"
_ROWS_AT_ONCE = 2**16


def csv_pieces(
    columns: Sequence[tuple[str, Cells]], separator: str = ",", decimal: str = "."
) -> Iterator[bytes]:
    """UTF-8, a few rows at a time. Text stays as it is, but for an apostrophe before a formula."""
    yield _lines([_text(pa.array([heading]), separator) for heading, _ in columns], separator)
    for start in range(0, len(columns[0][1]), _ROWS_AT_ONCE):
        pieces = (cells[start : start + _ROWS_AT_ONCE] for _, cells in columns)
        yield _lines([_fields(piece, separator, decimal) for piece in pieces], separator)


def defused(texts: pa.Array) -> pa.Array:
    risky = pc.match_substring_regex(texts, _FORMULA)
    if not pc.any(risky).as_py():
        return texts
    risky = pc.and_not(risky, pc.match_substring_regex(texts, _HARMLESS))
    return pc.if_else(risky, pc.binary_join_element_wise("'", texts, ""), texts)


def _as_text(cells: Cells) -> pa.Array:
    """Numbers with all their digits, dates as 2024-12-31, and nothing for a blank."""
    if not isinstance(cells, np.ndarray):
        return cells.cast(pa.string()).fill_null("")
    texts = pa.array(cells, from_pandas=True).cast(pa.string()).fill_null("")
    if cells.dtype.kind == "M":
        return pc.replace_substring_regex(texts, r"( 00:00:00)?\.0+$", "")
    return texts


def _fields(cells: Cells, separator: str, decimal: str) -> pa.Array:
    texts = _as_text(cells)
    if isinstance(cells, np.ndarray):
        return texts if decimal == "." else pc.replace_substring(texts, ".", decimal)
    try:
        texts.cast(pa.float64())
    except pa.ArrowInvalid:
        return _text(texts, separator)
    # Bare numbers need no care, and proving that is many times quicker than the patterns.
    return texts


def _text(texts: pa.Array, separator: str) -> pa.Array:
    texts = defused(texts)
    special = pc.match_substring_regex(texts, f'[{separator};\t"\r\n]')
    if not pc.any(special).as_py():
        return texts
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', "")
    return pc.if_else(special, quoted, texts)


def _lines(fields: list[pa.Array], separator: str) -> bytes:
    rows = pc.binary_join_element_wise(*fields, separator)
    together = pa.ListArray.from_arrays([0, len(rows)], rows)
    return bytes(pc.binary_join(together, "\n")[0].as_buffer()) + b"\n"
