"""Each candidate of a sweep over its rows: a curve for one number, else predicted and actual."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from regression_core import Sweep
from regression_core.arrays import Floats, Indices
from regression_core.candidates import solve
from regression_core.design.design import Design
from regression_core.design.encoding import Encoding
from regression_core.examples.generators import OfFeatures
from regression_core.exploring.effects import feature_values
from regression_ui import palette
from regression_ui.figures import base
from regression_ui.figures.base import Trace
from regression_ui.figures.fit import number_axis
from regression_ui.live import Curve, Layer, Panel, Points

_MOST_STILL, _MOST_MOVING = 1_000, 400
_GRID_POINTS = 200
_FEW_ROWS = 60


@dataclass(frozen=True, eq=False)
class Extras:
    """What to draw besides the training rows and the fit."""

    test: bool = False
    fold: bool = False
    """One validation fold's rows, and the fit that was made without them."""
    truth: OfFeatures | None = None
    refits: Floats | None = None
    """Weights by term, candidate and resample."""
    dot_scale: float = 1.0


@dataclass(frozen=True, eq=False)
class Plane:
    """The fixed axes of a lone number and the target, and a grid to draw curves on."""

    design: Design
    x: dict[str, Any]
    y: dict[str, Any]
    grid: Floats

    @classmethod
    def of(cls, design: Design, rows: Indices) -> "Plane":
        (number,) = design.encoding.numbers
        across = feature_values(design, number.name, rows)
        x = number_axis(number, across)
        y = base.axis(design.target_name, range=base.padded(design.target[rows], share=0.25))
        grid = base.spanning(x["range"], _GRID_POINTS)
        # A steep curve would be seen to miss the very points that it passes through.
        return cls(design, x, y, np.union1d(grid, across) if len(rows) <= _FEW_ROWS else grid)

    @property
    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({self.design.encoding.features[0]: self.grid})

    def curves(self, weights: Floats, encoding: Encoding | None = None) -> Floats:
        """The heights along the grid, on the last axis, for weights with terms on their first."""
        encoding = encoding or self.design.encoding
        flat = weights.reshape(len(weights), -1)
        heights = encoding.evaluate(encoding.read(self.frame), np.arange(len(self.grid)), flat)
        low, high = self.y["range"]
        far = 100 * (high - low)
        return np.clip(heights.T, low - far, high + far).reshape(*weights.shape[1:], -1)

    def dots(self, rows: Indices, colour: str = palette.TRAIN, **marker: Any) -> Trace:
        across = feature_values(self.design, self.design.encoding.features[0], rows)
        names = self.design.problem.row_names(rows) if len(rows) <= _MOST_MOVING else None
        return base.points(across, self.design.target[rows], colour, labels=names, **marker)


def has_curve(design: Design) -> bool:
    return len(design.encoding.numbers) == 1 and not design.encoding.categories


def shown_rows(design: Design, rows: Indices) -> Indices:
    """All of some rows, or as many as the fit's panel can draw."""
    if not has_curve(design):
        return rows[base.thinned(design.target[rows], most=_MOST_MOVING)]
    across = feature_values(design, design.encoding.features[0], rows)
    return rows[base.thinned(across, design.target[rows], most=_MOST_STILL)]


def thinning_note(design: Design) -> str:
    most = _MOST_STILL if has_curve(design) else _MOST_MOVING
    rows = len(design.rows)
    return f"About {most:,} of the {rows:,} training rows are drawn; all are fitted." * (
        rows > most
    )


def fit_panel(tried: Sweep, extras: Extras, width: float) -> Panel:
    design = tried.design
    train, test = shown_rows(design, design.rows), design.problem.rows.test[:0]
    if extras.test:
        test = shown_rows(design, design.problem.rows.test)
    held = np.isin(design.problem.rows.block[train], design.folds()[-1].held_out) & extras.fold
    rows = _Rows(train[~held], train[held], test)
    looks = [("training", palette.TRAIN), ("one fold", palette.VALIDATION), ("test", palette.TEST)]
    legend = dict(look for look, part in zip(looks, vars(rows).values(), strict=True) if len(part))
    data, layout, layers = (_curve if has_curve(design) else _predicted)(tried, rows, extras)
    figure = {"data": data, "layout": layout}
    return Panel(figure, layers, title="Fit", legend=legend, width=width)


@dataclass(frozen=True, eq=False)
class _Rows:
    train: Indices
    held_out: Indices
    test: Indices

    @property
    def everything(self) -> Indices:
        return np.concatenate([self.train, self.held_out, self.test])


_Drawing = tuple[list[Trace], dict[str, Any], list[Layer]]


def _curve(tried: Sweep, rows: _Rows, extras: Extras) -> _Drawing:
    plane = Plane.of(tried.design, rows.everything)
    grid, size = plane.grid, _dot_size(rows, extras)
    traces = [
        plane.dots(rows.train, size=size),
        plane.dots(rows.held_out, palette.VALIDATION, size=size),
        plane.dots(rows.test, palette.TEST, symbol="diamond", size=size),
    ]
    layers: list[Layer] = []
    if extras.refits is not None:
        bundle = plane.curves(extras.refits)
        layers.append(Curve(grid, bundle, colour=palette.MODEL, opacity=0.2, width=1))
    if extras.truth:
        truth = extras.truth(plane.frame)
        layers.append(Curve(grid, truth, 1.5, dashed=True, colour=palette.NEUTRAL, name="truth"))
    if len(rows.held_out):
        encoding, weights = _without_fold(tried)
        layers.append(Curve(grid, plane.curves(weights, encoding), 1.3, colour=palette.VALIDATION))
    layers.append(Curve(grid, plane.curves(tried.weights), 3, colour=palette.MODEL))
    return traces, {"xaxis": plane.x, "yaxis": plane.y}, layers


def _predicted(tried: Sweep, rows: _Rows, extras: Extras) -> _Drawing:
    design = tried.design
    limits = base.padded(design.target[rows.everything], share=0.12)
    whole = design.encoding, tried.weights
    parts = [(rows.train, whole, palette.TRAIN, 0.55), (rows.test, whole, palette.TEST, 0.8)]
    if len(rows.held_out):
        parts.append((rows.held_out, _without_fold(tried), palette.VALIDATION, 0.95))
    size = _dot_size(rows, extras)
    layers: list[Layer] = []
    for part, (encoding, weights), colour, opacity in parts:
        if len(part):
            predicted = encoding.evaluate(design.inputs, part, weights).T.clip(limits[0], limits[1])
            layers.append(
                Points(predicted, design.target[part], size, colour=colour, opacity=opacity)
            )
    layout = {
        "xaxis": base.axis(f"Predicted {design.target_name}", range=limits),
        "yaxis": base.axis("Actual", range=limits),
    }
    return [base.guide(limits, limits)], layout, layers


def _dot_size(rows: _Rows, extras: Extras) -> float:
    return extras.dot_scale * (9 if len(rows.train) <= 100 else 5.5)


def _without_fold(tried: Sweep) -> tuple[Encoding, Floats]:
    sample = tried.design.sample(tried.design.folds()[-1].train)
    return sample.encoding, solve(tried.design, sample, tried.spec).weights
