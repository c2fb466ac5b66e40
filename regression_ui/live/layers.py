"""What moves: marks drawn over a panel's figure, frame by frame.

Coordinates are data values, also on log axes. NaN leaves a gap, and whatever falls outside the
axes is clipped. An array with fewer frames than the scene stays on its last one.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True, eq=False)
class Layer:
    _: KW_ONLY
    colour: str | None = None
    """None is the theme's text colour."""
    opacity: float = 1.0
    name: str = ""
    """Plain text. A named layer is listed in the panel's legend."""

    dimensions: ClassVar[dict[str, tuple[int, ...]]] = {}
    """The fields that hold numbers, and how many dimensions each may have."""

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name in self.dimensions and value is not None:
                array, allowed = np.asarray(value, dtype=float), self.dimensions[field.name]
                if array.ndim not in allowed:
                    where = f"{type(self).__name__}.{field.name}"
                    raise ValueError(f"{where} has {array.ndim} dimensions, not one of {allowed}.")
                object.__setattr__(self, field.name, array)


@dataclass(frozen=True, eq=False)
class Curve(Layer):
    """A curve, a bundle of curves or a closed shape.

    Each of x and y is (points,) if it never changes, (frames, points), or for a bundle
    (frames, curves, points).
    """

    x: ArrayLike
    y: ArrayLike
    width: float = 2.5
    dashed: bool = False
    fill: float = 0.0
    """Above 0, the curve is closed and filled at this opacity."""

    dimensions: ClassVar = {"x": (1, 2, 3), "y": (1, 2, 3)}


@dataclass(frozen=True, eq=False)
class Line(Layer):
    """A straight line across linear axes. Both arrays are (frames,)."""

    intercept: ArrayLike
    slope: ArrayLike
    width: float = 2.5
    dashed: bool = False
    echoes: int = 0
    """How many earlier frames linger, ever fainter."""

    dimensions: ClassVar = {"intercept": (1,), "slope": (1,)}


@dataclass(frozen=True, eq=False)
class Trail(Layer):
    """A path revealed one point a frame, with a dot at its head. Give z over a 3D figure."""

    x: ArrayLike
    y: ArrayLike
    z: ArrayLike | None = None
    reached: ArrayLike | None = None
    """(frames,): the index of the head in each frame, for a trail that keeps its own pace."""
    width: float = 2.0
    dots: bool = False
    """Mark every point on the way."""

    dimensions: ClassVar = {"x": (1,), "y": (1,), "z": (1,), "reached": (1,)}


@dataclass(frozen=True, eq=False)
class Points(Layer):
    """Dots or rings: (points,) or (frames, points), padded with NaN where frames have fewer.

    They are redrawn in every frame, so thousands of still points belong in the figure.
    """

    x: ArrayLike
    y: ArrayLike
    size: float = 8.0
    """The diameter in pixels."""
    ring: bool = False

    dimensions: ClassVar = {"x": (1, 2), "y": (1, 2)}


@dataclass(frozen=True, eq=False)
class Rule(Layer):
    """A vertical line at x, which is (frames,)."""

    x: ArrayLike

    dimensions: ClassVar = {"x": (1,)}


@dataclass(frozen=True, eq=False)
class Bars(Layer):
    """Bars of (frames, bars) at positions 0, 1, ...; name them with the figure's ticks.

    They grow from zero or, on a log axis, from its low end.
    """

    sizes: ArrayLike
    colours: Sequence[str] = ()
    """One for each bar, in place of `colour`."""
    horizontal: bool = False

    dimensions: ClassVar = {"sizes": (2,)}
