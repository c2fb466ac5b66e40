"""One column's cells become numbers, dates or text, and nothing changes in silence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Floats, Indices, Mask
from regression_core.notes import InputError, Note, counted, listed
from regression_core.table.dates import ISO, read_dates
from regression_core.table.grid import Cells, quoted
from regression_core.table.layout import TOTAL
from regression_core.table.numbers import MISSING, numeric_codes, parse_numbers, plain_numbers
from regression_core.table.reading import ColumnReading, Kind

# More words than this share (and more than one) are levels of a category, not slips.
_STRAY_SHARE = 0.05
_MOST_LEVELS = 2_000
_COULD_BE_NUMBER = re.compile(r"(?!.*\d[-/:]\d)\W*(?:R|US)?\W*(?:\d|inf)", re.IGNORECASE)
_UNIT = (
    r"^[-+−]?[\d.,]+(?: \d[\d.,]*)*"
    r"(?P<unit>[ \xa0][^\d\s.,$€£¥%]{1,10}|°[CF]?|[kmc]?[gm]|\p{Han})$"
)
TRUTH_VALUES = {"(?i)^true$": "True", "(?i)^false$": "False"}
"""Excel, R and pandas each have their own spelling, and change the others' on saving."""
# Fixed-width exports pad with NUL, and web pages leave spaces of no width.
PADDING = " \t\r\n\0\xa0\u2009\u200b\u202f\u3000\ufeff"


@dataclass(frozen=True)
class Request:
    """What is known of a column before its cells are looked at."""

    name: str
    rows: pd.Index
    decimal: str
    na: tuple[str, ...] = ()
    kind: Kind | None = None
    day_first: bool | None = None
    trained: ColumnReading | None = None
    """The column of this name in the training file."""


@dataclass(frozen=True)
class Column:
    values: np.ndarray | pd.Categorical
    reading: ColumnReading
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class _Distinct:
    """A column's distinct cells, so that each is examined once however often it occurs."""

    written: pa.Array
    trimmed: pa.Array
    codes: Indices
    counts: Indices
    declared: Mask
    """Blank, or missing on the user's word."""
    absent: Mask
    """Missing if the column holds numbers or dates."""

    @classmethod
    def of(cls, cells: pa.Array, na: Sequence[str]) -> "_Distinct":
        encoded = cells.dictionary_encode()
        written, codes = encoded.dictionary, np.asarray(encoded.indices)
        trimmed = pc.utf8_trim(written, PADDING)
        declared = np.asarray(pc.is_in(trimmed, pa.array(["", *na])))
        absent = declared | np.asarray(pc.is_in(pc.utf8_lower(trimmed), pa.array(MISSING)))
        counts = np.bincount(codes, minlength=len(written))
        return cls(written, trimmed, codes, counts, declared, absent)

    def spellings(self, chosen: Mask) -> tuple[str, ...]:
        return tuple(sorted(set(self.trimmed.filter(chosen).to_pylist())))

    def examples(self, chosen: Mask, rows: pd.Index) -> str:
        """`"abc" in row 7 and "x" in row 9`."""
        where = np.flatnonzero(chosen[self.codes])
        shown = [
            f"{quoted(self.trimmed[self.codes[i]].as_py())} in row {rows[i]}" for i in where[:3]
        ]
        return listed([*shown, f"{len(where) - 3:,} more"] if len(where) > 3 else shown)


def type_column(cells: Cells, request: Request) -> Column:
    if isinstance(cells, np.ndarray):
        if cells.dtype.kind == "M" and request.kind in (None, "date"):
            return Column(cells, ColumnReading(request.name, "date", date_format=ISO))
        if cells.dtype.kind == "f" and request.kind in (None, "number"):
            if not request.na and np.isfinite(cells).all():
                return Column(cells, ColumnReading(request.name, "number"))
            blank = ("",) if np.isnan(cells).any() else ()
            reading = ColumnReading(request.name, "number", missing=blank)
            return _finish_numbers(Column(cells, reading), request)
        cells = pa.array([cell_text(cell, request.decimal) for cell in cells.tolist()], pa.string())
    could_be_plain = request.kind in (None, "number") and pa.types.is_string(cells.type)
    if could_be_plain and (plain := plain_numbers(cells, request.decimal)):
        reading = ColumnReading(request.name, "number", missing=tuple(sorted(plain[1])))
        return _finish_numbers(Column(plain[0], reading), request)
    return _infer(_Distinct.of(cells, request.na), request)


def cell_text(cell: object, decimal: str = ".") -> str:
    """A typed cell as it would be written in a text file."""
    if isinstance(cell, float):
        return "" if np.isnan(cell) else repr(float(cell)).removesuffix(".0").replace(".", decimal)
    return "" if cell is None or cell is pd.NA or cell is pd.NaT else str(cell)


