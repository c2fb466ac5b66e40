"""The way in: a file's first bytes, not its name, say which reader it needs."""

import re

from regression_core.notes import InputError, Progress, ignore_progress
from regression_core.table.assemble import assemble
from regression_core.table.delimited import read_delimited
from regression_core.table.frames import read_parquet
from regression_core.table.grid import Grid, quoted, refuse_if_large
from regression_core.table.reading import Reading, ReadOptions
from regression_core.table.summaries import without_summaries
from regression_core.table.table import Table
from regression_core.table.workbook import read_workbook

_OTHER_FILES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*": "a picture",
    rb"%PDF-": "a PDF document",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!": "a compressed archive",
    rb"(?i)\s*<(?:!doctype|html|\?xml|table)": "a web page or XML",
    rb'\s*(?:\[\s*)?\{\s*"': "JSON",
}
_NO_OVERRIDES = ReadOptions()


def read_table(
    data: bytes,
    name: str,
    options: ReadOptions = _NO_OVERRIDES,
    *,
    like: Reading | None = None,
    progress: Progress = ignore_progress,
) -> Table:
    """Read delimited text, an Excel workbook or Parquet, or raise an InputError that says why not.

    For test rows or rows to predict, `like` is the training file's reading. It gives columns of
    the same name their kind, adds its spellings of "missing", and settles doubtful formats.
    """
    grid = read_grid(data, options, like, lambda done: progress(0.9 * done))
    table = Table(name, *assemble(grid, options, like))
    if not options.keep_footer and (body := without_summaries(grid, table.frame)):
        table = Table(name, *assemble(body, options, like))
    if like is None and len(table.columns) == 1:
        raise InputError(
            "one_column",
            f"Only one column was found, {quoted(table.columns[0])}, and a regression needs two. "
            "If the file has more, set its separator.",
        )
    progress(1.0)
    return table


def read_grid(
    data: bytes,
    options: ReadOptions,
    like: Reading | None,
    progress: Progress,
    predicting: bool = False,
) -> Grid:
    """The cells of a file. `predicting` keeps doubtful rows, and the cells of text as written."""
    refuse_if_large(len(data), "The file is")
    if options.decimal not in (None, ".", ","):
        message = f'The decimal mark must be "." or ",", not "{options.decimal}".'
        raise InputError("bad_decimal", message)
    if not data:
        raise InputError("empty_file", "The file is empty.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(data, options, like, progress, predicting)
    if data.startswith(b"PAR1\x15"):
        return read_parquet(data, options, like)
    for signature, what in _OTHER_FILES.items():
        if re.match(signature, data[:1024]):
            message = f"The file is {what}, not a table in CSV, Excel or Parquet form."
            raise InputError("not_a_table", message)
    return read_delimited(data, options, like, progress, predicting)
