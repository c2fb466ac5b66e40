"""A sweep's candidates fitted again on other rows: on resamples, and on fewer rows."""

from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.candidates import solve
from regression_core.design.sample import Sample
from regression_core.linalg import Triangle
from regression_core.notes import InputError, Progress, ignore_progress, part_of
from regression_core.selection import Sweep
from regression_core.splits import Fold

RESAMPLES = 20
_MOST_GROUPS = 200
_SIZES = 10
_MOST_FOLDS = 30
# Summed over the folds: rows x terms, and terms³.
_QUICK_READING, _QUICK_SOLVING = 3e7, 3e7


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """Mean squared errors over `folds` folds: a row for each of `sizes`, a column a candidate."""

    sizes: Floats
    train_errors: Floats
    errors: Floats
    folds: int


def refit(tried: Sweep, like: Sample, triangle: Triangle) -> Floats:
    """Every candidate's weights, for other rows that are encoded as those of `like` are."""
    sample = Sample.of(like.encoding, like.scalings, triangle, like.blocks)
    return solve(tried.design, sample, tried.spec).weights


def resampled_weights(tried: Sweep, progress: Progress = ignore_progress) -> Floats:
    """The weights from each bootstrap resample, indexed by term, candidate and resample.

    Many rows are dealt into random groups, and the groups are resampled. Fits vary just as much
    that way, and the rows are read only once.
    """
    design = tried.design

    def resample() -> Floats:
        rng = np.random.default_rng(design.problem.preparation.split.seed)
        groups = np.array_split(rng.permutation(design.rows), min(len(design.rows), _MOST_GROUPS))
        parts = []
        for done, group in enumerate(groups):
            progress(done / len(groups))
            parts.append(design.reduce(design.encoding, np.sort(group)))
        draws = rng.integers(len(parts), size=(RESAMPLES, len(parts)))
        triangles = (Triangle.merged(parts[index] for index in draw) for draw in draws)
        return np.stack([refit(tried, design.sample(), each) for each in triangles], axis=-1)

    return design.problem.memo.get((resampled_weights, tried.spec), resample)


def learning_curve(tried: Sweep, progress: Progress = ignore_progress) -> LearningCurve:
    """Each fold trains on ever more of its rows, and is always scored on all its held-out ones."""
    key = learning_curve, tried.spec
    return tried.design.problem.memo.get(key, lambda: _learning_curve(tried, progress))


def _learning_curve(tried: Sweep, progress: Progress) -> LearningCurve:
    design, width = tried.design, len(tried.weights)
    affordable = int(min(_QUICK_READING / (len(design.rows) * width), _QUICK_SOLVING / width**3))
    # In time order the last folds have the most rows.
    folds = design.folds()[-min(max(affordable, 1), _MOST_FOLDS) :]
    rng = np.random.default_rng(design.problem.preparation.split.seed)
    orders = [rng.permutation(design.training_rows(fold.train)) for fold in folds]
    most = min(map(len, orders))
    if most < 3:
        raise InputError("too_few_rows", "A learning curve needs 3 training rows in every fold.")
    fewest = max(2, min(most / 4, 10), most / 200)
    shares = np.unique(np.geomspace(fewest, most, _SIZES).round()) / most
    counts = [np.round(shares * len(order)).astype(np.intp) for order in orders]
    curves = [
        _grow(tried, fold, np.split(order, sizes[:-1]), part_of(progress, done, len(folds)))
        for done, (fold, order, sizes) in enumerate(zip(folds, orders, counts, strict=True))
    ]
    train_errors, errors = np.mean(curves, axis=0).swapaxes(0, 1)
    return LearningCurve(np.mean(counts, axis=0), train_errors, errors, len(folds))


def _grow(tried: Sweep, fold: Fold, batches: list[Indices], progress: Progress) -> Floats:
    """The training and held-out errors after each further batch of rows."""
    design, sample = tried.design, tried.design.sample(fold.train)
    seen: list[Triangle] = []
    errors = []
    for done, batch in enumerate(batches):
        progress(done / len(batches))
        triangle = Triangle.merged([*seen, design.reduce(sample.encoding, np.sort(batch))])
        seen, weights = [triangle], refit(tried, sample, triangle)
        on_seen = triangle.squared_errors(weights) / triangle.rows
        errors.append([on_seen, design.held_out_errors(fold, sample, weights)])
    return np.array(errors)