def _infer(cells: _Distinct, request: Request) -> Column:
    filled = cells.counts[~cells.absent].sum()
    if request.kind == "text" or (request.kind is None and not filled and _says_none(cells)):
        return _as_text(cells, request)
    notes: tuple[Note, ...] = ()
    for kind, parse in (("number", _as_numbers), ("date", _as_dates)):
        if request.kind not in (None, kind) or (column := parse(cells, request)) is None:
            continue
        stray = pd.isna(column.values) & ~cells.absent
        strays = cells.counts[stray].sum()
        few = 2 * strays < filled and strays <= max(1, _STRAY_SHARE * filled)
        if few or not strays or request.kind:
            return _spread(column, cells, stray, request)
        if 2 * strays <= filled:
            text = (
                f"Column {quoted(request.name)} has many {kind}s, but was read as text because "
                f"of {cells.examples(stray, request.rows)}. If such cells mean that a value is "
                "missing, add them to the spellings of missing."
            )
            notes = (Note("mixed_column", text),)
    column = _as_text(cells, request)
    return replace(column, notes=notes + column.notes)


def _says_none(cells: _Distinct) -> bool:
    return "none" in map(str.lower, cells.spellings(cells.absent & ~cells.declared))


def _spread(column: Column, cells: _Distinct, stray: Mask, request: Request) -> Column:
    """From one value per distinct cell to one per row."""
    reading = replace(column.reading, missing=cells.spellings(cells.absent))
    repairs, notes = reading.repairs, column.notes
    if not cells.trimmed.equals(cells.written):
        repairs = ("trim", *repairs)
    if stray.any() and request.trained and pd.isna(column.values).all():
        raise InputError(
            "wrong_kind",
            f"The model needs {reading.kind}s in the column {quoted(request.name)}: it has none, "
            f"only {cells.examples(stray, request.rows)}.",
        )
    if reading.kind == "number" and _says_none(cells):
        text = f"In column {quoted(request.name)}, “none” was read as missing, and not as 0."
        notes = (*notes, Note("none_is_missing", text))
    if stray.any():
        repairs = (*repairs, "strays")
        text = (
            f"Column {quoted(request.name)} holds {reading.kind}s, so "
            f"{counted(cells.counts[stray].sum(), 'other cell')} became missing: "
            f"{cells.examples(stray, request.rows)}."
        )
        notes = (*notes, Note("stray_cells", text))
    column = Column(column.values[cells.codes], replace(reading, repairs=repairs), notes)
    return _finish_numbers(column, request) if reading.kind == "number" else column


