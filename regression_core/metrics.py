"""How far predictions are from the truth."""

import math
from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats

# Errors of this share of the target's size are a float's last digits, and count as none.
_ROUNDING = 4e-15


@dataclass(frozen=True)
class Scores:
    """R² is 1 - SSE/SST on the rows scored: it can be negative, and is None if they do not vary."""

    rows: int
    mse: float
    mae: float
    r2: float | None

    @property
    def rmse(self) -> float:
        return math.sqrt(self.mse)


def score(actual: Floats, predicted: Floats) -> Scores:
    errors = actual - predicted
    # A wild extrapolation may overflow; its error is then infinite, which ranks it rightly.
    with np.errstate(over="ignore"):
        mse = float(np.mean(errors**2))
    low, high, mae = actual.min(), actual.max(), float(np.mean(np.abs(errors)))
    if math.sqrt(mse) <= _ROUNDING * max(abs(low), abs(high)):
        mse = mae = 0.0
    return Scores(len(actual), mse, mae, 1 - mse / float(actual.var()) if low < high else None)
