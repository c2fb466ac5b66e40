"""Charts that play, scrub and follow the pointer in the browser, with no trip to the server.

Describe a `Scene`, then show it with `regression_ui.live.mount.live_chart` (the only module here
that imports Streamlit) or save it with `standalone_html`.

    curve = Curve(grid, predictions_by_degree, colour=palette.MODEL)
    scene = Scene([Panel(scatter, [curve], title="The fit")], Frames(21, name="Degree"))
    degree = live_chart(scene, key="degrees").frame
"""

from regression_ui.live.layers import Bars, Curve, Layer, Line, Points, Rule, Trail
from regression_ui.live.scene import Frames, Panel, Scene
from regression_ui.live.standalone import standalone_html
from regression_ui.live.tools import (
    DragLine,
    Edit,
    EditPoints,
    LineSums,
    Pick,
    Scrub,
    ShowResiduals,
)

__all__ = [
    "Bars",
    "Curve",
    "DragLine",
    "Edit",
    "EditPoints",
    "Frames",
    "Layer",
    "Line",
    "LineSums",
    "Panel",
    "Pick",
    "Points",
    "Rule",
    "Scene",
    "Scrub",
    "ShowResiduals",
    "Trail",
    "standalone_html",
]
