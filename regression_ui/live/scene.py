"""A live chart, described. All text here is plain: the browser never reads it as markup."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from regression_ui.live.layers import Layer
from regression_ui.live.tools import Tool


@dataclass(frozen=True, eq=False)
class Panel:
    """A still Plotly figure, with layers that move over it.

    The figure is `{"data": [...], "layout": {...}}` and may hold NumPy arrays. It has one pair of
    axes or one 3D `scene`, and gets the theme's look unless it says otherwise. Text inside it is
    Plotly's, so users' text there goes through `text.plotly`. Layers never move the axes: give a
    `range` to any axis that the figure's own traces do not span (powers of ten on a log axis).
    """

    figure: Mapping[str, Any]
    layers: Sequence[Layer] = ()
    _: KW_ONLY
    title: str = ""
    """Shown above the panel, and its name for screen readers."""
    legend: Mapping[str, str] = field(default_factory=dict)
    """Names and colours to list before those of the named layers."""
    tool: Tool | None = None
    width: float = 1.0
    """Relative to the other columns."""
    stacked: bool = False
    """Go under the previous panel and share its column, in place of starting a new one."""

    def __post_init__(self) -> None:
        if self.tool and "scene" in self.figure.get("layout", {}):
            raise ValueError("A 3D panel is turned by the pointer, so it cannot have a tool.")


@dataclass(frozen=True, eq=False)
class Frames:
    """The scrubber and its readouts. Sequences have one item for each frame, or none."""

    count: int
    _: KW_ONLY
    name: str = "Frame"
    labels: Sequence[str] = ()
    """The scrubber's value, shown after `name`. Without them, the frame's index."""
    captions: Sequence[str] = ()
    boards: Sequence[Sequence[Sequence[str]]] = ()
    """A small table for each frame, as rows of cells. The first cell of a row names it."""
    board_header: Sequence[str] = ()
    marks: Mapping[int, str] = field(default_factory=dict)
    """Labelled frames under the scrubber, such as {3: "best"}. A click goes there."""
    start: int = 0
    per_second: float = 12.0
    autoplay: bool = False
    report: bool = True
    """Tell Python the frame on each release or pause. False spares those reruns."""

    def __post_init__(self) -> None:
        if not all(0 <= frame < self.count for frame in (self.start, *self.marks)):
            raise ValueError(f"The start and the marks must be among the {self.count} frames.")
        if {len(self.labels), len(self.captions), len(self.boards)} - {0, self.count}:
            raise ValueError(f"Labels, captions and boards need {self.count} items each, or none.")


@dataclass(frozen=True, eq=False)
class Scene:
    """Panels side by side, or one under another in a narrow window, that move in step."""

    panels: Sequence[Panel]
    frames: Frames | None = None
    _: KW_ONLY
    height: int = 380
    """Of the panels, in pixels. The controls and readouts come under them."""
    label: str = "Interactive chart"
    """For screen readers."""
