"""Models side by side. Everything here is measured on the validation folds."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from regression_core import Problem
from regression_core.arrays import Floats
from regression_core.comparison import BASELINE_NAME, Comparison, Result, Standing
from regression_ui import palette, text
from regression_ui.figures import base
from regression_ui.figures.base import Figure, Trace

MOST_TERMS = 15
_MOST_POINTS = 700
_MOST_FOLDS_DRAWN = 200
_HEIGHT = 360
_NO_LEGEND = {"l": 10, "r": 10, "t": 5, "b": 10}


def ranking_figure(problem: Problem, comparison: Comparison, height: int) -> Figure:
    """Each model's error as a bar from zero, so that a small lead looks small."""
    standings = comparison.standings
    errors = np.array([standing.result.rmse for standing in standings])
    spreads = np.array([standing.result.spread for standing in standings])
    # One model that has blown up must not flatten all the others.
    end = 1.03 * min((errors + spreads).max(), 2.5 * comparison[BASELINE_NAME].result.rmse)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": errors,
        "y": np.arange(len(standings)),
        "width": min(0.7, 0.2 * len(standings)),
        "marker": {"color": [_emphasis(comparison, standing) for standing in standings]},
        "error_x": {"array": spreads, "color": palette.NEUTRAL, "thickness": 1.5},
        "hovertemplate": "%{x:.4~g}<extra></extra>",
        "showlegend": False,
    }
    best = base.guide([errors[0]] * 2, [-0.5, len(standings) - 0.5])
    across = base.axis(f"Validation RMSE of {problem.target_name} (less is better)", range=[0, end])
    return base.figure([bars, best], across, _names(standings), height, margin=_NO_LEGEND)


def folds_figure(comparison: Comparison) -> Figure:
    """A dot for each fold. The baseline is left out where it is far behind several models."""
    standings = [
        standing
        for standing in comparison.standings[1:] or comparison.standings
        if standing.name != BASELINE_NAME
        or standing.is_within_noise
        or len(comparison.standings) < 4
    ]
    traces = [base.guide([0, 0], [-0.5, len(standings) - 0.5])]
    for place, standing in enumerate(standings):
        folds = base.thinned(standing.behind, most=_MOST_FOLDS_DRAWN)
        heights = place + np.linspace(-0.18, 0.18, len(folds))
        labels = [f"Fold {fold + 1}" for fold in folds]
        dots = base.points(standing.behind[folds], heights, palette.VALIDATION, None, labels)
        traces.append(dots | {"hovertemplate": "%{text}: %{x:+.3~g}<extra></extra>"})
    across = base.axis(f"A fold's RMSE, less that of “{comparison.best.name}”")
    return base.figure(traces, across, _names(standings), _rows(standings), margin=_NO_LEGEND)


def overlay_figure(problem: Problem, comparison: Comparison, chosen: str) -> Figure:
    """The chosen model and its nearest rival show at first; the legend switches on the others."""
    standings = _models(comparison)
    first = [chosen, *(standing.name for standing in standings if standing.name != chosen)][:2]
    traces = []
    for standing in standings:
        actual, predicted, labels = _drawn(problem, standing.result)
        colour = _colour(comparison, standing)
        dots = base.points(actual, predicted, colour, standing.name, labels)
        if standing.name != chosen:
            dots["marker"] |= {"symbol": "circle-open", "size": dots["marker"]["size"] + 2}
        traces.append(dots | {"visible": standing.name in first or "legendonly"})
    limits = base.padded(actual)
    target = problem.target_name
    axes = base.axis(f"Actual {target}"), base.axis(f"Predicted {target}")
    return base.figure([base.guide(limits, limits), *traces], *axes, _HEIGHT + 40)


def residuals_figure(problem: Problem, comparison: Comparison) -> Figure:
    standings = comparison.standings
    traces = [base.guide([0, 0], [-0.5, len(standings) - 0.5])]
    for place, standing in enumerate(standings):
        parts = ("lowerfence", "q1", "median", "q3", "upperfence")
        box: Trace = {
            part: [value]
            for part, value in zip(parts, _quantiles(problem, standing.result), strict=True)
        }
        box |= {"type": "box", "orientation": "h", "y": [place], "width": 0.5, "showlegend": False}
        traces.append(box | {"marker": {"color": _colour(comparison, standing)}, "hoverinfo": "x"})
    across = base.axis("Actual less predicted: the middle 50% and 95%")
    return base.figure(traces, across, _names(standings), _HEIGHT + 40, margin=_NO_LEGEND)


def coefficients_figure(comparison: Comparison) -> Figure | None:
    """The terms that weigh most in the best model first. None if no model has a term."""
    standings = _models(comparison)
    effects = {s.name: s.result.coefficients["standardised"].iloc[1:] for s in standings}
    table = pd.concat(effects, axis=1, sort=False)
    if table.empty:
        return None
    table = table.loc[table.abs().sum(axis=1).nlargest(MOST_TERMS).index]
    places, names = np.arange(len(table)), list(table.index)
    ends = [len(table) - 0.5, -0.5]
    traces = [base.guide([0, 0], ends)]
    for index, standing in enumerate(standings):
        heights = places + 0.6 * ((index + 0.5) / len(standings) - 0.5)
        values, colour = table[standing.name].to_numpy(), _colour(comparison, standing)
        dots = base.points(values, heights, colour, standing.name, names, size=7)
        hover = f"%{{text}}: %{{x:.3~g}}<extra>{text.plotly(standing.name)}</extra>"
        traces.append(dots | {"hovertemplate": hover})
    up = base.axis(range=ends, **base.named_ticks(names))
    return base.figure(traces, base.axis("Standardised coefficient"), up, 140 + 28 * len(table))


def _models(comparison: Comparison) -> Sequence[Standing]:
    """As many as there are colours. The baseline has nothing to show unless it stands alone."""
    models = [standing for standing in comparison.standings if standing.name != BASELINE_NAME]
    return models[: len(palette.SERIES)] or comparison.standings


def _colour(comparison: Comparison, standing: Standing) -> str:
    models = list(_models(comparison))
    return palette.series_colour(models.index(standing)) if standing in models else palette.NEUTRAL


def _emphasis(comparison: Comparison, standing: Standing) -> str:
    if standing is comparison.recommended:
        return palette.VALIDATION
    colour = palette.VALIDATION if standing.is_within_noise else palette.NEUTRAL
    return palette.faded(colour, 0.4)


def _names(standings: Sequence[Standing]) -> dict[str, Any]:
    ticks = base.named_ticks([standing.name for standing in standings])
    return base.axis(range=[len(standings) - 0.5, -0.5], showgrid=False, **ticks)


def _rows(standings: Sequence[Standing]) -> int:
    return 90 + 40 * len(standings)


def _drawn(problem: Problem, result: Result) -> tuple[Floats, Floats, list[str]]:
    def compute() -> tuple[Floats, Floats, list[str]]:
        rows, predicted = result.validation.rows, result.validation.predictions
        drawn = base.thinned(problem.target[rows] - predicted, most=_MOST_POINTS)
        return problem.target[rows[drawn]], predicted[drawn], problem.row_names(rows[drawn])

    return problem.memo.get((_drawn, result.spec), compute)


def _quantiles(problem: Problem, result: Result) -> list[float]:
    def compute() -> list[float]:
        errors = problem.target[result.validation.rows] - result.validation.predictions
        return list(np.quantile(errors, [0.025, 0.25, 0.5, 0.75, 0.975]).tolist())

    return problem.memo.get((_quantiles, result.spec), compute)
