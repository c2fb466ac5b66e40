"""All that is settled before the first step: the rows to train on, their bowl, and the plan."""

import math
from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.descent.bowl import Bowl
from regression_core.descent.plan import Plan, plan_descent
from regression_core.descent.settings import DescentSettings
from regression_core.notes import InputError, counted

NO_ROWS = np.empty(0, dtype=np.intp)


@dataclass(frozen=True, eq=False)
class Course:
    columns: Floats
    target: Floats
    intercept: bool
    bowl: Bowl
    plan: Plan
    validation: Bowl | None
    validation_rows: Indices
    training_rows: Indices | None
    """Among the rows given. None if all of them."""


def lay_course(
    columns: Floats,
    target: Floats,
    settings: DescentSettings,
    *,
    intercept: bool = True,
    bowl: Bowl | None = None,
) -> Course:
    if not len(target) or not (len(bowl.optimum) if bowl else columns.shape[1] + intercept):
        raise InputError("descent-empty", "Descent needs at least one row and one parameter.")
    held, kept, validation = NO_ROWS, None, None
    if settings.validation_share:
        held, kept = _carve(len(target), settings)
        validation = Bowl.of(columns[held], target[held], intercept=intercept)
        columns, target, bowl = columns[kept], target[kept], None
    bowl = bowl or Bowl.of(columns, target, intercept=intercept, l2=settings.l2)
    plan = plan_descent(columns, bowl, settings, intercept=intercept)
    return Course(columns, target, intercept, bowl, plan, validation, held, kept)


def _carve(rows: int, settings: DescentSettings) -> tuple[Indices, Indices]:
    """The validation rows and the training rows."""
    count = math.ceil(rows * settings.validation_share)
    if count >= rows:
        raise InputError(
            "descent-validation",
            f"Holding out {settings.validation_share:.0%} of {counted(rows, 'row')} for early "
            "stopping leaves none to train on.",
        )
    order = np.random.default_rng(settings.seed).permutation(rows)
    return np.sort(order[:count]), np.sort(order[count:])
