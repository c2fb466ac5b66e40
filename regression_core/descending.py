"""Gradient descent on a design: the columns that it walks on, and the way back from them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.descent import Bowl, DescentSettings, Trajectory, descend
from regression_core.descent.course import Course, lay_course
from regression_core.design.design import Design
from regression_core.design.problem import check_magnitude
from regression_core.design.sample import Sample
from regression_core.notes import InputError, Progress, ignore_progress


@dataclass(frozen=True, eq=False)
class DescentSpace:
    """The terms of some training rows, standardised or raw.

    `transform` takes a descent's parameters, (intercept, slopes...), to basis weights.
    """

    design: Design
    sample: Sample
    rows: Indices
    target: Floats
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
        transform = transform[:, not encoding.intercept :]
        triangle = np.column_stack([r[:, :-1] @ transform, r[:, -1]])
        return cls(design, sample, rows, design.target[rows], transform, triangle)

    @property
    def nbytes(self) -> int:
        """About what this holds once its columns have been asked for."""
        return 8 * len(self.rows) * len(self.triangle.T) + 5 * self.triangle.nbytes

    @property
    def intercept(self) -> bool:
        return self.sample.encoding.intercept

    @cached_property
    def columns(self) -> Floats:
        return self._evaluate(self.rows, self.transform[:, int(self.intercept) :])

    def bowl(self, l2: float = 0) -> Bowl:
        if not l2:
            return self._plain_bowl
        return Bowl.from_triangle(self.triangle, len(self.rows), intercept=self.intercept, l2=l2)

    def bowl_of_term(self, index: int) -> Bowl:
        """Of a model with only the intercept and parameter `index`."""
        return Bowl.from_triangle(self.triangle[:, [0, index, -1]], len(self.rows))

    def course(self, settings: DescentSettings) -> Course:
        columns, bowl = self._columns_for(settings), self.bowl(settings.l2)
        return lay_course(columns, self.target, settings, intercept=self.intercept, bowl=bowl)

    def descend(
        self, settings: DescentSettings, record: bool = True, progress: Progress = ignore_progress
    ) -> Trajectory:
        return descend(
            self._columns_for(settings),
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

    def coefficients(self, parameters: Floats) -> Floats:
        """In the data's own units, intercept first: for one set of parameters, or a row of each."""
        return parameters @ self._to_own_units.T

    def predictions(self, places: Indices, path: Floats) -> Floats:
        """For `rows[places]`, under each row of parameters in `path`."""
        return path @ self._evaluate(self.rows[places], self.transform).T

    def mse(self, parameters: Floats) -> float:
        """On all of `rows`, with no penalty."""
        return 2 * self._plain_bowl.loss(parameters)

    @cached_property
    def _plain_bowl(self) -> Bowl:
        return Bowl.from_triangle(self.triangle, len(self.rows), intercept=self.intercept)

    @cached_property
    def _to_own_units(self) -> Floats:
        return self.sample.encoding.to_powers().astype(np.float64) @ self.transform

    def _columns_for(self, settings: DescentSettings) -> Floats:
        """A full-batch descent walks on the bowl alone, which spares a pass over the rows."""
        return self.columns if settings.reads_rows else np.empty((len(self.rows), 0))

    def _evaluate(self, rows: Indices, weights: Floats) -> Floats:
        return self.sample.encoding.evaluate(self.design.inputs, rows, weights)
