"""The loss contours of two coefficients, touching the penalty's diamond or circle."""

import numpy as np

from regression_core import Sweep
from regression_core.exploring.constraint import constraint
from regression_ui import palette
from regression_ui.figures import base
from regression_ui.figures.path import coefficient_range, term_names
from regression_ui.live import Curve, Panel, Points

_BUDGET = palette.series_colour(1)
_FURTHER = (0.14, 0.28)


def constraint_panel(tried: Sweep, first: int, second: int) -> Panel:
    found, names = constraint(tried, first, second), term_names(tried)
    limits = coefficient_range(tried, np.hstack([found.budget.max(axis=2), found.centre]))
    reach = 1.1 * max(map(abs, limits))
    shape = {1.0: "L1 diamond", 0.0: "L2 circle"}.get(tried.spec.l1_share, "L1 + L2 shape")
    touching = found.contour()
    outer = np.stack([found.contour(share * reach) for share in _FURTHER], axis=2)
    (x, y), (centre_x, centre_y) = found.solution[..., None], found.centre[..., None]
    layers = [
        Curve(found.budget[0], found.budget[1], 2, fill=0.2, colour=_BUDGET, name=shape),
        Curve(outer[0], outer[1], 1, colour=palette.TRAIN, opacity=0.3),
        Curve(touching[0], touching[1], fill=0.1, colour=palette.TRAIN, name="equal training loss"),
        Points(centre_x, centre_y, 4, colour=palette.TRAIN),
        Points(x, y, 10, colour=palette.MODEL),
    ]
    square = {"range": [-reach, reach], "zeroline": True, "showgrid": False, "constrain": "domain"}
    layout = {
        "xaxis": base.axis(names[first], **square),
        "yaxis": base.axis(names[second], scaleanchor="x", **square),
    }
    trail = base.line(x.ravel(), y.ravel(), palette.MODEL, width=1, dash="dot")
    return Panel({"data": [trail], "layout": layout}, layers, title="Geometry", width=1.25)
