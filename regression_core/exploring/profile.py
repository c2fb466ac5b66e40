"""A first look at the data: each column on its own, and how the columns move together."""

import math

import numpy as np
import pandas as pd

from regression_core.design.design import design_of
from regression_core.design.features import as_numbers, factorise
from regression_core.design.learning import median
from regression_core.design.problem import Problem
from regression_core.notes import Progress, ignore_progress
from regression_core.table import Table

_BINS = 16
_MISSING_WORDS = frozenset({"na", "n/a", "none", "null", "nan", "?", "-", "#n/a"})


def profile(table: Table, progress: Progress = ignore_progress) -> pd.DataFrame:
    """One row for each column: kind, missing, histogram, and the statistics that suit its kind."""
    rows = []
    for done, name in enumerate(table.columns):
        progress(done / len(table.columns))
        column, kind = table.frame[name], table.kind(name)
        describe = _describe_text if kind == "text" else _describe_numbers
        rows.append({"kind": kind, "missing": int(column.isna().sum())} | describe(column))
    order = ["kind", "missing", "histogram", "mean", "sd", "min", "median", "max", "values"]
    return pd.DataFrame(rows, index=table.columns, columns=order)


def missing_words(table: Table) -> dict[str, list[str]]:
    """Levels such as NA and None, which may mean "missing", with the columns that have each."""
    found: dict[str, list[str]] = {}
    for name in table.columns:
        if table.kind(name) == "text":
            levels = table.frame[name].array.categories
            for level in levels[levels.str.lower().isin(_MISSING_WORDS)]:
                found.setdefault(level, []).append(name)
    return found


def correlations(problem: Problem, most: int) -> pd.DataFrame:
    """On the training rows: the target, then the terms most correlated with it, strongest first."""
    design = design_of(problem, problem.form)
    sample = design.sample()
    standard = sample.standardised
    target = standard.target / math.sqrt(sample.triangle.total_squares)
    columns = standard.columns / math.sqrt(standard.rows)
    strongest = np.argsort(-np.abs(target @ columns), kind="stable")
    strongest = strongest[standard.spreads[strongest] > 0][:most]
    chosen = np.column_stack([target, columns[:, strongest]])
    names = [problem.target_name, *(design.encoding.terms[1 + i].label for i in strongest)]
    return pd.DataFrame(np.clip(chosen.T @ chosen, -1, 1), index=names, columns=names)


def _describe_numbers(column: pd.Series) -> dict[str, object]:
    values = as_numbers(column)
    values = values[~np.isnan(values)]
    if not len(values):
        return {"histogram": []}
    # Relative to the largest, so that neither squares nor differences can overflow.
    size = float(np.abs(values).max()) or 1.0
    unit = values / size
    low, width = unit.min(), np.ptp(unit) or 1
    bins = np.minimum(((unit - low) * (_BINS / width)).astype(np.intp), _BINS - 1)
    found: dict[str, object] = {"histogram": np.bincount(bins, minlength=_BINS).tolist()}
    if column.dtype.kind == "M":
        return found | {"values": f"{column.min():%Y-%m-%d} to {column.max():%Y-%m-%d}"}
    spread = size * float(unit.std(ddof=1)) if len(values) > 1 else None
    found |= {"mean": size * float(unit.mean()), "sd": spread, "median": size * median(unit)}
    return found | {"min": values.min(), "max": values.max()}


def _describe_text(column: pd.Series) -> dict[str, object]:
    codes, levels = factorise(column)
    counts = np.bincount(codes[codes >= 0], minlength=1)
    commonest = np.argsort(-counts, kind="stable")[: min(_BINS, np.count_nonzero(counts))]
    examples = ", ".join(str(levels[code])[:30] for code in commonest[:3])
    values = f"{np.count_nonzero(counts):,} distinct: {examples}{', …' * (len(commonest) > 3)}"
    return {"histogram": counts[commonest].tolist(), "values": values}
