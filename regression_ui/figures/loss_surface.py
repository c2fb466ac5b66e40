"""A loss over two parameters, as contours or as a surface."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from regression_core.arrays import Floats
from regression_core.descent import Bowl
from regression_ui import palette, text
from regression_ui.figures import base
from regression_ui.figures.base import Figure, Trace

_RINGS = 13
_MARGIN = 1.3
_MOST_GROWTH = 2.5
"""How far the view widens to follow a path that strays."""
_MOST_STRETCH = 6
"""Parameters whose sizes differ by more than this cannot share a scale and both be seen."""
_SHAPE = np.array([1.2, 1.0])


@dataclass(frozen=True, eq=False)
class Window:
    """The part of a bowl that is in view: two parameters, around their best values."""

    bowl: Bowl
    pair: list[int]
    reach: Floats
    """From the centre to the edge, along each of the two."""
    to_scale: bool

    @classmethod
    def around(cls, bowl: Bowl, pair: Sequence[int], paths: Sequence[Floats] = ()) -> Self:
        """It always holds zero, so that choosing another start seldom moves the axes."""
        pair = list(pair)
        centre, steepness = bowl.optimum[pair], np.sqrt(np.diag(bowl.curvature)[pair])
        # A best value near zero still needs room: enough for the loss to rise visibly.
        room = np.sqrt(bowl.yardstick) / 4 / np.where(steepness > 0, steepness, 1)
        reach = _MARGIN * np.maximum(np.abs(centre), room)
        for path in paths:
            distances = 1.05 * np.abs(path[:, pair] - centre)
            strayed = np.minimum(distances.max(axis=0), _MOST_GROWTH * reach)
            reach = np.maximum(reach, np.maximum(distances[0], strayed))
        to_scale = bool(
            reach.max() <= _MOST_STRETCH * reach.min() or steepness.max() <= 2 * steepness.min()
        )
        return cls(bowl, pair, (reach / _SHAPE).max() * _SHAPE if to_scale else reach, to_scale)

    @property
    def centre(self) -> Floats:
        return self.bowl.optimum[self.pair]

    @property
    def limits(self) -> list[list[float]]:
        return [[at - far, at + far] for at, far in zip(self.centre, self.reach, strict=True)]

    def heights(self, x: Floats, y: Floats) -> Floats:
        return self.bowl.slice(self.pair[0], self.pair[1], x, y)

    def rim(self) -> float:
        """The greatest loss in view."""
        x, y = np.array(self.limits)
        return float(self.heights(x, y[:, None]).max())

    def rings(self, shares: Floats) -> tuple[Floats, Floats]:
        """The losses and level curves at these shares of the way from the centre to the rim."""
        least = self.bowl.least_loss
        losses = least + (self.rim() - least) * shares**2
        return losses, self.bowl.level_curves(self.pair[0], self.pair[1], losses, self.reach)


def contour_figure(window: Window, names: Sequence[str], height: int = 380) -> Figure:
    """Exact ellipses, whose tints add up towards the lowest point."""
    traces = []
    for loss, (x, y) in zip(*window.rings(np.linspace(1.1, 0.12, _RINGS) ** 1.5), strict=True):
        ring = base.line(x, y, palette.faded(palette.TRAIN, 0.5), width=0.8)
        ring |= {"fill": "toself", "fillcolor": palette.faded(palette.TRAIN, 0.055)}
        ring |= {"hoveron": "points", "hoverinfo": "text", "text": f"Loss {text.number(loss)}"}
        traces.append(ring)
    x_axis, y_axis = (
        base.axis(names[index], range=limits, showgrid=False)
        for index, limits in zip(window.pair, window.limits, strict=True)
    )
    # Margins that fit themselves would nudge the surface each time it is drawn.
    x_axis["automargin"], y_axis["automargin"] = False, "left"
    if window.to_scale:
        y_axis["scaleanchor"] = "x"
    margin = {"l": 56, "r": 6, "t": 6, "b": 42}
    traces.append(_lowest_point(window))
    return base.figure(traces, x_axis, y_axis, height, showlegend=False, margin=margin)


def surface_figure(window: Window, names: Sequence[str]) -> Figure:
    x, y = (base.spanning(limits, 49) for limits in window.limits)
    least, rim = window.bowl.least_loss, window.rim()
    heights = window.heights(x, y[:, None])
    surface = {"type": "surface", "x": x, "y": y, "z": heights, "opacity": 0.8}
    surface |= {"colorscale": [[0, palette.TRAIN], [1, "white"]], "showscale": False}
    surface |= {"surfacecolor": np.sqrt(heights - least), "hoverinfo": "skip"}
    surface |= {"cmin": 0, "cmax": 1.15 * np.sqrt(rim - least), "lighting": {"ambient": 0.9}}
    surface["contours"] = {axis: {"highlight": False} for axis in "xyz"}
    traces: list[Trace] = [surface]
    for loss, (across, up) in zip(*window.rings(np.linspace(0.1, 0.9, 9)), strict=True):
        ring = base.line(across, up, palette.TRAIN, width=2)
        traces.append(ring | {"type": "scatter3d", "z": np.full(len(up), loss)})
    bottom: Trace = _lowest_point(window) | {"type": "scatter3d", "z": [least]}
    bottom["marker"] |= {"symbol": "diamond", "size": 5}
    traces.append(bottom)
    titles = [*(names[index] for index in window.pair), "loss"]
    ranges = [*window.limits, base.padded([least, rim], share=0.02)]
    scene: dict[str, Any] = {
        f"{letter}axis": {"title": {"text": text.plotly(title)}, "range": limits}
        for letter, title, limits in zip("xyz", titles, ranges, strict=True)
    }
    scene["aspectratio"] = {"x": 1.2, "y": 1, "z": 0.7}
    scene["camera"] = {"eye": {"x": 1.0, "y": -1.72, "z": 1.33}, "center": {"z": -0.15}}
    return {"data": traces, "layout": {"scene": scene}}


def _lowest_point(window: Window) -> Trace:
    x, y = window.centre[:, None]
    star = base.points(x, y, "white", symbol="star", size=15, opacity=1)
    star["marker"]["line"] = {"color": palette.TRAIN, "width": 1}
    return star | {"hovertemplate": "Lowest point: %{x:.5~g}, %{y:.5~g}<extra></extra>"}
