"""The learning rate: a slider with the stable rate marked on it, and a box for an exact one."""

import math
from dataclasses import replace

import streamlit as st

from regression_core import DescentSettings
from regression_core.exploring.racing import Pace
from regression_core.limits import MAX_MAGNITUDE
from regression_ui import palette, text
from regression_ui.views.descent.choices import PAGE, setting
from regression_ui.widgets import controls
from regression_ui.workspace import Workspace

_BELOW = (0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_SHARES = (*_BELOW, 0.95, 0.98, 1.02, 1.05, 1.1, 1.25, 1.5, 2.0, 4.0)
"""The slider's stops, as shares of the stable rate, which therefore has a fixed place on it."""
_LIMIT_AT = f"{(_SHARES.index(1.02) - 0.5) / (len(_SHARES) - 1):.1%}"
_HELP = (
    "Each step is this multiple of the gradient. Past the stable limit, steps overshoot by more "
    "each time. Methods that sample rows have a safe bound instead: they may survive beyond it. "
    "In a race, the slider gives each method the same share of its own limit."
)


def choose_rate(workspace: Workspace, pace: Pace, exact: bool) -> tuple[float | None, float | None]:
    """A typed rate and the slider's share, of which one at most is set."""
    typed, share = (
        _positive(setting(name, None, float | None).value) for name in ("rate", "share")
    )
    rate = typed or pace.rate(share)
    stops = _stops(pace, rate)

    def slide(new: float) -> None:
        workspace.update_settings({f"{PAGE}.rate": None, f"{PAGE}.share": stops.get(new)})

    def type_in(new: float | None) -> None:
        DescentSettings(rate=new)  # Refuses what is no rate.
        workspace.update_settings({f"{PAGE}.rate": new, f"{PAGE}.share": None})

    with st.container(gap=None):
        widget = controls.Binding(f"{PAGE}.slider", rate, rate, slide).widget()
        st.select_slider(
            "Learning rate", sorted(stops), format_func="{:g}".format, help=_HELP, **widget
        )
        st.html(_limit_mark(pace, exact))
    bound = replace(setting("rate", None, float | None), value=typed, save=type_in)
    controls.number(
        "Exact rate", bound, format="%g", placeholder="or type a rate", label_visibility="collapsed"
    )
    return typed, share


def _positive(value: float | None) -> float | None:
    return value if value and 1 / MAX_MAGNITUDE**2 < value <= MAX_MAGNITUDE else None


def _stops(pace: Pace, rate: float) -> dict[float, float]:
    """Each stop's rate and share. The nearest on its side of the limit gives way to `rate`."""
    stops = {pace.rate(share): share for share in _SHARES}
    same_side = [stop for stop in stops if (stop > pace.reference) == (rate > pace.reference)]
    del stops[min(same_side, key=lambda stop: abs(math.log(stop / rate)))]
    return stops | {rate: rate / pace.reference}


def _limit_mark(pace: Pace, exact: bool) -> str:
    style = "font-size:0.8rem; margin-top:-0.45rem; text-align:right; white-space:nowrap"
    if math.isinf(pace.stable):
        return f'<div style="{style}; opacity:0.7">Adam has no stable limit</div>'
    words = f"{'stable limit' if exact else 'safe up to'} <b>{text.number(pace.stable, 5)}</b>"
    zone = (
        f"position:absolute; left:{_LIMIT_AT}; right:0; top:-1.85rem; height:3.05rem; "
        f"border-left:2px solid {palette.MODEL}; background:{palette.faded(palette.MODEL, 0.13)}; "
        "pointer-events:none"
    )
    return (
        f'<div style="position:relative; {style}"><div style="{zone}"></div>'
        f'<div style="width:{_LIMIT_AT}; padding-right:0.35rem">{words}</div></div>'
    )
