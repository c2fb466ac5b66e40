"""Ways in which prepared data can flatter a model."""

from dataclasses import replace

import numpy as np

from regression_core.arrays import Indices
from regression_core.design.design import design_of
from regression_core.design.problem import Problem
from regression_core.notes import Note, counted, listed

_TOO_GOOD = 0.9999


def leaks(problem: Problem) -> list[Note]:
    notes = []
    if names := giveaways(problem):
        quoted = listed(f"“{name}”" for name in names)
        subject = quoted if len(names) == 1 else f"A weighted sum of {quoted}"
        text = (
            f"{subject} gives “{problem.target_name}” away almost exactly. That is a leak unless "
            "it is known before the target is."
        )
        notes.append(Note("giveaway", text))
    if len(crossing := crossing_duplicates(problem)):
        text = (
            f"{len(crossing):,} of the {counted(len(problem.rows.test), 'test row')} also appear "
            "among the training rows, which flatters test scores."
        )
        notes.append(Note("crossing_duplicates", text))
    return notes


def crossing_duplicates(problem: Problem) -> Indices:
    """The test rows that have an exact copy among the training rows."""
    if not len(problem.rows.test):
        return problem.rows.test
    first = problem.copies()
    trained_on = np.zeros(len(first), dtype=bool)
    trained_on[first[problem.rows.train]] = True
    return problem.rows.test[trained_on[first[problem.rows.test]]]


def giveaways(problem: Problem) -> list[str]:
    """The one feature, or else the features in a sum, that leave the target next to no error."""
    design = design_of(problem, replace(problem.form, log_target=False))
    sample, terms = design.sample(), design.encoding.terms[1:]
    standard, total = sample.standardised, sample.triangle.total_squares
    if standard.rows < 4:
        return []
    explained = (standard.target @ standard.columns) ** 2 / standard.rows
    if len(terms) and explained.max() > _TOO_GOOD * total:
        return list(terms[int(explained.argmax())].features)
    independent = sample.independent
    spare = standard.rows - len(independent.kept)
    if spare < 3 or independent.squared_error / spare > (1 - _TOO_GOOD) * total / standard.rows:
        return []
    # How much worse the fit would be without each term.
    worth = (independent.inverse @ independent.target) ** 2 / (independent.inverse**2).sum(axis=1)
    needed = independent.kept[worth > max(1e-10 * total, independent.squared_error)]
    return list(dict.fromkeys(terms[index - 1].features[0] for index in needed if index))
