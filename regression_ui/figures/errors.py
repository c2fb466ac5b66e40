"""Training and validation error along one knob, on axes that no wild error can stretch."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from regression_core import Sweep
from regression_core.arrays import Floats
from regression_ui import palette
from regression_ui.figures import base
from regression_ui.figures.base import Trace
from regression_ui.live import Panel, Points, Rule, Scrub

LEGEND = {"training": palette.TRAIN, "validation": palette.VALIDATION}
_MOST_DOTTED = 25


@dataclass(frozen=True, eq=False)
class Knob:
    """What a sweep turns: where each candidate stands on `axis`, and how it is written."""

    name: str
    labels: list[str]
    places: Floats
    axis: dict[str, Any]

    def anchor(self, index: int) -> float:
        """A candidate's place for an annotation, which takes powers of ten on a log axis."""
        place = float(self.places[index])
        return math.log10(place) if self.axis.get("type") == "log" else place


@dataclass(frozen=True)
class Window:
    """The errors that a log axis shows."""

    low: float
    high: float

    @classmethod
    def around(cls, tried: Sweep, train_errors: Floats, errors: Floats) -> "Window":
        """From a little under the least errors to a little over that of predicting the mean."""
        plain, least = tried.design.target_variance, float(errors.min())
        low = max(min(train_errors.min(), least), min(least, plain) / 30, plain * 1e-6)
        usual = max(plain, least, min(errors[0], 4 * plain))
        high = max(
            min(errors.max(), usual * min(max(usual / low, 2) ** 0.5, 8)), train_errors.max(), low
        )
        room = max(high / low, 1.5) ** 0.1
        return cls(low / room, high * room**1.5)

    def axis(self, title: str) -> dict[str, Any]:
        limits = [math.log10(self.low), math.log10(self.high)]
        decades = limits[1] - limits[0]
        ticks = {} if decades < 1 else {"dtick": "D2" if decades < 2.5 else 1}
        return base.axis(title, type="log", range=limits, minorloglabels="complete", **ticks)

    def confine(self, errors: Floats) -> Floats:
        """Errors that are off the scale wait just inside its edge."""
        margin = (self.high / self.low) ** 0.012
        return np.clip(np.nan_to_num(errors, nan=np.inf), self.low * margin, self.high / margin)

    def trace(self, places: Floats, errors: Floats, colour: str, name: str) -> Trace:
        """A line of errors. Triangles stand for those that are off the scale."""
        shown = self.confine(errors)
        cases = [errors == shown, errors < shown]
        symbols = np.select(cases, ["circle", "triangle-down"], "triangle-up")
        sizes = np.where(errors == shown, 5 * (len(places) <= _MOST_DOTTED), 7)
        marker = {"symbol": symbols.tolist(), "size": sizes, "opacity": 1, "line": {"width": 0}}
        line = base.line(places, shown, colour, name, width=2)
        return line | {"mode": "lines+markers", "marker": marker}


def error_panel(
    tried: Sweep, knob: Knob, test_errors: Floats | None, width: float, **layout: Any
) -> Panel:
    """The cross-validation curve. `layout` may add `shapes` and `annotations`."""
    window = Window.around(tried, tried.train_errors, tried.errors)
    curves = {"training": tried.train_errors, "validation": tried.errors}
    legend = LEGEND
    if test_errors is not None:
        curves["test"], legend = test_errors, LEGEND | {"test": palette.TEST}
    traces = [window.trace(knob.places, e, legend[name], name) for name, e in curves.items()]
    heads = [
        Points(knob.places[:, None], window.confine(errors)[:, None], colour=legend[name], size=10)
        for name, errors in curves.items()
    ]
    marks = _marks(tried, knob, window)
    figure = {
        "data": [_error_bars(tried, knob, window), *traces],
        "layout": {
            "xaxis": knob.axis,
            "yaxis": window.axis(f"MSE of {tried.design.target_name}"),
            **layout,
            "shapes": [*layout.get("shapes", ()), *marks],
        },
    }
    layers = [Rule(knob.places), *heads]
    return Panel(figure, layers, title="Error", legend=legend, tool=Scrub(knob.places), width=width)


def marked(tried: Sweep) -> dict[int, str]:
    """The candidates that cross-validation singles out."""
    if len(tried.values) == 1:
        return {}
    if tried.simplest == tried.best:
        return {tried.best: "best"}
    return {tried.simplest: "simplest within 1 SE", tried.best: "best"}


def mark_lines(tried: Sweep, knob: Knob) -> list[dict[str, Any]]:
    return [
        _dotted(x0=knob.places[index], x1=knob.places[index], y0=0, y1=1, yref="paper")
        for index in marked(tried)
    ]


def _marks(tried: Sweep, knob: Knob, window: Window) -> list[dict[str, Any]]:
    """Upright at the best and the simplest, and level at one standard error above the best."""
    ceiling = tried.errors[tried.best] + tried.standard_errors[tried.best]
    level = [_dotted(x0=0, x1=1, xref="paper", y0=ceiling, y1=ceiling)]
    return mark_lines(tried, knob) + level * bool(window.low < ceiling < window.high)


def _dotted(**ends: Any) -> dict[str, Any]:
    line = {"color": palette.NEUTRAL, "width": 1, "dash": "dot"}
    return {"type": "line", "line": line, "layer": "below"} | ends


def _error_bars(tried: Sweep, knob: Knob, window: Window) -> Trace:
    """One standard error over the folds, each way."""
    shown = np.flatnonzero(tried.errors == window.confine(tried.errors))
    errors, spread = tried.errors[shown], tried.standard_errors[shown]
    ends = [window.confine(errors - spread), window.confine(errors + spread), errors * np.nan]
    colour = palette.faded(palette.VALIDATION, 0.45)
    width = 2.5 if len(knob.places) <= _MOST_DOTTED else 1.2
    return base.line(np.repeat(knob.places[shown], 3), np.ravel(ends, "F"), colour, width=width)
