"""The recipe that turns a row's features into a model's columns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TypeVar

import numpy as np
import pandas as pd

from regression_core.arrays import Floats, Indices
from regression_core.cores import one_blas_thread, side_by_side
from regression_core.design.features import UNSEEN, Category, Number, as_numbers
from regression_core.design.polynomials import Family, Reals, change_of_basis, ladder
from regression_core.design.terms import (
    CONSTANT,
    Term,
    check_term_count,
    level_terms,
    numeric_term_count,
    numeric_terms,
)
from regression_core.notes import InputError, Progress, ignore_progress, listed

T = TypeVar("T")
Scaling = tuple[float, float]
# The design matrix is built this many cells at a time, never whole.
_CELLS_AT_ONCE = 2**21


@dataclass(frozen=True, eq=False)
class Inputs:
    """The values of an encoding's numbers and the level codes of its categories, for some rows."""

    numbers: tuple[Floats, ...]
    codes: tuple[Indices, ...]


@dataclass(frozen=True)
class Encoding:
    """Learned from training rows, and replayed on any others.

    Its *basis* has one column for each of `terms`: a column of ones, then the numeric terms with
    Chebyshev polynomials of the scaled numbers in place of powers, then the levels' indicators.
    Without an intercept, centring would change the model: numbers are only scaled, powers stay
    powers, and the ones get no weight.
    """

    numbers: tuple[Number, ...] = ()
    categories: tuple[Category, ...] = ()
    degree: int = 1
    interactions: bool = False
    intercept: bool = True

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        count = numeric_term_count(len(self.numbers), self.degree, self.interactions)
        check_term_count(count + sum(len(category.levels) - 1 for category in self.categories))
        numeric = numeric_terms(self.numbers, self.degree, self.interactions)
        return CONSTANT, *numeric, *level_terms(self.categories, self.intercept)

    @cached_property
    def term_degrees(self) -> Indices:
        return np.array([term.degree for term in self.terms])

    @cached_property
    def level_columns(self) -> tuple[Indices, ...]:
        """For each category, the basis column of each level, and last that of an unseen one.

        The baseline's is 0 unless it has a term, and an unseen level counts as the baseline.
        """
        columns = [np.zeros(len(category.levels) + 1, np.intp) for category in self.categories]
        for column, term in enumerate(self.terms):
            if term.level:
                columns[term.level[0]][term.level[1]] = column
        for places in columns:
            places[UNSEEN] = places[0]
        return tuple(columns)

    @cached_property
    def features(self) -> tuple[str, ...]:
        return (*(n.name for n in self.numbers), *(c.name for c in self.categories))

    def feature(self, name: str) -> Number | Category:
        both: list[Number | Category] = [*self.numbers, *self.categories]
        return both[self.features.index(name)]

    @cached_property
    def is_linear(self) -> bool:
        return bool(self.term_degrees.max() <= 1)

    @cached_property
    def scalings(self) -> list[Scaling]:
        """Each number's (centre, scale)."""
        return [number.scaling(self.intercept) for number in self.numbers]

    def with_numbers(self, numbers: Iterable[Number]) -> "Encoding":
        """The same terms with other ranges or fill values, as each fold needs."""
        changed = replace(self, numbers=tuple(numbers))
        for unchanged in ("terms", "term_degrees", "level_columns"):
            vars(changed)[unchanged] = getattr(self, unchanged)
        return changed

    def read(self, frame: pd.DataFrame | Mapping[str, pd.Series]) -> Inputs:
        absent = [f"“{name}”" for name in self.features if name not in frame]
        if absent:
            plural = "s" * (len(absent) > 1)
            raise InputError(
                "missing_column", f"The data lacks the column{plural} {listed(absent)}."
            )
        return Inputs(
            tuple(as_numbers(frame[number.name]) for number in self.numbers),
            tuple(category.codes(frame[category.name]) for category in self.categories),
        )

    def basis(
        self, inputs: Inputs, rows: Indices, spare: int = 0, dtype: type[np.floating] = np.float64
    ) -> Floats:
        """The basis of some rows, with `spare` columns after it for the caller to fill."""
        matrix = np.empty((len(rows), len(self.terms) + spare), dtype=dtype, order="F")
        scaled = matrix.T[1 : 1 + len(self.numbers)]
        for number, values, column in zip(self.numbers, inputs.numbers, scaled, strict=True):
            taken = values.take(rows)
            if number.fill is not None:
                taken[np.isnan(taken)] = number.fill
            centre, scale = number.scaling(self.intercept)
            np.subtract(taken, centre, out=column, dtype=dtype)
            column /= scale
        if not self.is_linear:
            self._fill_products(matrix)
        if self.categories:
            matrix[:, len(self.terms) - self._level_count : len(self.terms)] = 0
            for codes, columns in zip(inputs.codes, self.level_columns, strict=True):
                matrix[np.arange(len(rows)), columns[codes[rows]]] = 1
        matrix[:, 0] = 1
        return matrix

    def chunks(self, count: int) -> Iterator[slice]:
        """`count` rows, in pieces whose basis is small enough to build."""
        step = max(_CELLS_AT_ONCE // max(len(self.terms), 16), 2 * len(self.terms))
        return (slice(start, start + step) for start in range(0, count, step))

    def in_chunks(
        self, work: Callable[[slice], T], count: int, progress: Progress = ignore_progress
    ) -> Iterator[T]:
        """`work` on each of the `chunks`, on several cores."""
        return side_by_side(work, self.chunks(count), _CELLS_AT_ONCE, progress)

    def evaluate(self, inputs: Inputs, rows: Indices, weights: Floats) -> Floats:
        """The basis times `weights`, which may be one vector or a matrix."""
        result = np.empty((len(rows), *weights.shape[1:]))

        def fill(chunk: slice) -> None:
            with np.errstate(over="ignore", invalid="ignore"):
                np.matmul(self.basis(inputs, rows[chunk]), weights, out=result[chunk])

        with one_blas_thread:
            list(self.in_chunks(fill, len(rows)))
        return result

    def to_powers(self, scalings: Sequence[Scaling] | None = None) -> Reals:
        """Takes basis weights to coefficients of powers: of the raw numbers, or of scaled ones."""
        basis = Family(self.scalings, self.intercept)
        return change_of_basis(self.terms, basis, self._powers(scalings))

    def from_powers(self, scalings: Sequence[Scaling] | None = None) -> Reals:
        """The inverse of `to_powers`. The basis times this matrix gives the columns of powers."""
        basis = Family(self.scalings, self.intercept)
        return change_of_basis(self.terms, self._powers(scalings), basis)

    def _powers(self, scalings: Sequence[Scaling] | None) -> Family:
        return Family(scalings or [(0.0, 1.0)] * len(self.numbers), chebyshev=False)

    @property
    def _level_count(self) -> int:
        return sum(len(category.levels) - 1 for category in self.categories) + (not self.intercept)

    def _fill_products(self, matrix: Floats) -> None:
        count = len(self.numbers)
        ones = np.ones(len(matrix), matrix.dtype)
        rungs = [
            ladder(ones, partial(np.multiply, scaled), self.degree, self.intercept)
            for scaled in matrix.T[1 : 1 + count]
        ]
        for term, column in zip(self.terms[1 + count :], matrix.T[1 + count :], strict=False):
            if term.powers:
                (number, exponent), *others = term.powers
                column[:] = rungs[number][exponent]
                for number, exponent in others:
                    column *= rungs[number][exponent]
