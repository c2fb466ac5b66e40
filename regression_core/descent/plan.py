"""Settings with every blank filled in from the data, and the rate past which descent blows up."""

import math
from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats
from regression_core.descent.bowl import Bowl
from regression_core.descent.settings import DescentSettings
from regression_core.notes import InputError, counted

MOMENTUM = 0.9
"""The share of its velocity that a step keeps, for momentum and for Adam."""

_WORK = 1e10
"""Multiplications that a descent may spend by default: some seconds' worth."""
_STEP_OVERHEAD = 100


@dataclass(frozen=True, eq=False)
class Plan:
    """What a descent will do."""

    method: str
    rows: int
    batch_size: int
    start: Floats
    rate: float
    stable_rate: float
    """Exact for full-batch and momentum, a safe bound for methods that sample rows, and infinite
    for Adam, whose steps do not grow with the gradient."""
    schedule: str
    epochs: int
    tolerance: float
    close_enough: float
    """The `Bowl.gap` within which the run counts as converged."""
    may_level_off: bool
    """Whether to settle for `close_enough` once progress has all but ceased. Nearly dependent
    columns leave a last sliver of loss that would take millions of epochs."""

    @property
    def full_batch(self) -> bool:
        return self.batch_size == self.rows and self.method != "sag"

    @property
    def steps_per_epoch(self) -> int:
        return math.ceil(self.rows / self.batch_size)


def plan_descent(
    columns: Floats, bowl: Bowl, settings: DescentSettings, *, intercept: bool = True
) -> Plan:
    """Choose what `settings` leaves open. Only methods that sample rows read the columns."""
    rows, method = len(columns), settings.method
    start = _start(settings, len(bowl.optimum))
    batch = _batch_size(settings, rows)
    noisy = batch < rows and method != "sag"
    curvature = bowl.steepest
    if batch < rows:
        steepest_row = np.einsum("ij,ij->i", columns, columns).max() + intercept + settings.l2
        # The "expected smoothness" of a batch: one row's at size 1, the whole bowl's at size n.
        row_share = (rows - batch) / (batch * (rows - 1))
        curvature += row_share * (float(steepest_row) - curvature)

    rate = _default_rate(method, bowl, start, curvature, rows / batch if noisy else 1)
    limit = {"sag": 1, "momentum": 2 * (1 + MOMENTUM), "adam": math.inf}.get(method, 2)
    epoch_work = (rows if batch < rows else len(start)) * len(start) * (2 if batch < rows else 1)
    epoch_work += _STEP_OVERHEAD * rows // batch
    tolerance, close_enough = (1e-2, 2e-2) if noisy else (1e-10, 1e-3)
    if settings.tolerance is not None:
        tolerance = settings.tolerance
    return Plan(
        method=method,
        rows=rows,
        batch_size=batch,
        start=start,
        rate=settings.rate or rate,
        stable_rate=limit / curvature,
        schedule=settings.schedule or ("adaptive" if noisy or method == "adam" else "constant"),
        epochs=settings.epochs or int(np.clip(_WORK / epoch_work, 50, 1e6)),
        tolerance=tolerance,
        close_enough=max(tolerance, close_enough),
        may_level_off=settings.tolerance is None and settings.epochs is None,
    )


def _start(settings: DescentSettings, size: int) -> Floats:
    if settings.start is None:
        return np.zeros(size)
    if len(settings.start) != size:
        raise InputError(
            "descent-start",
            f"The starting point has {counted(len(settings.start), 'number')}, "
            f"but the model has {counted(size, 'parameter')}.",
        )
    return np.array(settings.start)


def _batch_size(settings: DescentSettings, rows: int) -> int:
    if settings.method == "minibatch":
        return min(rows, settings.batch_size or min(32, max(2, rows // 4)))
    return 1 if settings.method in ("sgd", "sag") else rows


def _default_rate(
    method: str, bowl: Bowl, start: Floats, curvature: float, noisy_steps: float
) -> float:
    if method == "adam":
        # Adam's rate is a distance, in the parameters' own units.
        return 0.1 * float(np.abs(bowl.optimum - start).max()) or 1.0
    # With many rows an epoch gets there in small steps, and larger ones only add noise.
    typical = float(np.trace(bowl.curvature)) / len(start)
    return 1 / max(curvature, typical * noisy_steps / 20)
