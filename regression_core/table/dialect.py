"""The encoding and the separator of a text file."""

import codecs
import re

from regression_core.notes import InputError
from regression_core.table.reading import SEPARATORS

# With more code pages than these, short files are guessed wrong more often than right.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("gb18030", "big5hkscs", "cp1252"),
)
_SAMPLE_LETTERS = 2**13


def to_utf8(data: bytes, given: str | None) -> tuple[bytes, str]:
    """The text in UTF-8, and the name of the encoding that it came in."""
    import chardet

    # The one accent may be in the last row; but where there is none, the start says it all.
    size = _SAMPLE_LETTERS if data.isascii() else len(data)
    found = (
        given
        or chardet.detect(
            data, max_bytes=size, include_encodings=_ENCODINGS, no_match_encoding=None
        )["encoding"]
    )
    if found is None:
        raise InputError(
            "not_a_table",
            "The file is not text, an Excel workbook or Parquet. If it is text, set its encoding.",
        )
    try:
        encoding = codecs.lookup(found).name
        # chardet vouches for these, so a large file need not be copied.
        if not given and encoding in ("ascii", "utf-8", "utf-8-sig"):
            return data, "utf-8"
        return data.decode(encoding).encode(), encoding
    except LookupError:
        raise InputError("bad_encoding", f'"{found}" is not a known encoding.') from None
    except UnicodeError:
        message = f"The file is not text in {encoding.upper()}. Set another encoding."
        raise InputError("bad_encoding", message) from None


def named_separator(given: str) -> str:
    by_name = {name: mark for mark, name in SEPARATORS.items()} | {"\\t": "\t"}
    separator = by_name.get(given.lower(), given)
    if len(separator) != 1 or separator in '"\r\n\0' or not separator.isascii():
        names = ", ".join(SEPARATORS.values())
        message = f'The separator must be one ASCII character or one of {names}, not "{given}".'
        raise InputError("bad_separator", message)
    return separator


def find_separator(sample: str) -> str | None:
    """None for one column."""
    import clevercsv

    if declared := re.match(r"sep=([ -~\t])[\r\n]", sample):
        return named_separator(declared[1])
    lines = [line for line in sample.replace("\0", "").splitlines() if line.strip()]
    # clevercsv takes the decimal commas of a lone column for separators.
    if re.fullmatch(r"[^,\d]+(?:\n-?\d+(?:,\d+)?)+", "\n".join(lines)):
        return None
    few = lines[: max(3, _SAMPLE_LETTERS * len(lines) // (len(sample) + 1))]
    dialect = clevercsv.Detector().detect("\n".join(few), delimiters=list(SEPARATORS))
    if dialect is None:
        # A tie. The comma comes late in this order, since it may be a decimal mark.
        return next((mark for mark in SEPARATORS if lines and mark in lines[-1]), None)
    aligned = dialect.delimiter == "\t" and all(re.search(r"\d {2,}\d", line) for line in few[1:])
    return " " if aligned else dialect.delimiter or None
