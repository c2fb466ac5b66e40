"""How far scores on the test rows might move if other such rows had been drawn."""

from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats
from regression_core.design.problem import Problem
from regression_core.fitting import fit
from regression_core.metrics import Scores, score
from regression_core.spec import ModelSpec

RESAMPLES = 2_000
_MOST_BUNDLES = 1_000

Interval = tuple[float, float]


@dataclass(frozen=True)
class Bootstrapped:
    """Scores with their 95% percentile intervals. R² has none if resamples often do not vary."""

    scores: Scores
    rmse: Interval
    mae: Interval
    r2: Interval | None


def scores_on_test_rows(problem: Problem, spec: ModelSpec) -> Bootstrapped:
    """Every model meets the same resamples. The problem must have test rows."""

    def compute() -> Bootstrapped:
        rows, seed = problem.rows.test, problem.preparation.split.seed
        return bootstrap(problem.target[rows], fit(problem, spec).predict(rows), seed)

    return problem.memo.get((scores_on_test_rows, spec), compute)


def bootstrap(actual: Floats, predicted: Floats, seed: int) -> Bootstrapped:
    """Each score is a function of a few sums. Random bundles of independent rows are independent
    too, so resampling the bundles' sums gives the same spread at a cost that rows do not raise.
    """
    random, count = np.random.default_rng(seed), min(len(actual), _MOST_BUNDLES)
    bundle = random.permutation(len(actual)) % count
    errors, centred = np.abs(actual - predicted), actual - actual.mean()
    with np.errstate(all="ignore"):
        parts = [np.ones(len(actual)), errors**2, errors, centred, centred**2]
        sums = np.column_stack([np.bincount(bundle, part) for part in parts])
        drawn = random.multinomial(count, np.full(count, 1 / count), RESAMPLES) @ sums
        mse, mae, mean, mean_square = drawn.T[1:] / drawn.T[0]
        variance = mean_square - mean**2
        varies = variance > 1e-12 * mean_square
        r2 = _middle(1 - mse[varies] / variance[varies]) if varies.mean() > 0.975 else None
        return Bootstrapped(score(actual, predicted), _middle(np.sqrt(mse)), _middle(mae), r2)


def _middle(values: Floats) -> Interval:
    low, high = np.quantile(values, [0.025, 0.975])
    return float(low), float(high)
