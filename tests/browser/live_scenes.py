"""The Streamlit script that test_live_chart.py drives: one scene for each `?view=`."""

import time
from contextlib import nullcontext

import numpy as np
import streamlit as st

from regression_ui import live
from regression_ui.live.mount import live_chart
from regression_ui.preload import preload

preload()

AXES = {"xaxis": {"range": [0, 20]}, "yaxis": {"range": [0, 20]}}
STEPS = np.arange(20.0)
HEIGHTS = STEPS[:, None] ** 2 + STEPS**2
PIZZA = [(6, 7), (8, 9), (10, 13), (14, 17.5), (18, 18)]


def playback():
    contour = {"data": [{"type": "contour", "z": HEIGHTS, "showscale": False}], "layout": AXES}
    log = {"layout": AXES | {"xaxis": {"type": "log", "range": [2, 0]}}}
    panels = [
        live.Panel(contour, [live.Trail(STEPS, STEPS, colour="#FF0000")], tool=live.Pick()),
        live.Panel(log, [live.Trail(STEPS + 1, 1e15**STEPS)], tool=live.Scrub(STEPS + 1)),
    ]
    captions = [f"<b>{frame}</b>" for frame in range(20)]
    start = 7 if st.checkbox("Another scene") else 2
    scene = live.Scene(panels, live.Frames(20, start=start, captions=captions, marks={15: "best"}))
    st.download_button("Download", lambda: live.standalone_html(scene, "Scene"), "scene.html")
    with st.container() if st.checkbox("In a box") else nullcontext():
        reply = live_chart(scene, key="playback")
    if reply.picked:
        st.session_state.picked = reply.picked
    st.text(f"frame {reply.frame}")
    st.text("picked {:.2f} {:.2f}".format(*st.session_state.get("picked", (0, 0))))


def surface():
    figure = {"data": [{"type": "surface", "z": HEIGHTS}], "layout": {"scene": {}}}
    trail = live.Trail(STEPS, STEPS, 2 * STEPS**2, colour="#FF0000")
    label = "Second" if st.checkbox("Another scene") else "First"
    live_chart(
        live.Scene([live.Panel(figure, [trail])], live.Frames(20, start=15), label=label),
        key="surface",
    )


def drag():
    x, y = np.transpose(PIZZA)
    tool = live.DragLine(x[:2], y[:2], live.LineSums.of(x, y))
    live_chart(live.Scene([live.Panel({"layout": AXES}, tool=tool)]), key="drag")


def edit():
    points = st.session_state.setdefault("points", list(PIZZA))
    x, y = np.transpose(points)
    scene = live.Scene(
        [live.Panel({"layout": AXES}, tool=live.EditPoints(x, y, live.LineSums.of(x, y)))]
    )
    if change := live_chart(scene, key="edit").edit:
        kept = [] if change.action == "delete" else [(change.x, change.y)]
        points[change.index : change.index + 1] = kept
        time.sleep(0.3)  # A slow server, which quick edits overtake.
        st.rerun()
    st.text(" ".join(f"({across:.0f}, {up:.0f})" for across, up in points))


{view.__name__: view for view in (playback, surface, drag, edit)}[st.query_params["view"]]()
