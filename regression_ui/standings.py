"""A comparison in words and tables, the same on the screen and in the report."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from regression_core import Problem
from regression_core.bootstrap import Interval, scores_on_test_rows
from regression_core.comparison import BASELINE_NAME, Comparison, Result, Standing
from regression_core.naming import model_name
from regression_core.notes import counted
from regression_ui import text

_WORST_ROWS = 10


def sentence(comparison: Comparison) -> str:
    best, chosen = comparison.best, comparison.recommended
    if chosen.name == BASELINE_NAME:
        return "No model beats predicting the mean by more than noise: use the baseline."
    if chosen is not best:
        return f"Use “{chosen.name}”: it is simpler than “{best.name}”, whose lead is within noise."
    error, baseline = best.result.rmse, comparison[BASELINE_NAME].result.rmse
    if error < 1e-9 * baseline:
        return f"Use “{best.name}”: it predicts unseen rows exactly."
    gain = f"{1 - error / baseline:.0%} less than predicting the mean"
    if (second := comparison.standings[1]).is_within_noise:
        return f"Use “{best.name}”: it errs {gain}. Its lead over “{second.name}” is within noise."
    return f"Use “{best.name}”: it misses unseen rows by about {text.number(error, 3)}, {gain}."


def method_note(problem: Problem, comparison: Comparison) -> str:
    nested = any(standing.result.validation.is_nested for standing in comparison.standings)
    return (
        f"Scored in units of {problem.target_name} on the same "
        f"{counted(problem.rows.fold_count, 'validation fold')}, ± one standard error. "
        + "Tuned models are tuned afresh inside each fold. " * nested
        + "Test rows play no part." * bool(len(problem.rows.test))
    )


def standings_table(comparison: Comparison) -> pd.DataFrame:
    error = partial(_aligned, comparison[BASELINE_NAME].result.rmse)
    return pd.DataFrame(
        {
            "Model": standing.name,
            "Verdict": _verdict(comparison, standing),
            "Validation RMSE": f"{error(result.rmse)} ± {error(result.spread)}",
            "Validation MAE": error(result.validation.pooled.mae),
            "Validation R²": text.r_squared(result.validation.pooled.r2),
            "Training R²": text.r_squared(result.train.r2),
            "Terms": f"{result.terms:,}",
        }
        for standing in comparison.standings
        for result in [standing.result]
    )


def table_of_test_scores(problem: Problem, comparison: Comparison) -> pd.DataFrame:
    """In the order of the validation scores, which test rows never change."""

    error = partial(_aligned, comparison[BASELINE_NAME].result.rmse)

    def within(write: Callable[[float], str], value: float | None, ends: Interval | None) -> str:
        interval = f"  ({write(ends[0])} to {write(ends[1])})" if ends else ""
        return "–" if value is None else write(value) + interval

    return pd.DataFrame(
        {
            "Model": standing.name,
            "Test RMSE": within(error, found.scores.rmse, found.rmse),
            "Test MAE": within(error, found.scores.mae, found.mae),
            "Test R²": within(text.r_squared, found.scores.r2, found.r2),
        }
        for standing in comparison.standings
        for found in [scores_on_test_rows(problem, standing.result.spec)]
    )


def note_on_test_scores(problem: Problem) -> str:
    return (
        f"On the {counted(len(problem.rows.test), 'test row')}, with 95% bootstrap intervals. "
        "Choosing a model by these scores would flatter it."
    )


def coefficient_table(comparison: Comparison) -> pd.DataFrame:
    """In the data's own units, with a column for each model."""
    estimates = {s.name: s.result.coefficients["estimate"] for s in comparison.standings}
    return pd.concat(estimates, axis=1, sort=False)


def worst_rows(problem: Problem, result: Result) -> pd.DataFrame:
    def compute() -> pd.DataFrame:
        rows, predicted = result.validation.rows, result.validation.predictions
        actual, count = problem.target[rows], min(_WORST_ROWS, len(rows))
        sizes = np.abs(actual - predicted)
        worst = np.argpartition(-sizes, count - 1)[:count]
        worst = worst[np.argsort(-sizes[worst], kind="stable")]
        columns = {"Actual": actual[worst], "Predicted": predicted[worst]}
        columns["Error"] = actual[worst] - predicted[worst]
        shown = {name: list(map(text.number, values)) for name, values in columns.items()}
        return pd.DataFrame({"Row": problem.row_names(rows[worst]), **shown})

    return problem.memo.get((worst_rows, result.spec), compute)


def settings_of(result: Result) -> str:
    tuning = " (chosen by cross-validation)" * result.spec.is_tuned
    features = counted(len(result.spec.form.features), "feature")
    return f"{model_name(result.chosen)}{tuning}, on {features}"


def _aligned(typical: float, value: float) -> str:
    """With the decimals that give a typical value four digits, so that a column lines up."""
    if not (1e-4 < typical < 1e9 and typical / 1000 < value < typical * 1000):
        return text.number(value)
    return f"{value:,.{max(0, 3 - math.floor(math.log10(typical)))}f}"


def _verdict(comparison: Comparison, standing: Standing) -> str:
    if standing is comparison.recommended:
        return "★ Recommended"
    if standing is comparison.best:
        return "Lowest error"
    return "Within noise" if standing.is_within_noise else "Behind"
