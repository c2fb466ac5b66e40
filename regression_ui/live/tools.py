"""What the pointer and the keyboard do on a flat panel. A panel has one tool at most."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from regression_core.arrays import Floats
from regression_ui import palette

Residuals = Literal["squares", "sticks", "none"]


@dataclass(frozen=True, eq=False)
class Scrub:
    """Dragging across the panel goes to the frame whose x is nearest. x is (frames,)."""

    x: Floats


@dataclass(frozen=True)
class Pick:
    """A click, or the arrow keys and Enter, sends a point to Python as `Reply.picked`."""

    at: tuple[float, float] | None = None
    """The point now chosen, which is marked."""
    hint: str = "Click to choose the start"


@dataclass(frozen=True)
class LineSums:
    """All that the MSE of any straight line depends on, however few of the rows are drawn.

    MSE = (least_squares + xx (slope - xy / xx)²) / count + (the line at mean_x - mean_y)²
    """

    count: int
    mean_x: float
    mean_y: float
    xx: float
    """The sum of (x - mean_x)²."""
    xy: float
    least_squares: float
    """The best line's sum of squared residuals."""

    @classmethod
    def of(cls, x: Floats, y: Floats) -> Self:
        dx, dy = x - x.mean(), y - y.mean()
        # The mean of equal values can be off by a rounding, which is no spread to fit a slope to.
        xx, xy = (float(dx @ dx), float(dx @ dy)) if np.ptp(x) else (0.0, 0.0)
        residuals = dy - (xy / xx if xx else 0) * dx
        return cls(len(x), float(x.mean()), float(y.mean()), xx, xy, float(residuals @ residuals))


@dataclass(frozen=True, eq=False)
class _LineTool:
    x: Floats
    y: Floats
    sums: LineSums
    """Over every row that is fitted, drawn or not."""
    residuals: Residuals = "squares"
    """How they are shown at first. The user can switch in the browser."""
    through_origin: bool = False
    line_colour: str = palette.MODEL
    """Of the least-squares line."""


@dataclass(frozen=True, eq=False)
class ShowResiduals(_LineTool):
    """The residuals of x and y from the least-squares line, which the figure draws."""


@dataclass(frozen=True, eq=False)
class DragLine(_LineTool):
    """The user drags a line by two handles, watches its MSE, and can reveal the best line.

    The tool draws the residuals of x and y; the figure draws the points. Nothing is sent to
    Python. The user's line outlives a change of scene for as long as the sums are the same.
    """

    guess: tuple[float, float] | None = None
    """The first (intercept, slope). None is level, at the mean."""
    colour: str = palette.GUESS


@dataclass(frozen=True, eq=False)
class EditPoints(_LineTool):
    """The user adds, drags and deletes points, and the least-squares line follows.

    The tool draws the points and the line; the figure needs only axes with ranges. Each change
    comes back once, as `Reply.edit`. Apply it and rerun: a change that no new scene confirms is
    taken back after some seconds.
    """

    colour: str = palette.TRAIN
    fewest: int = 2
    """Deleting stops at this many points."""


Tool = Scrub | Pick | ShowResiduals | DragLine | EditPoints


@dataclass(frozen=True)
class Edit:
    action: Literal["add", "move", "delete"]
    index: int
    """Into the tool's x and y. An added point's is their length."""
    x: float
    y: float
    """With x, where the point now is, or where it was deleted."""
