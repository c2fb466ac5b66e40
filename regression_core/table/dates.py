"""Dates, in formats that are stated and never guessed cell by cell."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa

from regression_core.notes import InputError
from regression_core.table.grid import quoted

ISO = "ISO8601"
_ISO_SHAPE = re.compile(r"\d{4}-\d\d?-\d\d?(?:[T ]\d\d?:\d\d[\d:.]* ?(?:Z|[+-][\d:]+)?)?")
# Python takes the years 69 to 99 for the 1900s, and all others for the 2000s.
_DOUBTFUL_CENTURY = np.datetime64("2050")

# Where there are two formats, the first has the day first. ~ stands for the separator.
_DAYS = {
    r"\d{4}([-/.])\d\d?\1\d\d?": ["%Y~%m~%d"],
    r"\d{4}()年\d\d?月\d\d?日": ["%Y年%m月%d日"],
    r"\d{4}()年\d\d?月": ["%Y年%m月"],
    r"(?:19|20)\d\d([-/])[01]\d": ["%Y~%m"],
    r"\d\d?([-/.])\d\d?\1\d{4}": ["%d~%m~%Y", "%m~%d~%Y"],
    r"\d\d?(/)\d\d?/\d\d": ["%d~%m~%y", "%m~%d~%y"],
    r"\d\d([-.])\d\d\1\d\d": ["%d~%m~%y", "%m~%d~%y"],
    r"\d\d?([- /]?)[a-z]{3}\1\d{4}": ["%d~%b~%Y"],
    r"\d\d?([- /])[a-z]{3}\1\d\d": ["%d~%b~%y"],
    r"\d\d?( )[a-z]{3,9} \d{4}": ["%d %B %Y"],
    r"[a-z]{3} \d\d?(,?) \d{4}": ["%b %d~ %Y"],
    r"[a-z]{3,9} \d\d?(,?) \d{4}": ["%B %d~ %Y"],
    r"[a-z]{3}([- ])\d{4}": ["%b~%Y"],
    r"[a-z]{3,9}( )\d{4}": ["%B %Y"],
}
_TIMES = {
    "": "",
    r" \d\d?:\d\d": " %H:%M",
    r" \d\d?:\d\d:\d\d": " %H:%M:%S",
    r" \d\d?:\d\d:\d\d\.\d+": " %H:%M:%S.%f",
    r" \d\d?:\d\d [ap]m": " %I:%M %p",
    r" \d\d?:\d\d:\d\d [ap]m": " %I:%M:%S %p",
    r" \d\d?:\d\d:\d\d UTC": " %H:%M:%S UTC",
}


def parse_dates(cells: pa.Array, date_format: str) -> np.ndarray:
    """NaT where a cell does not fit. Times with an offset become UTC."""
    dates = pd.to_datetime(cells.to_pandas(), format=date_format, errors="coerce", utc=True)
    return np.asarray(dates.dt.tz_localize(None), dtype="datetime64[us]")


def read_dates(
    name: str, cells: pa.Array, day_first: bool | None, usual: str | None
) -> tuple[np.ndarray, str] | None:
    """The dates in the format that fits most cells, and that format; None if no format fits.

    `usual` is the column's format in the training file, which settles a doubt.
    """
    sample = cells[:: 1 + len(cells) // 20].to_pylist()
    shapes = Counter(formats for cell in sample for formats in _formats(cell))
    candidates = [form for formats, _ in shapes.most_common(2) for form in formats]
    if day_first is not None:
        candidates = [f for f in candidates if not f.startswith(_order(not day_first))]
    parsed = {form: parse_dates(cells, form) for form in candidates}
    failures = {form: np.isnat(dates).sum() for form, dates in parsed.items()}
    best = [form for form in parsed if failures[form] == min(failures.values())]
    if not best or failures[best[0]] == len(cells):
        return None
    chosen = best[0]
    if len(best) > 1 and chosen.startswith(_order(True)) and best[1].startswith(_order(False)):
        differ = (parsed[chosen] != parsed[best[1]]) & ~np.isnat(parsed[chosen])
        if usual and usual.startswith(_order(False)):
            chosen = best[1]
        # Nobody who writes dates with points puts the month first.
        elif differ.any() and "%d." not in chosen and not (usual or "").startswith(_order(True)):
            raise InputError(
                "ambiguous_date",
                f"In column {quoted(name)}, {quoted(cells[differ.argmax()].as_py())} may have "
                "the day or the month first, and no other date there tells which. "
                "Set the order of day and month, or write dates as 2024-12-31.",
            )
    if "%y" in chosen:
        _check_short_years(
            name, cells, parsed[chosen], chosen, bool(usual) or day_first is not None
        )
    return parsed[chosen], chosen


def _check_short_years(
    name: str, cells: pa.Array, dates: np.ndarray, form: str, order_is_known: bool
) -> None:
    """Two digits tell neither the century nor which part of the date is the year."""
    fits, doubt = ~np.isnat(dates), None
    if (dates[fits] >= _DOUBTFUL_CENTURY).any():
        cell, doubt = (dates >= _DOUBTFUL_CENTURY).argmax(), "may be in the 1900s or the 2000s"
    elif "%m" in form and not order_is_known:
        ours = dates[fits]
        other = parse_dates(cells, form[2].join(["%y", "%m", "%d"]) + form[8:])[fits]
        closer = not np.isnat(other).any() and np.ptp(other) < np.ptp(ours)
        if closer and (_in_order(other) or not _in_order(ours)):
            cell, doubt = fits.argmax(), "may have the year first or last"
    if doubt:
        raise InputError(
            "ambiguous_year",
            f"In column {quoted(name)}, {quoted(cells[cell].as_py())} {doubt}. Write years with "
            "four digits" + (", or set the order of day and month." if "first" in doubt else "."),
        )


def _in_order(dates: np.ndarray) -> bool:
    return bool((dates[1:] >= dates[:-1]).all() or (dates[1:] <= dates[:-1]).all())


def _order(day_first: bool) -> tuple[str, ...]:
    return tuple(f"%d{mark}%m" if day_first else f"%m{mark}%d" for mark in "-/.")


def _formats(cell: str) -> list[tuple[str, ...]]:
    """The formats whose shape the cell has, with day-first and month-first twins together."""
    if _ISO_SHAPE.fullmatch(cell):
        return [(ISO,)]
    if not re.search(r"\d{4}|\d[-/. ]\w+[-/. ]\d", cell):
        return []
    return [
        tuple(form.replace("~", day[1]) + time for form in forms)
        for shape, forms in _DAYS.items()
        if (day := re.match(shape, cell, re.IGNORECASE))
        for time_shape, time in _TIMES.items()
        if re.fullmatch(time_shape, cell[day.end() :], re.IGNORECASE)
    ]
