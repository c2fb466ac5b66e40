"""The encoding and the separator of a text file."""

import codecs
import re
from collections import Counter

import numpy as np
import pyarrow as pa

from regression_core.notes import InputError
from regression_core.table.reading import SEPARATORS

# With more code pages than these, short files are guessed wrong more often than right.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("gb18030", "big5hkscs", "cp1252"),
)
_SAMPLE_BYTES = 2**14


def to_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text in UTF-8, with no copy if it already is, and the name of its encoding."""
    valid = _is_utf8(data)
    # UTF-16 of Latin letters is valid UTF-8 too, but half of it is NUL.
    if encoding is None and valid and 4 * data[:1024].count(0) < len(data[:1024]):
        encoding = "utf-8"
    if encoding is None:
        import chardet

        found = chardet.detect(
            data, max_bytes=len(data), include_encodings=_ENCODINGS, no_match_encoding=None
        )
        encoding = found["encoding"]
    if encoding is None:
        raise InputError(
            "not_a_table",
            "The file is not text, an Excel workbook or Parquet. If it is text, set its encoding.",
        )
    try:
        encoding = codecs.lookup(encoding).name
        if valid and encoding in ("utf-8", "utf-8-sig"):
            return data, "utf-8"
        return data.decode(encoding).encode(), encoding
    except LookupError:
        raise InputError("bad_encoding", f'"{encoding}" is not a known encoding.') from None
    except UnicodeError:
        message = f"The file is not text in {encoding.upper()}. Set another encoding."
        raise InputError("bad_encoding", message) from None


def _is_utf8(data: bytes) -> bool:
    """Checked in place: decoding would make a copy of up to four times the size."""
    bounds = pa.py_buffer(np.array([0, len(data)]))
    try:
        pa.LargeStringArray.from_buffers(1, bounds, pa.py_buffer(data)).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def named_separator(given: str) -> str:
    by_name = {name: mark for mark, name in SEPARATORS.items()} | {"\\t": "\t"}
    separator = by_name.get(given.lower(), given)
    if len(separator) != 1 or separator in '"\r\n\0' or not separator.isascii():
        names = ", ".join(SEPARATORS.values())
        message = f'The separator must be one ASCII character or one of {names}, not "{given}".'
        raise InputError("bad_separator", message)
    return separator


def find_separator(sample: str) -> str | None:
    """The mark that cuts the most lines into the same number of cells; None for one column."""
    if declared := re.match(r"sep=([ -~\t])[\r\n]", sample):
        return named_separator(declared[1])
    unquoted = re.sub(r'"[^"]*"', "q", sample)
    lines = [line for line in re.split("[\r\n]", unquoted) if line.strip()]
    agreeing = {mark: _agreeing([line.count(mark) for line in lines]) for mark in "\t;|,"}
    most = max(agreeing.values())
    # Any text has spaces, so they win only where no other mark does as well.
    spaced = _agreeing([len(line.split()) - 1 for line in lines])
    if spaced > most and (
        3 * most < len(lines) or (most == agreeing[","] and _only_decimal_commas(unquoted))
    ):
        return " " if 2 * spaced > len(lines) else None
    if spaced == most == agreeing["\t"] and re.search(r"\d {2,}\d", unquoted):
        return " "
    # One name above numbers with decimal commas.
    if len(lines) > 1 and re.fullmatch(r"[^,\d]+(?:\n-?\d+(?:,\d+)?)+", "\n".join(lines)):
        return None
    best = [mark for mark, count in agreeing.items() if count == most > 0]
    if len(best) < 2:
        return best[0] if best else None
    import clevercsv  # Slow to load, and only a tie needs it.

    dialect = clevercsv.Detector().detect(sample[:_SAMPLE_BYTES].replace("\0", ""), delimiters=best)
    return str(dialect.delimiter) if dialect and dialect.delimiter in best else best[0]


def _agreeing(counts: list[int]) -> int:
    return max(Counter(filter(None, counts)).values(), default=0)


def _only_decimal_commas(text: str) -> bool:
    return not re.search(r"(?<!\d),|,(?!\d)", text)
