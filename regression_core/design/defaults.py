"""Sensible first choices: which column is the target, which are features, which names the rows."""

import re

import numpy as np
import pandas as pd

from regression_core.design.features import as_numbers, factorise
from regression_core.notes import InputError
from regression_core.table import Table

_BLANK_NAME = re.compile(r"(column_\d+|unnamed:? ?\d*|\.\.\.\d+)?", re.IGNORECASE)
_ID_NAME = re.compile(
    r"(?i:id|p?id|uid|idx|index|key|order|row|rownames|row[ _.]?(number|num|no)|no\.?|nr\.?|#|obs"
    r"|observation|record|case|serial([ _]?no\.?)?|s\.? ?no\.?|.*[ _.-]id|id[ _.-].*)"
    r"|.*[a-z](Id|ID)|.*(序号|编号|編號|序號|学号)"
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


def unusable_columns(table: Table) -> dict[str, str]:
    """The columns that are left out by default, each with the reason."""
    reasons = {name: _why_unusable(table, name) for name in table.columns}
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


def _why_unusable(table: Table, name: str) -> str | None:
    column = table.series[name]
    if table.kind(name) == "text":
        return _why_unusable_text(column)
    values = as_numbers(column)
    # The first few rows settle it for nearly every column of a long table.
    for part in (values[:100], values):
        low, high = np.fmin.reduce(part), np.fmax.reduce(part)
        if low < high:
            break
    else:
        return "it is empty" if np.isnan(low) else "it is constant"
    if _BLANK_NAME.fullmatch(name) and (np.diff(values) == 1).all():
        return _LOOKS_LIKE_ID
    if _ID_NAME.fullmatch(name) and (values == np.round(values)).all() and column.is_unique:
        return _LOOKS_LIKE_ID
    return None


def _why_unusable_text(column: pd.Series) -> str | None:
    codes, _ = factorise(column)
    counts = np.bincount(codes.astype(np.intp) + 1)
    filled, distinct = counts[1:].sum(), np.count_nonzero(counts[1:])
    if np.count_nonzero(counts) < 2:
        return "it is constant" if filled else "it is empty"
    mostly_distinct = distinct > filled / 2 and distinct > min(10, max(len(column) - 1, 2))
    return _LOOKS_LIKE_LABEL if mostly_distinct or distinct > _MOST_LEVELS else None
