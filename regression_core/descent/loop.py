"""The one loop that runs, records and stops every method."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regression_core.arrays import Floats
from regression_core.descent.bowl import Bowl
from regression_core.descent.course import NO_ROWS, Course, lay_course
from regression_core.descent.plan import Plan
from regression_core.descent.settings import DescentSettings
from regression_core.descent.trajectory import Step, Stop, Trajectory
from regression_core.notes import Progress, ignore_progress

_THINNING = 25
"""The distance between looks at the descent is this fraction of the steps so far."""
_CHECK_SPACING = 1.5
"""Adaptive checks come ever further apart, so that slow progress stands out from the noise."""
_BLOW_UP = 1e6
_PATIENCE = 5


def descend(
    columns: Floats,
    target: Floats,
    settings: DescentSettings,
    *,
    intercept: bool = True,
    bowl: Bowl | None = None,
    record: bool = True,
    progress: Progress = ignore_progress,
) -> Trajectory:
    """Minimise J = MSE / 2 + l2 / 2 |slopes|² over (intercept, slopes...).

    `columns` has no column of ones. Pass the `bowl` of these rows, with the same intercept and l2,
    to save a pass over them; early stopping trains on fewer rows and so makes its own. Without
    `record`, the result is the same but only the start and the last step are kept.
    """
    course = lay_course(columns, target, settings, intercept=intercept, bowl=bowl)
    plan, bowl, kept = course.plan, course.bowl, course.training_rows
    referee = _Referee(plan, bowl)
    steps: list[Step] = []
    with np.errstate(over="ignore", invalid="ignore"):
        for step in _walk(course, settings):
            if math.isfinite(step.loss) or not steps:
                steps.append(step if kept is None else replace(step, batch=kept[step.batch]))
            if stop := referee.judge(step):
                break
            progress(step.rows_touched / (plan.epochs * plan.rows))
    result = steps[-1]
    if course.validation and stop != "diverged":
        result = min(steps, key=lambda step: step.validation_loss or 0)
    recorded = tuple(steps if record else steps[:1] + steps[1:][-1:])
    return Trajectory(plan, bowl, recorded, result, stop or "epochs", course.validation_rows)


def _walk(course: Course, settings: DescentSettings) -> Iterator[Step]:
    """The start, and then the steps worth a look."""
    from regression_core.descent.walker import Walker  # Loads Numba.

    plan, bowl, validation = course.plan, course.bowl, course.validation
    walker = Walker(course, settings)
    checked_at, checked_loss = 0, math.inf
    for number in _marks(plan):
        walker.walk_to(max(number - 1, 0))
        before = walker.state.parameters.copy()
        rate = walker.walk_to(number)
        after = walker.state.parameters.copy()
        step = Step(
            number=number,
            rows_touched=walker.rows_touched(),
            before=before,
            gradient=walker.state.gradient.copy() if number else bowl.gradient(before),
            rate=rate,
            after=after,
            loss_before=bowl.loss(before),
            loss=bowl.loss(after),
            validation_loss=validation.loss(after) if validation else None,
            batch=walker.last_batch() if number else NO_ROWS,
        )
        yield step
        # Only whole epochs compare fairly: within one, the loss depends on which rows came first.
        due = number % plan.steps_per_epoch == 0 and number >= _CHECK_SPACING * checked_at
        if plan.schedule == "adaptive" and due:
            if step.loss > checked_loss:
                walker.base_rate /= 2
            checked_at, checked_loss = number, step.loss


def _marks(plan: Plan) -> Iterator[int]:
    """Step numbers, ever sparser. They take in each epoch's end, until they are epochs apart."""
    epoch, number = plan.steps_per_epoch, 0
    while number < plan.epochs * epoch:
        yield number
        stride = max(1, number // _THINNING)
        number = min(number + stride, (number // epoch + max(1, stride // epoch)) * epoch)
    yield plan.epochs * epoch


class _Referee:
    """Says when to stop, and why."""

    def __init__(self, plan: Plan, bowl: Bowl) -> None:
        self._plan, self._bowl = plan, bowl
        self._ceiling = max(bowl.loss(plan.start), bowl.loss(0 * plan.start), bowl.yardstick)
        self._best_validation = math.inf
        self._epochs_without_gain = 0
        self._next_check, self._checked_gap = 500.0 * plan.rows, math.inf

    def judge(self, step: Step) -> Stop | None:
        plan = self._plan
        if not step.loss < _BLOW_UP * self._ceiling:
            return "diverged"
        gap = self._bowl.gap(step.after)
        if plan.tolerance and gap <= plan.tolerance:
            return "tolerance"
        if plan.may_level_off and self._level(step, gap) and gap <= plan.close_enough:
            return "level"
        if self._out_of_patience(step):
            return "diverged" if self._doomed(step) else "validation"
        if step.number == plan.epochs * plan.steps_per_epoch:
            return "diverged" if self._doomed(step) else "epochs"
        return None

    def _level(self, step: Step, gap: float) -> bool:
        """Whether, in a long run, half as many epochs again have failed to halve the gap."""
        if step.rows_touched < self._next_check:
            return False
        level = gap > self._checked_gap / 2
        self._next_check, self._checked_gap = _CHECK_SPACING * step.rows_touched, gap
        return level

    def _doomed(self, step: Step) -> bool:
        """Whether the run is blowing up, though it ends too soon to have got far."""
        certain = self._plan.full_batch and self._plan.schedule == "constant"
        return step.rate > self._plan.stable_rate and (certain or step.loss > self._ceiling)

    def _out_of_patience(self, step: Step) -> bool:
        if step.validation_loss is None or step.number % self._plan.steps_per_epoch:
            return False
        gained = step.validation_loss < self._best_validation
        self._best_validation = min(self._best_validation, step.validation_loss)
        self._epochs_without_gain = 0 if gained else self._epochs_without_gain + 1
        # Momentum swings past the optimum and back, which takes more than a few steps.
        swings = self._plan.method in ("momentum", "adam")
        return self._epochs_without_gain >= _PATIENCE * (5 if swings else 1)
