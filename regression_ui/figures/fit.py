"""A least-squares fit over its rows: a line, a plane, or predicted against actual."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from regression_core import Fit
from regression_core.arrays import Floats, Indices
from regression_core.design.features import Number, level_name
from regression_core.exploring.effects import (
    feature_values,
    fitted_values,
    on_fitted_scale,
    partial_residuals,
    typical_rows,
)
from regression_ui import palette, text
from regression_ui.figures import base
from regression_ui.figures.base import Figure, Trace

_MOST_STICKS = 300


@dataclass(frozen=True, eq=False)
class Drawn:
    """The rows to draw, by their positions in the problem."""

    train: Indices
    excluded: Indices
    test: Indices

    @property
    def everything(self) -> Indices:
        return np.concatenate([self.train, self.excluded, self.test])


def drawn_rows(fitted: Fit, with_test: bool) -> Drawn:
    problem, design = fitted.problem, fitted.design

    def thinned(rows: Indices, predicted: Floats) -> Indices:
        actual = problem.target[rows]
        return rows[base.thinned(predicted, actual - predicted)]

    def choose() -> Drawn:
        excluded, test = problem.rows.train[:0], problem.rows.test[: None if with_test else 0]
        if design.form.excluded:
            excluded = np.setdiff1d(problem.rows.train, design.rows, assume_unique=True)
        train = thinned(design.rows, fitted.train_predictions)
        return Drawn(train, excluded, thinned(test, fitted.predict(test)))

    return problem.memo.get((drawn_rows, fitted.spec, with_test), choose)


def number_axis(number: Number, *values: Floats, share: float = 0.06) -> dict[str, Any]:
    """A fixed axis for a numeric feature. Dates are shown as dates."""
    limits = base.padded([number.low, number.high], *values, share=share)
    ticks = base.date_ticks(number.low, number.high) if number.is_date else {}
    return base.axis(number.name, range=limits, **ticks)


def scatter_figure(fitted: Fit, drawn: Drawn, with_train: bool = True) -> Figure:
    """The rows of a fit on one number, for a line to be drawn over."""
    design, (number,) = fitted.design, fitted.design.encoding.numbers
    across = feature_values(design, number.name, drawn.everything)
    up = design.target[drawn.everything]
    traces = _row_traces(fitted, drawn, across, up)[not with_train :]
    y_axis = base.axis(fitted.design.target_name, range=base.padded(up, share=0.22))
    # The fewer the rows, the more their residual squares matter, and these need room.
    x_axis = number_axis(number, across, share=0.16 if len(across) < 30 else 0.06)
    return base.figure(traces, x_axis, y_axis)


def line_figure(fitted: Fit, drawn: Drawn) -> Figure:
    """The line with its 95% bands."""
    figure, (number,) = scatter_figure(fitted, drawn), fitted.design.encoding.numbers
    grid = base.spanning(figure["layout"]["xaxis"]["range"])
    figure["data"][:0] = _curve_traces(fitted, number.name, grid, True)
    return figure


def plane_figure(fitted: Fit, drawn: Drawn) -> Figure:
    design, numbers = fitted.design, fitted.design.encoding.numbers
    rows, target = drawn.everything, fitted.design.target
    x, y = (feature_values(design, number.name, rows) for number in numbers)
    grids = [base.spanning(base.padded(values), 12) for values in (x, y)]
    mesh = {n.name: part.ravel() for n, part in zip(numbers, np.meshgrid(*grids), strict=True)}
    heights = on_fitted_scale(fitted).predict(typical_rows(design, mesh)).reshape(12, 12)
    plane = {"type": "surface", "x": grids[0], "y": grids[1], "z": heights, "opacity": 0.45}
    plane |= {"colorscale": [[0, palette.MODEL], [1, palette.MODEL]], "showscale": False}
    traces = [plane | {"hoverinfo": "skip"}]
    if len(drawn.train) <= _MOST_STICKS:
        few = slice(len(drawn.train))
        ends = _segments(target[drawn.train], fitted_values(fitted, drawn.train))
        sticks = base.line(_segments(x[few], x[few]), _segments(y[few], y[few]), palette.NEUTRAL)
        traces.append(sticks | {"type": "scatter3d", "z": ends})
    for trace, heights in zip(
        _row_traces(fitted, drawn, x, y), _by_set(drawn, target[rows]), strict=False
    ):
        trace["marker"]["size"] /= 2
        hover = "%{text}<br>%{x:.5~g}, %{y:.5~g}: %{z:.5~g}<extra></extra>"
        traces.append(trace | {"type": "scatter3d", "z": heights, "hovertemplate": hover})
    titles = [*(number.name for number in numbers), fitted.design.target_name]
    scene: dict[str, Any] = {
        f"{letter}axis": {"title": {"text": text.plotly(title)}}
        for letter, title in zip("xyz", titles, strict=True)
    }
    scene["aspectratio"] = {"x": 1.25, "y": 1.25, "z": 0.85}
    # From the plane's low corner, so that it is never seen edge on.
    across, along = np.where(fitted.weights[1:3] < 0, 1, -1).tolist()
    eye = {"x": 0.75 * across, "y": 1.7 * along, "z": 0.5}
    scene["camera"] = {"eye": eye, "center": {"z": -0.15}}
    layout = {"scene": scene, "showlegend": False, "margin": dict.fromkeys("lrtb", 0)}
    return {"data": traces, "layout": layout}


def predicted_figure(fitted: Fit, drawn: Drawn) -> Figure:
    name, rows = fitted.problem.target_name, drawn.everything
    predicted, actual = fitted.predict(rows), fitted.problem.target[rows]
    limits = base.padded(actual, predicted[: len(drawn.train)])
    traces = _row_traces(fitted, drawn, predicted, actual)
    traces.append(base.line(limits, limits, name="Perfect prediction", width=2))
    x_axis = base.axis(f"Predicted {name}", range=limits)
    return base.figure(traces, x_axis, base.axis(f"Actual {name}", range=limits))


def effect_figure(fitted: Fit, name: str) -> Figure:
    """One feature's effect with the others held typical, over its partial residuals."""
    design, rows = fitted.design, drawn_rows(fitted, False).train
    across, up = feature_values(design, name, rows), partial_residuals(fitted, name, rows)
    feature = design.encoding.feature(name)
    if isinstance(feature, Number):
        x_axis = number_axis(feature)
        effect = _curve_traces(fitted, name, base.spanning(x_axis["range"]), False)
    else:
        x_axis = base.axis(name, **base.named_ticks([level_name(v) for v in feature.levels]))
        across = across + np.random.default_rng(0).uniform(-0.25, 0.25, len(rows))
        heights = on_fitted_scale(fitted).predict(
            typical_rows(design, {name: np.array(feature.levels, object)})
        )
        places = np.arange(len(heights))
        steps = _segments(places - 0.35, places + 0.35), _segments(heights, heights)
        effect = [base.line(*steps, name="Effect")]
    labels = fitted.problem.row_names(rows)
    dots = base.points(across, up, name="Partial residuals, training rows", labels=labels)
    y_axis = base.axis(f"{fitted.design.target_name}, other features typical")
    return base.figure([dots, *effect], x_axis, y_axis)


