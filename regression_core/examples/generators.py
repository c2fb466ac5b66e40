"""Made-up data whose true curve and noise are known."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regression_core.arrays import Floats

OfFeatures = Callable[[pd.DataFrame], Floats]
"""One value for each row of a frame of features."""

_SPARSE_FEATURES = 20
_SPARSE_WEIGHTS = {"x01": 3.0, "x02": 1.5, "x05": 2.0, "x12": -2.5}
_NEIGHBOUR_CORRELATION = 0.7
_OUTLIER_SHARE = 0.06
_OUTLIER_SIZE = 10.0


def _x(frame: pd.DataFrame) -> Floats:
    return np.asarray(frame["x"], dtype=np.float64)


def _even(frame: pd.DataFrame) -> Floats:
    return np.ones(len(frame))


def _normal(rng: np.random.Generator, rows: int) -> Floats:
    return rng.standard_normal(rows)


@dataclass(frozen=True)
class Generator:
    """y = truth(features) + noise × spread(features) × errors, which have mean 0 and variance 1."""

    features: Callable[[np.random.Generator, int], pd.DataFrame]
    truth: OfFeatures
    spread: OfFeatures = _even
    errors: Callable[[np.random.Generator, int], Floats] = _normal

    def sample(self, rows: int, noise: float, seed: int) -> pd.DataFrame:
        rng = np.random.default_rng(seed)
        frame = self.features(rng, rows)
        errors = noise * self.spread(frame) * self.errors(rng, rows)
        return frame.assign(y=self.truth(frame) + errors)


@dataclass(frozen=True)
class _Uniform:
    low: float
    high: float

    def __call__(self, rng: np.random.Generator, rows: int) -> pd.DataFrame:
        return pd.DataFrame({"x": rng.uniform(self.low, self.high, rows)})


def _correlated(rng: np.random.Generator, rows: int) -> pd.DataFrame:
    """Standard normal columns; those k apart have the neighbours' correlation to the power k."""
    columns = rng.standard_normal((_SPARSE_FEATURES, rows))
    for j in range(1, _SPARSE_FEATURES):
        columns[j] *= np.sqrt(1 - _NEIGHBOUR_CORRELATION**2)
        columns[j] += _NEIGHBOUR_CORRELATION * columns[j - 1]
    return pd.DataFrame({f"x{j:02}": column for j, column in enumerate(columns, 1)}, copy=False)


def _line(frame: pd.DataFrame) -> Floats:
    return 3 + 2 * _x(frame)


def _sine(frame: pd.DataFrame) -> Floats:
    return np.sin(2 * np.pi * _x(frame))


def _cubic(frame: pd.DataFrame) -> Floats:
    x = _x(frame)
    return 1 - 3 * x + 0.5 * x**2 + 0.6 * x**3


def _sparse(frame: pd.DataFrame) -> Floats:
    return np.asarray(frame[list(_SPARSE_WEIGHTS)].to_numpy() @ list(_SPARSE_WEIGHTS.values()))


def _fan(frame: pd.DataFrame) -> Floats:
    return np.abs(_x(frame)) / 5


def _with_outliers(rng: np.random.Generator, rows: int) -> Floats:
    """A fixed number of rows lie far off, to either side so that the truth is still the mean."""
    errors = rng.standard_normal(rows)
    count = max(1, round(_OUTLIER_SHARE * rows))
    errors[rng.choice(rows, count, replace=False)] += _OUTLIER_SIZE * rng.choice([-1, 1], count)
    return np.asarray(errors / np.sqrt(1 + _OUTLIER_SIZE**2 * count / rows))


GENERATORS = {
    "line": Generator(_Uniform(0, 10), _line),
    "sine": Generator(_Uniform(0, 1), _sine),
    "cubic": Generator(_Uniform(-3, 3), _cubic),
    "sparse": Generator(_correlated, _sparse),
    "outliers": Generator(_Uniform(0, 10), _line, errors=_with_outliers),
    "fan": Generator(_Uniform(0.5, 10), _line, spread=_fan),
}
