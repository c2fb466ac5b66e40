"""Sensible first choices: which column is the target, which are features, which names the rows."""

import re

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.design.features import as_numbers, factorise
from regression_core.notes import InputError
from regression_core.table import Table

_BLANK_NAME = re.compile(r"(column_\d+|unnamed:? ?\d*|\.\.\.\d+)?", re.IGNORECASE)
_ID_NAME = re.compile(
    r"(?i:[pu]?id|idx|rownames|row[ _.]?(number|num|no)|serial([ _]?no\.?)?|.*[ _.-]id|id[ _.-].*)"
    r"|.*[a-z](Id|ID)|.*(序号|编号|編號|序號|学号)"
)
# These may also name a measurement, so their values must look like a count of the rows.
_COUNTER_NAME = re.compile(
    r"index|key|order|row|#|obs|observation|record|case|(.*[ _.])?n[or]\.?|.*id", re.IGNORECASE
)
_TIME_NAME = re.compile(
    r"(.*[ _.-])?(year|yr|month|day|week|quarter|date|time|timestamp|jahr|année|año)([ _.-].*)?"
    r"|年份?|月份?|日期",
    re.IGNORECASE,
)
_TARGET_NAME = re.compile(
    r"y|target|response|outcome|(sale ?_?)?price|sales|quality|score|final|mpg|medv|salary|charges"
    r"|profit|revenue|价格|房价|销量",
    re.IGNORECASE,
)
_MOST_LEVELS = 500
_LOOKS_LIKE_ID = "it only numbers the rows"
_LOOKS_LIKE_LABEL = "its text is too varied to be a category, so it is a label"


def unusable_columns(table: Table, rows: Indices | None = None) -> dict[str, str]:
    """The columns that are left out by default, each with the reason, judged on `rows` or all."""
    reasons = {name: _why_unusable(table, name, rows) for name in table.columns}
    unusable = {name: reason for name, reason in reasons.items() if reason}
    if len(table.columns) - len(unusable) < 2:
        # With nothing else to predict from, an unnamed counter is the x of the table.
        return {
            name: reason
            for name, reason in unusable.items()
            if reason != _LOOKS_LIKE_ID or not _BLANK_NAME.fullmatch(name)
        }
    return unusable


def guess_target(table: Table) -> str:
    """A column named like a target, or else the last number that is not a time, an ID or a flag."""
    numbers = [name for name in table.columns if table.kind(name) == "number"]
    if not numbers:
        raise InputError("no_numbers", "No column holds numbers, so there is nothing to predict.")

    def promise(name: str) -> tuple[bool, ...]:
        return (
            not _why_unusable(table, name),
            not (_TIME_NAME.fullmatch(name) or _ID_NAME.fullmatch(name)),
            bool(_TARGET_NAME.fullmatch(name)),
            len(np.unique(as_numbers(table.series[name])[:1000])) > 3,
        )

    return max(reversed(numbers), key=promise)


def guess_label(table: Table) -> str | None:
    reasons = unusable_columns(table)
    return next((name for name in reasons if reasons[name] == _LOOKS_LIKE_LABEL), None)


def counter_columns(table: Table) -> list[str]:
    return [name for name, why in unusable_columns(table).items() if why == _LOOKS_LIKE_ID]


def _why_unusable(table: Table, name: str, rows: Indices | None = None) -> str | None:
    column = table.series[name]
    if table.kind(name) == "text":
        return _why_unusable_text(factorise(column)[0][slice(None) if rows is None else rows])
    values = as_numbers(column)
    # The first few rows settle it for nearly every column of a long table.
    for count in (100, None):
        part = values[:count] if rows is None else values[rows[:count]]
        low, high = np.fmin.reduce(part), np.fmax.reduce(part)
        if low < high:
            return _LOOKS_LIKE_ID if _numbers_the_rows(table, name, values) else None
    return "it is empty" if np.isnan(low) else "it is constant"


def _numbers_the_rows(table: Table, name: str, values: Floats) -> bool:
    if _BLANK_NAME.fullmatch(name) and all(map(_BLANK_NAME.fullmatch, table.series)):
        # In a file with no names at all, only a strict count gives itself away.
        return bool((np.diff(values) == 1).all())
    is_plain = bool(_BLANK_NAME.fullmatch(name) or _ID_NAME.fullmatch(name))
    if table.kind(name) != "number" or not (is_plain or _COUNTER_NAME.fullmatch(name)):
        return False
    present = values[~np.isnan(values)]
    distinct = np.unique(present)
    if (distinct != np.round(distinct)).any() or len(distinct) < 0.9 * len(present):
        return False
    return is_plain or distinct[-1] < distinct[0] + 2 * len(values)


def _why_unusable_text(codes: Indices) -> str | None:
    counts = np.bincount(codes.astype(np.intp) + 1)
    filled, distinct = counts[1:].sum(), np.count_nonzero(counts[1:])
    if np.count_nonzero(counts) < 2:
        return "it is constant" if filled else "it is empty"
    mostly_distinct = distinct > filled / 2 and distinct > min(10, max(len(codes) - 1, 2))
    return _LOOKS_LIKE_LABEL if mostly_distinct or distinct > _MOST_LEVELS else None
