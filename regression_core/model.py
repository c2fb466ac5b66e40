"""A fitted model: small, able to predict, and holding no rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regression_core.arrays import Floats, Indices, Mask
from regression_core.design.encoding import Encoding
from regression_core.design.features import UNSEEN
from regression_core.spec import ModelSpec


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """The weights of the `kept` basis columns have covariance sigma² inverse inverseᵀ.

    `blank_spreads` say, for each number, how far a prediction typically moves when that number is
    known and not filled in.
    """

    kept: Indices
    inverse: Floats
    sigma: float
    degrees_of_freedom: int
    blank_spreads: Floats

    def critical_t(self, level: float) -> float:
        from scipy.special import stdtrit

        return float(stdtrit(self.degrees_of_freedom, (1 + level) / 2))


@dataclass(frozen=True, eq=False)
class Intervals:
    """Each is a (lower, upper) pair of arrays: for the mean of such rows, and for one new row."""

    confidence: tuple[Floats, Floats]
    prediction: tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class Model:
    """`weights` go with the encoding's basis, and make the predictions.

    `coefficients` say the same for people: one for each of the encoding's terms, in the data's
    own units, NaN for a dependent term. `smearing` is Duan's factor for a log target, else None.
    Only least squares has `uncertainty`.
    """

    target: str
    spec: ModelSpec
    encoding: Encoding
    weights: Floats
    coefficients: Floats
    smearing: float | None
    uncertainty: Uncertainty | None

    def predict(self, frame: pd.DataFrame) -> Floats:
        """Predictions in the target's own units, from a frame typed as a `Table`'s is."""
        inputs, rows = self.encoding.read(frame), np.arange(len(frame))
        return in_own_units(self.encoding.evaluate(inputs, rows, self.weights), self.smearing)

    def intervals(self, frame: pd.DataFrame, level: float = 0.95) -> Intervals | None:
        if (known := self.uncertainty) is None:
            return None
        inputs, rows = self.encoding.read(frame), np.arange(len(frame))
        centre, leverage = np.empty((2, len(rows)))
        with np.errstate(over="ignore", invalid="ignore"):
            for chunk in self.encoding.chunks(len(rows)):
                basis = self.encoding.basis(inputs, rows[chunk])
                centre[chunk] = basis @ self.weights
                leverage[chunk] = np.square(basis[:, known.kept] @ known.inverse).sum(axis=1)

            # Sizes, not squares, are added: the blanks of one row may all err the same way.
            unknown = np.zeros(len(rows))
            for values, spread in zip(inputs.numbers, known.blank_spreads, strict=True):
                unknown[np.isnan(values)] += spread

            def band(variance: Floats, smearing: float | None) -> tuple[Floats, Floats]:
                half = known.critical_t(level) * np.hypot(known.sigma * np.sqrt(variance), unknown)
                return in_own_units(centre - half, smearing), in_own_units(centre + half, smearing)

            # Quantiles pass through exp unchanged; only a mean needs the smearing factor.
            unsmeared = None if self.smearing is None else 1.0
            return Intervals(band(leverage, self.smearing), band(1 + leverage, unsmeared))

    def extrapolations(self, frame: pd.DataFrame) -> dict[str, Mask]:
        """For each numeric feature, the rows that lie outside its training range."""
        pairs = zip(self.encoding.numbers, self.encoding.read(frame).numbers, strict=True)
        return {n.name: (values < n.low) | (values > n.high) for n, values in pairs}

    def unseen_levels(self, frame: pd.DataFrame) -> dict[str, Mask]:
        """For each category, the rows with a level new to the model. They count as the baseline."""
        return {c.name: c.codes(frame[c.name]) == UNSEEN for c in self.encoding.categories}


def in_own_units(fitted: Floats, smearing: float | None) -> Floats:
    with np.errstate(over="ignore"):
        return fitted if smearing is None else np.exp(fitted) * smearing
