"""Learning an encoding from training rows, and from no others."""

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.cores import side_by_side
from regression_core.design.encoding import Encoding
from regression_core.design.features import Category, Number, factorise
from regression_core.design.problem import Problem, check_magnitude
from regression_core.spec import Form


def learn_encoding(problem: Problem, form: Form, rows: Indices) -> Encoding:
    def learn(name: str) -> Number | Category:
        return (_category if problem.is_category(name, form) else _number)(problem, name, rows)

    learned = list(side_by_side(learn, form.features if form.degree else (), 10 * len(rows)))
    return Encoding(
        tuple(feature for feature in learned if isinstance(feature, Number)),
        tuple(feature for feature in learned if isinstance(feature, Category)),
        form.degree,
        form.interactions,
        form.intercept,
    )


def median(values: Floats) -> float:
    """The median of the values that are present; 0 if none is."""
    present = values[~np.isnan(values)]
    if not len(present):
        return 0.0
    middle = len(present) // 2
    # Partitioning at one place is several times faster than at two, as np.median does.
    present.partition(middle)
    below = present[middle] if len(present) % 2 else present[:middle].max()
    return float(below + present[middle]) / 2


def _number(problem: Problem, name: str, rows: Indices) -> Number:
    column = problem.numbers(name)
    values = column if len(rows) == len(column) else column.take(rows)
    low, high = values.min(), values.max()
    fill = None
    if np.isnan(low if values is column else column.min()):
        fill = median(values)
        low, high = np.fmin.reduce(values, initial=fill), np.fmax.reduce(values, initial=fill)
    check_magnitude(name, low, high)
    return Number(name, float(low), float(high), fill, problem.table.kind(name) == "date")


def _category(problem: Problem, name: str, rows: Indices) -> Category:
    codes, levels = factorise(problem.columns[name])
    seen = np.zeros(len(levels), dtype=bool)
    seen[codes[rows]] = True
    return Category(name, tuple(levels[index] for index in np.flatnonzero(seen)))
