"""Where the truth is known: a new row's expected squared error, as bias² + variance + noise."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regression_core.arrays import Floats
from regression_core.examples.generators import OfFeatures
from regression_core.exploring.refitting import refit
from regression_core.linalg import Triangle, TriangleBuilder
from regression_core.notes import Progress, ignore_progress, part_of
from regression_core.selection import Sweep

_MOST_PAIRS, _FEWEST_PAIRS = 100, 10
_QUICK_CELLS = 1e7
_QUICK_SOLVING = 1e8


@dataclass(frozen=True, eq=False)
class ErrorParts:
    """One value of each part for every candidate, from this many `refits`."""

    squared_bias: Floats
    variance: Floats
    noise: float
    refits: int

    @property
    def total(self) -> Floats:
        return self.squared_bias + self.variance + self.noise


def split_error(
    tried: Sweep,
    truth: OfFeatures,
    noise_sd: OfFeatures,
    new_rows: pd.DataFrame,
    progress: Progress = ignore_progress,
) -> ErrorParts:
    """Refit on the training rows' features with fresh noise, and predict `new_rows` each time.

    Each draw of noise is used twice, once negated. For least squares and ridge, which are linear
    in the target, the mean fit and so the bias are then exact.
    """
    design, width = tried.design, len(tried.weights)
    affordable = min(_QUICK_CELLS / len(design.rows), _QUICK_SOLVING / width**3)
    pairs = int(np.clip(affordable, _FEWEST_PAIRS, _MOST_PAIRS))
    r = _with_noise(tried, truth, noise_sd, pairs, part_of(progress, 0, 2))
    columns, signal, noises = r[:, :width], r[:, width], r[:, width + 1 :].T
    fits = []
    for done, noise in enumerate([*noises, *-noises]):
        progress((1 + done / (2 * pairs)) / 2)
        redrawn = Triangle.of(np.column_stack([columns, signal + noise])).r
        fits.append(refit(tried, design.sample(), Triangle(redrawn, len(design.rows))))
    basis = design.encoding.basis(design.encoding.read(new_rows), np.arange(len(new_rows)), spare=1)
    basis[:, -1] = truth(new_rows)
    new, mean_fit = Triangle.of(basis), np.mean(fits, axis=0)
    scatter = np.square(new.r[:, :-1] @ (fits - mean_fit)).sum(axis=1).mean(axis=0)
    return ErrorParts(
        squared_bias=new.squared_errors(mean_fit) / new.rows,
        variance=scatter / new.rows,
        noise=float(np.mean(noise_sd(new_rows) ** 2)),
        refits=len(fits),
    )


def _with_noise(
    tried: Sweep, truth: OfFeatures, noise_sd: OfFeatures, draws: int, progress: Progress
) -> Floats:
    """The triangle of [basis, truth, draws of noise] over the training rows."""
    design, width = tried.design, len(tried.weights)
    rng = np.random.default_rng(design.problem.preparation.split.seed)
    builder = TriangleBuilder(width + 1 + draws)
    for chunk in design.encoding.chunks(len(design.rows)):
        progress(chunk.start / len(design.rows))
        rows = design.rows[chunk]
        frame = design.problem.frame.iloc[rows]
        matrix = design.encoding.basis(design.inputs, rows, spare=1 + draws)
        matrix[:, width] = truth(frame)
        matrix[:, width + 1 :] = (rng.standard_normal((draws, len(rows))) * noise_sd(frame)).T
        builder.add(matrix)
    return builder.build().r
