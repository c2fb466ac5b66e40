"""The pieces that figures are built from. Plain dicts cost far less than Plotly's objects.

Titles and names given to these functions are plain text: they are escaped here.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regression_core.arrays import Floats, Indices
from regression_core.design.features import EPOCH
from regression_ui import palette, text

Figure = dict[str, Any]
Trace = dict[str, Any]

MOST_POINTS = 3_000
_EXTREMES = 100
# Beyond this, WebGL draws sooner than SVG does.
_MOST_SVG_POINTS = 1_000


def figure(
    traces: Iterable[Trace], x: dict[str, Any], y: dict[str, Any], height: int = 380, **layout: Any
) -> Figure:
    defaults = {
        "xaxis": x,
        "yaxis": y,
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "showlegend": True,
        "hovermode": "closest",
    }
    return {"data": list(traces), "layout": defaults | layout}


def axis(title: str = "", /, **more: Any) -> dict[str, Any]:
    return {"title": {"text": text.plotly(title)}, "zeroline": False, "automargin": True} | more


def named_ticks(names: Sequence[str], longest: int = 32) -> dict[str, Any]:
    """For an axis whose positions 0, 1, ... stand for names."""
    shown = [name if len(name) <= longest else name[: longest - 1] + "…" for name in names]
    return {"tickvals": list(range(len(names))), "ticktext": [text.plotly(n) for n in shown]}


def date_ticks(low: float, high: float) -> dict[str, Any]:
    """For an axis in days since the epoch, which is how a model sees dates."""
    days = np.linspace(low, high, 6)
    pattern = "%Y-%m-%d" if high - low >= 5 else "%m-%d %H:%M"
    moments = EPOCH.as_unit("s") + pd.to_timedelta(np.round(days * 86400).astype(int), unit="s")
    return {"tickvals": days, "ticktext": list(moments.strftime(pattern))}


def padded(*values: ArrayLike, share: float = 0.06) -> list[float]:
    """An axis range that holds the finite values with some room to spare."""
    joined = np.concatenate([np.ravel(part) for part in values])
    finite = joined[np.isfinite(joined)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    room = share * (high - low) or share * abs(high) or 1.0
    return [low - room, high + room]


def spanning(limits: Sequence[float], count: int = 80) -> Floats:
    """Evenly spaced values across an axis range."""
    return np.linspace(limits[0], limits[1], count)


def points(
    x: ArrayLike,
    y: ArrayLike,
    colour: str = palette.TRAIN,
    name: str | None = None,
    labels: Sequence[str] | None = None,
    **marker: Any,
) -> Trace:
    """Dots that get smaller and fainter as they get more. `labels` show on hover."""
    count = np.size(x)
    size, opacity = (9, 0.9) if count <= 100 else (6, 0.65) if count <= 1000 else (4.5, 0.5)
    trace = {
        "type": "scatter" if count <= _MOST_SVG_POINTS else "scattergl",
        "mode": "markers",
        "x": x,
        "y": y,
        "marker": {"color": colour, "size": size, "opacity": opacity} | marker,
        "hovertemplate": "%{text}<br>" * bool(labels) + "%{x:.5~g}, %{y:.5~g}<extra></extra>",
    }
    if labels:
        trace["text"] = [text.plotly(label) for label in labels]
    return trace | _named(name)


def line(
    x: ArrayLike, y: ArrayLike, colour: str = palette.MODEL, name: str | None = None, **style: Any
) -> Trace:
    shape = {"color": colour, "width": 2.5} | style
    trace = {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": shape, "hoverinfo": "skip"}
    return trace | _named(name)


def guide(x: ArrayLike, y: ArrayLike, name: str | None = None) -> Trace:
    """A faint dashed line to read the rest against."""
    return line(x, y, palette.NEUTRAL, name, width=1.2, dash="dash")


def band(
    x: Floats, low: Floats, high: Floats, colour: str, opacity: float, name: str | None = None
) -> Trace:
    outline = line(np.append(x, x[::-1]), np.append(low, high[::-1]), colour, name, width=0)
    return outline | {"fill": "toself", "fillcolor": palette.faded(colour, opacity)}


def thinned(*columns: Floats, most: int = MOST_POINTS) -> Indices:
    """The positions to draw: all of them, or a fixed sample that keeps each column's extremes."""
    count = len(columns[0])
    if count <= most:
        return np.arange(count)
    extremes = min(_EXTREMES, most // (8 * len(columns)))
    kept = [np.random.default_rng(0).choice(count, most - 2 * extremes * len(columns), False)]
    for column in columns:
        for values in (column, -column):
            # Only values beyond the sample's own extremes can be the most extreme of all.
            beyond = np.flatnonzero(values >= np.sort(np.nan_to_num(values[kept[0]]))[-extremes])
            kept.append(beyond[np.argsort(values[beyond])[-extremes:]])
    return np.unique(np.concatenate(kept))


def thinning_note(drawn: int, rows: int) -> str:
    if drawn >= rows:
        return ""
    return f"{drawn:,} of the {rows:,} rows are drawn, the most extreme included; all are used."


def _named(name: str | None) -> dict[str, Any]:
    return {"showlegend": False} if name is None else {"name": text.plotly(name)}
