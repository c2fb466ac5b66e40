"""Gradient descent on a design: the columns that it walks on, and the way back from them."""

from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.descent import Bowl, DescentSettings, Trajectory, descend
from regression_core.design.design import Design
from regression_core.design.problem import check_magnitude
from regression_core.design.sample import Sample
from regression_core.notes import InputError, Progress, ignore_progress


@dataclass(frozen=True, eq=False)
class DescentSpace:
    """The terms of some training rows, standardised or raw.

    `transform` takes a descent's parameters, (intercept, slopes...), to basis weights.
    """

    rows: Indices
    columns: Floats
    target: Floats
    intercept: bool
    transform: Floats
    triangle: Floats

    @classmethod
    def of(cls, design: Design, sample: Sample, standardize: bool) -> "DescentSpace":
        encoding, r = sample.encoding, sample.triangle.r
        if standardize:
            transform = sample.standardised.transform
        else:
            raw = encoding.from_powers()
            for term, size in zip(encoding.terms, np.abs(raw).max(axis=0), strict=True):
                check_magnitude(term.label, 0, float(min(size, 1e300)))
            transform = raw.astype(np.float64)
        rows = design.training_rows(sample.blocks)
        columns = encoding.evaluate(design.inputs, rows, transform[:, 1:])
        transform = transform[:, not encoding.intercept :]
        triangle = np.column_stack([r[:, :-1] @ transform, r[:, -1]])
        return cls(rows, columns, design.target[rows], encoding.intercept, transform, triangle)

    def bowl(self, l2: float = 0) -> Bowl:
        return Bowl.from_triangle(self.triangle, len(self.rows), intercept=self.intercept, l2=l2)

    def descend(
        self, settings: DescentSettings, record: bool = True, progress: Progress = ignore_progress
    ) -> Trajectory:
        return descend(
            self.columns,
            self.target,
            settings,
            intercept=self.intercept,
            bowl=self.bowl(settings.l2),
            record=record,
            progress=progress,
        )

    def weights(self, run: Trajectory) -> Floats:
        """The basis weights where a run ended. A diverged run gives no model."""
        if run.diverged:
            raise InputError(run.verdict.code, run.verdict.text)
        return self.transform @ run.parameters
