"""One form on one problem: the rows are read once, and every fold is a merge of triangles."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from regression_core.arrays import Floats, Indices, Mask
from regression_core.cores import side_by_side
from regression_core.design.encoding import Encoding
from regression_core.design.features import Number
from regression_core.design.joining import require
from regression_core.design.learning import learn_encoding, median
from regression_core.design.problem import Problem
from regression_core.design.sample import Sample
from regression_core.linalg import Triangle, TriangleBuilder, condensed
from regression_core.memo import Memo
from regression_core.notes import InputError, Progress, counted, ignore_progress
from regression_core.spec import Form
from regression_core.splits import Blocks, Fold

_SAMPLE_BYTES = 96 * 2**20
# How far a basis polynomial may grow outside a fold's range before that fold gets its own basis.
_MOST_GROWTH = 1e3


def design_of(problem: Problem, form: Form, progress: Progress = ignore_progress) -> "Design":
    return problem.memo.get(form, lambda: Design(problem, form, progress))


class Design:
    """The triangles of one form's columns, for any set of training blocks.

    A fold may learn nothing from its held-out rows, yet all folds share one pass over the rows:

    - *Plain* rows are the same for every fold, and are reduced to one triangle per block.
    - Rows with a blank number depend on the fold's median, and excluded rows are scored but never
      trained on. These *special* rows are read again for each fold.
    - A fold's own centres and scales only change the basis, which `Sample` does on the triangle.
    """

    def __init__(self, problem: Problem, form: Form, progress: Progress) -> None:
        self.problem, self.form = problem, form
        require(form.features, problem.table, problem.test_table)
        problem.check_not_target(form.features)
        self.target = self._target()
        self._trains = self._training_mask()
        self.rows: Indices = np.flatnonzero(self._trains)
        if len(self.rows) < 2:
            left = counted(len(self.rows), "row")
            raise InputError("too_few_rows", f"{left} would be left to train on; 2 are needed.")
        self.encoding = learn_encoding(problem, form, self.rows)
        self._width = len(self.encoding.terms) + 1
        self.inputs = self.encoding.read(problem.columns)
        self.incomplete = np.zeros(len(self.target), dtype=bool)
        for number, values in zip(self.encoding.numbers, self.inputs.numbers, strict=True):
            if number.fill is not None:
                self.incomplete |= np.isnan(values)
        plain = self._trains & ~self.incomplete
        self._special = np.flatnonzero((problem.rows.block >= 0) & ~plain)
        self._spans = self._reduce_blocks(plain, progress)
        self._samples = Memo(_SAMPLE_BYTES)

    @property
    def nbytes(self) -> int:
        """About what this holds once its folds have been visited."""
        triangles = 2 * sum(triangle.r.nbytes for triangle in self._spans.values())
        return triangles + min(_SAMPLE_BYTES, 1500 * self._width**2) + 24 * len(self.target)

    @property
    def target_name(self) -> str:
        """The name of what is fitted."""
        name = self.problem.target_name
        return f"log({name})" if self.form.log_target else name

    @property
    def target_variance(self) -> float:
        """Of what is fitted, over the training rows: the training error of their mean."""
        triangle = self.sample().triangle
        return triangle.total_squares / triangle.rows

    def sample(self, blocks: Blocks | None = None) -> Sample:
        """What a solver needs to know about some training blocks; by default, about them all."""
        chosen = blocks or self.problem.rows.everything
        return self._samples.get(chosen, lambda: self._sample(chosen))

    def complete_rows(self) -> Triangle:
        """The training rows that have no blank number."""
        return self._span(0, self.problem.rows.block_count)

    def folds(self, within: Blocks | None = None) -> list[Fold]:
        """The problem's folds, or those inside one of them."""
        folds = self.problem.rows.folds(within)
        stranded = [fold for fold in folds if not self._block_sizes[fold.train.members()].any()]
        if stranded and within is None:
            raise InputError("too_few_rows", "The excluded rows leave a fold nothing to train on.")
        return [fold for fold in folds if fold not in stranded]

    def training_rows(self, blocks: Blocks) -> Indices:
        return self._in_blocks(self.rows, blocks.members())

    def held_out_rows(self, fold: Fold) -> Indices:
        return self._in_blocks(self.problem.rows.train, np.array(fold.held_out))

    def held_out_errors(self, fold: Fold, sample: Sample, weights: Floats) -> Floats:
        """The mean squared error on a fold's held-out rows, for each column of `weights`."""
        if sample.encoding.scalings == self.encoding.scalings:
            plain = [self._spans[block, block + 1] for block in fold.held_out]
            rows = self._in_blocks(self._special, np.array(fold.held_out))
        else:
            plain, rows = [], self.held_out_rows(fold)
        with np.errstate(over="ignore", invalid="ignore"):
            errors = self._read(sample.encoding, rows, plain).mean_squared_errors(weights)
        return np.where(np.isnan(errors), np.inf, errors)

    @property
    def fold_size(self) -> float:
        """About the multiplications in one fold's work."""
        return self._width**3 + len(self._special) * self._width**2

    def matrix(
        self, encoding: Encoding, rows: Indices, dtype: type[np.floating] = np.float64
    ) -> Floats:
        """[basis, target] for some rows."""
        matrix = encoding.basis(self.inputs, rows, spare=1, dtype=dtype)
        matrix[:, -1] = self.target.take(rows)
        return matrix

    def _target(self) -> Floats:
        if not self.form.log_target:
            return self.problem.target
        self.problem.check_positive_target()
        return np.log(np.where(self.problem.target > 0, self.problem.target, np.nan))

    def _training_mask(self) -> Mask:
        problem, form = self.problem, self.form
        trains = problem.rows.block >= 0
        if form.excluded:
            trains[np.flatnonzero(problem.table.frame.index.isin(form.excluded))] = False
        for name in form.features if form.complete_rows_only else ():
            if not problem.is_category(name, form):
                trains &= ~np.isnan(problem.numbers(name))
        return trains

    def _reduce_blocks(self, plain: Mask, progress: Progress) -> dict[tuple[int, int], Triangle]:
        count = self.problem.rows.block_count
        builders = [TriangleBuilder(self._width) for _ in range(count)]
        rows = np.flatnonzero(plain)

        def pieces(chunk: slice) -> list[tuple[Floats, int]]:
            # Sorting by block within a chunk, not across the table, keeps the reads in cache.
            block = self.problem.rows.block[rows[chunk]]
            matrix = self.matrix(self.encoding, rows[chunk][np.argsort(block, kind="stable")])
            ends = np.cumsum(np.bincount(block, minlength=count))
            return [(condensed(piece), len(piece)) for piece in np.split(matrix, ends[:-1])]

        for found in self.encoding.in_chunks(pieces, len(rows), progress):
            for builder, piece in zip(builders, found, strict=True):
                builder.add(*piece)
        built = side_by_side(TriangleBuilder.build, builders, self._width**3)
        return {(block, block + 1): triangle for block, triangle in enumerate(built)}

    def reduce(self, encoding: Encoding, rows: Indices) -> Triangle:
        return self._read(encoding, rows, []).build()

    def _read(self, encoding: Encoding, rows: Indices, known: list[Triangle]) -> TriangleBuilder:
        builder = TriangleBuilder(self._width, known)
        for chunk in encoding.chunks(len(rows)):
            builder.add(self.matrix(encoding, rows[chunk]))
        return builder

    def _sample(self, blocks: Blocks) -> Sample:
        own = shared = self.encoding
        relearns = not own.is_linear or any(number.fill is not None for number in own.numbers)
        if relearns and blocks != self.problem.rows.everything:
            own = self.encoding.with_numbers(self._relearn_numbers(blocks))
            shared = own.with_numbers(
                replace(whole, fill=part.fill) if whole.fill is not None else whole
                for whole, part in zip(self.encoding.numbers, own.numbers, strict=True)
            )
        if _growth(shared, own) > _MOST_GROWTH:
            shared, known, rows = own, [], self.training_rows(blocks)
        else:
            known = self._cover(blocks, 0, self.problem.rows.block_count)
            rows = self._in_blocks(self._special[self._trains[self._special]], blocks.members())
        return Sample.of(shared, own.scalings, self._read(shared, rows, known).build(), blocks)

    def _relearn_numbers(self, blocks: Blocks) -> list[Number]:
        """Medians and, where they matter, ranges from these blocks alone."""
        numbers = list(self.encoding.numbers)
        if self.incomplete.any():
            rows = self.training_rows(blocks)
            for index, values in enumerate(self.inputs.numbers):
                if numbers[index].fill is not None:
                    numbers[index] = replace(numbers[index], fill=median(values.take(rows)))
        if not self.encoding.is_linear:
            ranges = self._block_ranges[blocks.members()]
            lows, highs = np.fmin.reduce(ranges[:, 0]), np.fmax.reduce(ranges[:, 1])
            for index, (low, high) in enumerate(np.nan_to_num([lows, highs]).T.tolist()):
                numbers[index] = replace(numbers[index], low=low, high=high)
        return numbers

    @cached_property
    def _block_sizes(self) -> Indices:
        partition = self.problem.rows
        return np.bincount(partition.block[self.rows], minlength=partition.block_count)

    @cached_property
    def _block_ranges(self) -> Floats:
        """Indexed by block, then least or greatest, then number."""
        block = self.problem.rows.block[self.rows]
        by_block = self.rows[np.argsort(block, kind="stable")]
        sizes = self._block_sizes
        starts = (np.cumsum(sizes) - sizes)[sizes > 0]
        ranges = np.full((len(sizes), 2, len(self.inputs.numbers)), np.nan)
        for index, column in enumerate(self.inputs.numbers):
            values = column.take(by_block)
            ranges[sizes > 0, 0, index] = np.fmin.reduceat(values, starts)
            ranges[sizes > 0, 1, index] = np.fmax.reduceat(values, starts)
        return ranges

    def _cover(self, blocks: Blocks, start: int, stop: int) -> list[Triangle]:
        """The plain rows of `blocks` as a few merged spans, so that k folds cost k log k merges."""
        if stop <= blocks.stop and blocks.without.isdisjoint(range(start, stop)):
            return [self._span(start, stop)]
        if stop - start == 1 or start >= blocks.stop:
            return []
        middle = (start + stop) // 2
        return self._cover(blocks, start, middle) + self._cover(blocks, middle, stop)

    def _span(self, start: int, stop: int) -> Triangle:
        if (start, stop) not in self._spans:
            middle = (start + stop) // 2
            halves = self._span(start, middle), self._span(middle, stop)
            self._spans[start, stop] = Triangle.merged(halves)
        return self._spans[start, stop]

    def _in_blocks(self, rows: Indices, blocks: Indices) -> Indices:
        wanted = np.zeros(self.problem.rows.block_count, dtype=bool)
        wanted[blocks] = True
        return rows[wanted[self.problem.rows.block[rows]]]


def _growth(shared: Encoding, own: Encoding) -> float:
    """The largest value, over the shared range, of a polynomial that stays within 1 on the own."""
    if shared.is_linear:
        return 1.0
    reach = max(
        (abs(centre - own_centre) + scale) / own_scale
        for (centre, scale), (own_centre, own_scale) in zip(
            shared.scalings, own.scalings, strict=True
        )
    )
    return math.cosh(min(max(shared.degree, 2) * math.acosh(max(reach, 1)), 100))