def _curve_traces(fitted: Fit, name: str, grid: Floats, for_new_rows: bool) -> list[Trace]:
    model, frame = on_fitted_scale(fitted), typical_rows(fitted.design, {name: grid})
    traces = [base.line(grid, model.predict(frame), name="Least squares")]
    if bands := model.intervals(frame):
        traces.insert(0, base.band(grid, *bands.confidence, palette.MODEL, 0.2, "95% for the mean"))
        if for_new_rows:
            wide = base.band(grid, *bands.prediction, palette.MODEL, 0.08, "95% for a new row")
            traces.insert(0, wide)
    return traces


def _row_traces(fitted: Fit, drawn: Drawn, across: Floats, up: Floats) -> list[Trace]:
    """`across` and `up` hold a value for each of `drawn.everything`."""
    looks = [
        (drawn.train, "Training rows", palette.TRAIN, "circle"),
        (drawn.excluded, "Excluded", palette.NEUTRAL, "x"),
        (drawn.test, "Test rows", palette.TEST, "diamond"),
    ]
    return [
        base.points(x, y, colour, name, fitted.problem.row_names(rows), symbol=symbol)
        for (rows, name, colour, symbol), x, y in zip(
            (look for look in looks if len(look[0])),
            _by_set(drawn, across),
            _by_set(drawn, up),
            strict=True,
        )
    ]


def _by_set(drawn: Drawn, values: Floats) -> list[Floats]:
    parts = np.split(values, np.cumsum([len(drawn.train), len(drawn.excluded)]))
    return [part for part in parts if len(part)]


def _segments(starts: Any, ends: Any) -> Floats:
    """One coordinate of many separate line segments, as a single trace with gaps."""
    return np.column_stack([starts, ends, np.full(len(starts), np.nan)]).ravel()
