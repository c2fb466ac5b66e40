"""Where a sweep of degrees starts and stops: which feature to bend, and how far."""

import math
from dataclasses import replace

import numpy as np

from regression_core.arrays import Floats
from regression_core.design.features import as_numbers
from regression_core.design.learning import learn_encoding
from regression_core.design.problem import Problem
from regression_core.design.terms import numeric_term_count
from regression_core.limits import MAX_DEGREE, MAX_TERMS
from regression_core.spec import Form

# Multiplications: reading the rows takes rows x terms², and solving the folds folds x terms³.
_QUICK_READING = 5e9
_QUICK_SOLVING = 1.5e8
_ROWS_TO_JUDGE_BY = 10_000


def numeric_features(problem: Problem, form: Form) -> tuple[str, ...]:
    return tuple(name for name in form.features if not problem.is_category(name, form))


def highest_degree(problem: Problem, form: Form) -> int:
    """The highest degree that is quick to cross-validate. Only the term limit can rule out 2."""
    return problem.memo.get((highest_degree, form), lambda: _highest_degree(problem, form))


def most_telling(problem: Problem, form: Form) -> str:
    """The number most correlated with the target in the training rows.

    Those with enough distinct values to show a curve come first.
    """

    def choose() -> str:
        rows = problem.rows.train[:: 1 + len(problem.rows.train) // _ROWS_TO_JUDGE_BY]
        return max(
            numeric_features(problem, form),
            key=lambda name: _promise(as_numbers(problem.frame[name])[rows], problem.target[rows]),
        )

    return problem.memo.get((most_telling, form.features, form.categorical), choose)


def _highest_degree(problem: Problem, form: Form) -> int:
    numbers, rows = numeric_features(problem, form), problem.rows
    if not numbers:
        return 1
    others = replace(form, features=tuple(name for name in form.features if name not in numbers))
    levels = len(learn_encoding(problem, others, rows.train).terms) - 1
    quick = min(
        math.sqrt(_QUICK_READING / len(rows.train)), math.cbrt(_QUICK_SOLVING / rows.fold_count)
    )
    for degree in range(2, MAX_DEGREE + 1):
        terms = levels + numeric_term_count(len(numbers), degree, form.interactions)
        if terms > (MAX_TERMS if degree == 2 else quick):
            return degree - 1
    return MAX_DEGREE


def _promise(values: Floats, target: Floats) -> tuple[bool, float]:
    present = ~np.isnan(values)
    distinct = len(np.unique(values[present]))
    if distinct < 2 or not np.ptp(target[present]):
        return False, -1.0
    # Scaled first, so that squares of huge or tiny values stay in range.
    pair = [part[present] / np.abs(part[present]).max() for part in (values, target)]
    return distinct > min(MAX_DEGREE, len(values) / 2), float(abs(np.corrcoef(pair)[0, 1]))
