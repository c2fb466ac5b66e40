"""The panels of a sweep of degrees: under- and overfitting, and how large the coefficients get."""

import math

import numpy as np

from regression_core import Sweep
from regression_core.arrays import Floats
from regression_ui import palette
from regression_ui.figures import base
from regression_ui.figures.errors import Knob, error_panel
from regression_ui.live import Bars, Panel

_NARROWEST_LABELLED = 0.13


def degree_knob(tried: Sweep) -> Knob:
    degrees = tried.spec.degrees
    step = 1 if len(degrees) <= 11 else 2
    axis = base.axis("Degree", range=[-0.5, degrees[-1] + 0.5], dtick=step, showgrid=False)
    return Knob("Degree", [str(degree) for degree in degrees], tried.values, axis)


def last_safe(tried: Sweep) -> int:
    """The last degree before the error rises more than a standard error above the best.

    A best degree that comes after one worse than the plain mean is a lucky dip among wild errors,
    and the rise is then looked for before it.
    """
    between = slice(tried.simplest, tried.best)
    is_wild = (tried.errors > tried.errors[0]) & ~tried.near_best
    start = tried.simplest if is_wild[between].any() else tried.best
    return start + int(np.cumprod(tried.near_best[start + 1 :]).sum())


def degree_error_panel(tried: Sweep, knob: Knob, test_errors: Floats | None) -> Panel:
    start, end = knob.axis["range"]
    zones = [
        (start, tried.simplest - 0.5, palette.NEUTRAL, {"text": "underfit", "y": 0.99}),
        (last_safe(tried) + 0.5, end, palette.MODEL, {"text": "overfit", "y": 0.02}),
    ]
    shapes, names = [], []
    for left, right, colour, name in (zone for zone in zones if zone[0] < zone[1]):
        box = {"type": "rect", "x0": left, "x1": right, "y0": 0, "y1": 1, "yref": "paper"}
        shapes.append(box | {"fillcolor": palette.faded(colour, 0.1), "line": {"width": 0}})
        angle = 0 if right - left > _NARROWEST_LABELLED * (end - start) else -90
        look = {"font": {"size": 11, "color": colour}, "textangle": angle, "showarrow": False}
        names.append(name | look | {"x": (left + right) / 2, "yref": "paper"})
    behind = [shape | {"layer": "below"} for shape in shapes]
    return error_panel(tried, knob, test_errors, 1.15, shapes=behind, annotations=names)


def size_panel(tried: Sweep) -> Panel:
    """For each degree of the model, its largest standardised coefficient of each power."""
    powers, sizes = tried.design.encoding.term_degrees[1:], np.abs(tried.coefficients)
    largest = np.zeros((powers.max(initial=1) + 1, sizes.shape[1]))
    np.maximum.at(largest, powers, sizes)
    usual = math.log10(tried.design.target_variance) / 2
    low, high = math.floor(usual - 2), math.log10(max(largest.max(), 10**usual)) + 0.3
    step = 1 if len(largest) <= 9 else 5
    layout = {
        "xaxis": base.axis("Power", range=[0.4, len(largest) - 0.4], dtick=step, showgrid=False),
        "yaxis": base.axis(
            "Size, standardised" if len(powers) < len(largest) else "Largest size, standardised",
            type="log",
            range=[low, high],
            dtick=math.ceil((high - low) / 7),
            tickformat="",
            minexponent=3,
        ),
    }
    bars = Bars(largest.T, colour=palette.MODEL, opacity=0.85)
    return Panel({"layout": layout}, [bars], title="Coefficients", width=0.65)
