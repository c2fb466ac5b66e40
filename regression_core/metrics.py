"""How far predictions are from the truth."""

import math
from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats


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
    varies = actual.min() < actual.max()
    r2 = 1 - mse / float(actual.var()) if varies else None
    return Scores(len(actual), mse, float(np.mean(np.abs(errors))), r2)
