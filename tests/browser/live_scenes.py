"""The Streamlit script that test_live_chart.py drives: one scene for each `?view=`."""

import time
from contextlib import nullcontext

import numpy as np
import streamlit as st

from regression_ui.live import (
    DragLine,
    EditPoints,
    Frames,
    LineSums,
    Panel,
    Pick,
    Scene,
    Scrub,
    Trail,
    standalone_html,
)
from regression_ui.live.mount import live_chart

AXES = {"xaxis": {"range": [0, 20]}, "yaxis": {"range": [0, 20]}}
STEPS = np.arange(20.0)
HEIGHTS = STEPS[:, None] ** 2 + STEPS**2
PIZZA = [(6, 7), (8, 9), (10, 13), (14, 17.5), (18, 18)]


def playback():
    contour = {"data": [{"type": "contour", "z": HEIGHTS, "showscale": False}], "layout": AXES}
    log = {"layout": AXES | {"xaxis": {"type": "log", "range": [2, 0]}}}
    panels = [
        Panel(contour, [Trail(STEPS, STEPS, colour="#FF0000")], tool=Pick()),
        Panel(log, [Trail(STEPS + 1, 1e15**STEPS)], tool=Scrub(STEPS + 1)),
    ]
    captions = [f"<b>{frame}</b>" for frame in range(20)]
    start = 7 if st.checkbox("Another scene") else 2
    scene = Scene(panels, Frames(20, start=start, captions=captions, marks={15: "best"}))
    st.download_button("Download", lambda: standalone_html(scene, "Scene"), "scene.html")
    with st.container() if st.checkbox("In a box") else nullcontext():
        reply = live_chart(scene, key="playback")
    if reply.picked:
        st.session_state.picked = reply.picked
    st.text(f"frame {reply.frame}")
    st.text("picked {:.2f} {:.2f}".format(*st.session_state.get("picked", (0, 0))))


def surface():
    figure = {"data": [{"type": "surface", "z": HEIGHTS}], "layout": {"scene": {}}}
    trail = Trail(STEPS, STEPS, 2 * STEPS**2, colour="#FF0000")
    label = "Second" if st.checkbox("Another scene") else "First"
    live_chart(Scene([Panel(figure, [trail])], Frames(20, start=15), label=label), key="surface")


def drag():
    x, y = np.transpose(PIZZA)
    tool = DragLine(x[:2], y[:2], LineSums.of(x, y))
    live_chart(Scene([Panel({"layout": AXES}, tool=tool)]), key="drag")


def edit():
    points = st.session_state.setdefault("points", list(PIZZA))
    x, y = np.transpose(points)
    scene = Scene([Panel({"layout": AXES}, tool=EditPoints(x, y, LineSums.of(x, y)))])
    if change := live_chart(scene, key="edit").edit:
        kept = [] if change.action == "delete" else [(change.x, change.y)]
        points[change.index : change.index + 1] = kept
        time.sleep(0.3)  # A slow server, which quick edits overtake.
        st.rerun()
    st.text(" ".join(f"({across:.0f}, {up:.0f})" for across, up in points))


{view.__name__: view for view in (playback, surface, drag, edit)}[st.query_params["view"]]()
