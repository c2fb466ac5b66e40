"""A descent under way: the compiled steps, behind a plain interface."""

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.descent.course import Course
from regression_core.descent.kernel import Data, Recipe, State, advance
from regression_core.descent.plan import MOMENTUM
from regression_core.descent.settings import DescentSettings

_BATCH_SAMPLE = 64


class Walker:
    def __init__(self, course: Course, settings: DescentSettings) -> None:
        columns, target, bowl, plan = course.columns, course.target, course.bowl, course.plan
        self.steps_taken = 0
        self.base_rate = float(plan.rate)
        self._plan = plan
        pull = -bowl.gradient(np.zeros_like(plan.start))
        self._data = Data(_frozen(columns), _frozen(target), _frozen(bowl.curvature), pull)
        gradient, mean, square = np.zeros((3, len(plan.start)))
        stored = 0 if plan.full_batch else plan.rows
        random = np.random.default_rng(settings.seed).integers(2**64, size=1, dtype=np.uint64)
        self.state = State(
            plan.start.copy(), gradient, mean, square, np.zeros(stored), np.arange(stored), random
        )
        self._recipe = Recipe(
            intercept=course.intercept,
            batch_size=plan.batch_size,
            full_batch=plan.full_batch,
            averaged=plan.method == "sag",
            l2=float(settings.l2),
            momentum=MOMENTUM if plan.method in ("momentum", "adam") else 0.0,
            adam=plan.method == "adam",
            # The usual 1e-8, but in the gradient's units, so that a tiny target descends alike.
            epsilon=1e-8 * float(np.abs(bowl.gradient(plan.start)).max()) or 1e-8,
            inverse_scaling=plan.schedule == "invscaling",
            decay=(settings.l2 or bowl.flattest) * plan.rate if plan.schedule == "optimal" else 0.0,
        )

    def walk_to(self, step: int) -> float:
        """Go on until `step` steps are taken, and return the last one's rate."""
        first, self.steps_taken = self.steps_taken, step
        if step == first:
            return self.base_rate
        return advance(self._recipe, self._data, self.state, self.base_rate, first, step)

    def rows_touched(self) -> int:
        epochs, steps = divmod(self.steps_taken, self._plan.steps_per_epoch)
        return epochs * self._plan.rows + steps * self._plan.batch_size

    def last_batch(self) -> Indices:
        size = self._plan.batch_size
        first = (self.steps_taken - 1) % self._plan.steps_per_epoch * size
        return self.state.order[first : first + min(size, _BATCH_SAMPLE)].copy()


def _frozen(array: Floats) -> Floats:
    """Numba compiles anew for each layout, and for read-only arrays: always give it the same."""
    view = np.ascontiguousarray(array, dtype=np.float64).view()
    view.flags.writeable = False
    return view
