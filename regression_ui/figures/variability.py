"""How a fit depends on the rows that it happened to get: refits, error parts, learning curves."""

import numpy as np

from regression_core import Sweep
from regression_core.arrays import Floats
from regression_core.examples.generators import OfFeatures
from regression_core.exploring.bias_variance import ErrorParts
from regression_core.exploring.refitting import LearningCurve
from regression_ui import palette
from regression_ui.figures import base
from regression_ui.figures.base import Figure
from regression_ui.figures.candidates import Plane, shown_rows
from regression_ui.figures.degrees import degree_knob
from regression_ui.figures.errors import Window


def bundle_figure(tried: Sweep, index: int, refits: Floats, truth: OfFeatures | None) -> Figure:
    rows = shown_rows(tried.design, tried.design.rows)
    plane = Plane.of(tried.design, rows)
    curves = plane.curves(refits[:, index])
    # One trace with gaps draws far sooner than a trace for each curve.
    x = np.tile(np.append(plane.grid, np.nan), len(curves))
    y = np.column_stack([curves, np.full(len(curves), np.nan)]).ravel()
    faint = palette.faded(palette.MODEL, 0.4)
    traces = [plane.dots(rows, size=5), base.line(x, y, faint, width=0.8)]
    if truth:
        traces.append(base.line(plane.grid, truth(plane.frame), palette.NEUTRAL, dash="dash"))
    return base.figure(traces, plane.x, plane.y, 250, margin=dict.fromkeys("lrtb", 5))


def parts_figure(tried: Sweep, index: int, parts: ErrorParts) -> Figure:
    knob = degree_knob(tried)
    ceiling = 1.25 * max(parts.total[0], 2 * parts.total.min())
    layers = [
        ("Noise", np.full(len(knob.places), parts.noise), palette.NEUTRAL),
        ("Bias²", parts.squared_bias, palette.series_colour(1)),
        ("Variance", parts.variance, palette.MODEL),
    ]
    traces = [
        {
            "type": "bar",
            "name": name,
            "x": knob.places,
            "y": np.minimum(sizes, ceiling),
            "customdata": sizes,
            "marker": {"color": colour, "opacity": np.where(knob.places == index, 1, 0.55)},
            "hovertemplate": f"Degree %{{x}}: {name} %{{customdata:.3~g}}<extra></extra>",
        }
        for name, sizes, colour in layers
    ]
    y_axis = base.axis("Expected squared error on a new row", range=[0, ceiling])
    figure = base.figure(traces, knob.axis, y_axis, 320, barmode="stack")
    figure["layout"]["legend"]["traceorder"] = "normal"
    return figure


def learning_figure(tried: Sweep, index: int, curve: LearningCurve) -> Figure:
    train_errors, errors = curve.train_errors[:, index], curve.errors[:, index]
    window = Window.around(tried, train_errors, errors)
    traces = [
        window.trace(curve.sizes, train_errors, palette.TRAIN, "Training"),
        window.trace(curve.sizes, errors, palette.VALIDATION, "Validation"),
    ]
    ticks = {"tickvals": curve.sizes, "ticktext": [f"{size:,.0f}" for size in curve.sizes]}
    x_axis = base.axis("Training rows", type="log", **ticks)
    return base.figure(traces, x_axis, window.axis(f"MSE of {tried.design.target_name}"), 340)
