"""Where a descent went, and how it ended."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.descent.bowl import Bowl
from regression_core.descent.plan import Plan
from regression_core.notes import Note, counted

Stop = Literal["tolerance", "level", "epochs", "validation", "diverged"]


@dataclass(frozen=True, eq=False)
class Step:
    """One step's arithmetic. For the plain methods, after = before - rate x gradient."""

    number: int
    """0 is the start, which moves nowhere and shows the exact gradient."""
    rows_touched: int
    """By this step and all before it."""
    before: Floats
    gradient: Floats
    """The method's own estimate, at `before`."""
    rate: float
    after: Floats
    loss_before: float
    loss: float
    """J at `after`, on all training rows."""
    validation_loss: float | None
    """MSE / 2 at `after`, on the held-out rows."""
    batch: Indices
    """Up to 64 of the rows that the step read, as rows of the columns given. Empty if all."""


@dataclass(frozen=True, eq=False)
class Trajectory:
    """Every early step, then ever fewer, to the last. Every number in them is finite."""

    plan: Plan
    bowl: Bowl
    """Of the rows trained on, which leave out the validation rows."""
    steps: tuple[Step, ...]
    result: Step
    """The last step or, with early stopping, the best on the validation rows."""
    stop: Stop
    validation_rows: Indices

    @property
    def parameters(self) -> Floats:
        return self.result.after

    @property
    def path(self) -> Floats:
        """The parameters after each recorded step, one row each."""
        return np.array([step.after for step in self.steps])

    @property
    def losses(self) -> Floats:
        return np.array([step.loss for step in self.steps])

    @property
    def gap(self) -> float:
        """How far the result's loss is above the least: 0.02 is 2%."""
        return self.bowl.gap(self.parameters)

    @property
    def diverged(self) -> bool:
        return self.stop == "diverged"

    @property
    def converged(self) -> bool:
        return not self.diverged and self.gap <= self.plan.close_enough

    def settled_within(self, gap: float) -> Step | None:
        """The recorded step from which the run stays this close. Swinging past does not count."""
        outside = np.flatnonzero(self.losses > self.bowl.least_loss + gap * self.bowl.yardstick)
        first = outside.max(initial=-1) + 1
        return None if self.diverged or first == len(self.steps) else self.steps[first]

    @property
    def verdict(self) -> Note:
        """Coded `descent-` and then `diverged`, `stopped-early`, `converged` or `unfinished`."""
        steps = counted(self.steps[-1].number, "step")
        if self.diverged:
            return Note(
                "descent-diverged",
                f"The descent diverged: at rate {self.plan.rate:.5g} its steps overshoot and the "
                f"loss grows. Use a rate below {min(self.plan.stable_rate, self.plan.rate):.5g}.",
            )
        if self.stop == "validation":
            return Note(
                "descent-stopped-early",
                f"Stopped after {steps}: validation error was least at step "
                f"{self.result.number:,}, where the training loss is {self._distance()}.",
            )
        if self.converged:
            close = "" if self.gap < 1e-6 else f", to a loss {self._distance()}"
            return Note("descent-converged", f"Converged in {steps}{close}.")
        return Note(
            "descent-unfinished", f"Not converged after {steps}: the loss is {self._distance()}."
        )

    def _distance(self) -> str:
        excess = self.gap * self.bowl.yardstick
        return f"{excess:.3g} above the least possible ({self.bowl.least_loss:.4g})"