def _as_numbers(cells: _Distinct, request: Request) -> Column | None:
    present = cells.trimmed.filter(~cells.absent)
    sample = present[:: 1 + len(present) // 200].to_pylist()
    if request.kind is None and sample and not any(map(_COULD_BE_NUMBER.match, sample)):
        return None
    notes = []
    unit = _shared_unit(present, request)
    if unit:
        present = pc.replace_substring_regex(present, unit_suffix(unit), r"\1")
        text = f"Column {quoted(request.name)} was read as numbers without the {quoted(unit)}."
        notes.append(Note("unit_removed", text))
    (numbers, repairs), decimal = parse_numbers(present, request.decimal), None
    other = "," if request.decimal == "." else "."
    if attempt := _better_reading(present, numbers, other):
        (numbers, repairs), decimal = attempt, other
        text = f"Unlike the file, column {quoted(request.name)} has “{other}” as decimal mark."
        notes.append(Note("other_decimal", text))
    if "percent" in repairs:
        numbers, repairs = _on_one_scale(present, cells.counts[~cells.absent], numbers, repairs)
    values = np.full(len(cells.counts), np.nan)
    values[~cells.absent] = numbers
    reading = ColumnReading(request.name, "number", decimal=decimal, unit=unit)
    return Column(values, replace(reading, repairs=tuple(repairs)), tuple(notes))


def _better_reading(cells: pa.Array, numbers: Floats, mark: str) -> tuple[Floats, list[str]] | None:
    """The cells under the other decimal mark, if it reads all and mends more than it changes."""
    failed = np.isnan(numbers)
    if not failed.any() or np.isnan(parse_numbers(cells.filter(failed)[:100], mark)[0]).any():
        return None
    attempt = parse_numbers(cells, mark)
    changed = np.count_nonzero((attempt[0] != numbers) & ~failed)
    return attempt if changed <= failed.sum() and not np.isnan(attempt[0]).any() else None


def _on_one_scale(
    cells: pa.Array, counts: Indices, numbers: Floats, repairs: list[str]
) -> tuple[Floats, list[str]]:
    """Beside 13%, 14 may be 0.14 or 14, so the rarer way of writing counts as a stray."""
    marked = np.asarray(pc.match_substring_regex(cells, "[%％]"))
    bare = ~marked & (np.abs(numbers) > 0)
    if counts[bare].sum() > counts[marked].sum():
        return np.where(marked, np.nan, numbers), [name for name in repairs if name != "percent"]
    return np.where(bare, np.nan, numbers), [*repairs, "bare"] if bare.any() else repairs


def unit_suffix(unit: str) -> str:
    """A pattern for the whole unit and the digit before it, so that m is not found in mm."""
    return f"([0-9０-９.])[ \xa0\u202f]*{re.escape(unit)}$"


def _shared_unit(cells: pa.Array, request: Request) -> str | None:
    """The training file's unit, or else the only one here, if most cells have it."""
    found = pc.extract_regex(cells, _UNIT).drop_null().field("unit")
    units = set(map(str.strip, pc.unique(found).to_pylist()))
    if request.trained and (known := request.trained.unit):
        if others := sorted(units - {known}):
            raise InputError(
                "other_unit",
                f"Column {quoted(request.name)} has values in {listed(map(quoted, others))}, but "
                f"the training file has them in {quoted(known)}. Convert them.",
            )
        return known if pc.any(pc.ends_with(cells, known)).as_py() else None
    enough = 2 * len(found) > len(cells) and (len(cells) > 1 or request.kind == "number")
    return units.pop() if enough and len(units) == 1 else None


def _finish_numbers(column: Column, request: Request) -> Column:
    """Blank the numbers that stand for "missing", and refuse infinities."""
    values, reading = np.asarray(column.values), column.reading
    for spelling, code in numeric_codes(request.na).items():
        if (coded := values == code).any() or spelling in reading.missing:
            values = np.where(coded, np.nan, values)
            reading = replace(reading, missing=tuple(sorted({*reading.missing, spelling})))
    if (infinite := np.isinf(values)).any():
        if "inf" not in request.na:
            raise InputError(
                "infinite_value",
                f"Column {quoted(request.name)} has an infinite value in row "
                f'{request.rows[infinite.argmax()]}. Correct it, or add "inf" to the spellings '
                "of missing.",
            )
        values = np.where(infinite, np.nan, values)
        reading = replace(reading, repairs=(*reading.repairs, "infinite"))
    return Column(values, reading, column.notes)


def _as_dates(cells: _Distinct, request: Request) -> Column | None:
    present = cells.trimmed.filter(~cells.absent)
    usual = request.trained.date_format if request.trained else None
    found = read_dates(request.name, present, request.day_first, usual)
    if found is None and request.kind is None:
        return None
    values = np.full(len(cells.counts), "NaT", dtype="datetime64[us]")
    date_format = usual or ISO
    if found:
        values[~cells.absent], date_format = found
    return Column(values, ColumnReading(request.name, "date", date_format=date_format))


def _as_text(cells: _Distinct, request: Request) -> Column:
    clean = cells.trimmed
    if not pc.all(pc.string_is_ascii(clean)).as_py():
        tidy = clean.to_pandas().str.normalize("NFC").str.replace("\xa0", " ")
        clean = pa.array(tidy, pa.string())
    for pattern, spelling in TRUTH_VALUES.items():
        clean = pc.replace_substring_regex(clean, pattern, spelling)
    levels = clean.filter(~cells.declared)
    changed = np.flatnonzero(pc.not_equal(cells.written, clean))[:_MOST_LEVELS]
    levels = (pc.unique(levels) if len(changed) else levels).sort()
    codes = np.where(cells.declared, -1, pc.index_in(clean, levels).fill_null(-1))
    values = pd.Categorical.from_codes(codes[cells.codes], pd.Index(levels, dtype="str"))
    before, after = (texts.take(changed).to_pylist() for texts in (cells.written, clean))
    reading = ColumnReading(
        request.name,
        "text",
        missing=cells.spellings(cells.declared),
        spellings=tuple(sorted(zip(before, after, strict=True))),
        repairs=("trim",) if len(changed) else (),
    )
    return Column(values, reading, tuple(_text_notes(cells, levels, request)))


def _text_notes(cells: _Distinct, levels: pa.Array, request: Request) -> Iterator[Note]:
    """What may be a slip or may be meant, and so is only pointed out."""
    column = f"Column {quoted(request.name)}"
    if (broken := np.asarray(pc.match_substring(cells.trimmed, "\n"))).any():
        text = f"{column} has line breaks inside {cells.examples(broken, request.rows)}."
        yield Note("line_breaks", text)
    if len(levels) > _MOST_LEVELS:
        return
    totals = np.array([TOTAL.fullmatch(cell) is not None for cell in cells.trimmed.to_pylist()])
    if totals.any():
        text = f"{column} has {cells.examples(totals, request.rows)}, kept as data like the rest."
        yield Note("totals_kept", text)
    keys = pc.utf8_rtrim(pc.utf8_lower(pc.utf8_normalize(levels, "NFKC")), ".").to_pylist()
    first: dict[str, str] = {}
    pairs = [
        f"{quoted(first[key])} beside {quoted(level)}"
        for key, level in zip(keys, levels.to_pylist(), strict=True)
        if first.setdefault(key, level) != level
    ]
    if pairs:
        yield Note("similar_levels", f"{column} has {listed(pairs, 3)}, which count as different.")
