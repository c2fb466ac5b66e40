"""A scene on a Streamlit page, once `preload` has sent for plotly.js."""

import hashlib
from dataclasses import dataclass
from typing import Any

import streamlit as st

from regression_ui.live import assets
from regression_ui.live.payload import encode
from regression_ui.live.scene import Scene
from regression_ui.live.tools import Edit


@dataclass(frozen=True)
class Reply:
    """What the user did to this very scene. Answers to an earlier scene are never passed on."""

    frame: int
    """Where the scrubber was last released or paused; at first, the scene's start."""
    picked: tuple[float, float] | None
    """From a `Pick` tool, for one run only."""
    edit: Edit | None
    """From an `EditPoints` tool, for one run only."""


def live_chart(scene: Scene, *, key: str, opening: int | None = None) -> Reply:
    """Show the scene. While it is unchanged, reruns leave its frame and playback alone.

    A scene that differs in anything opens on its own start frame, so do not build one from the
    frame returned here. To reopen on a remembered frame, give it as `opening`: it stands in for the
    start, but changing it leaves a scene that is on show alone. After storing a pick or an edit,
    call `st.rerun()` to show its effect.
    """
    encoded = encode(scene)
    digest = hashlib.sha256(encoded.encode()).hexdigest()[:16]
    # Registering is cheap, and each runtime (a server, a test) has a registry of its own.
    component = st.components.v2.component(
        "live_chart", js=assets.script(), css=assets.stylesheet(), isolate_styles=False
    )
    data = {"key": key, "digest": digest, "scene": encoded, "opening": opening}
    result = component(
        key=key,
        data=data,
        on_frame_change=_listen,
        on_picked_change=_listen,
        on_edit_change=_listen,
    )

    def answer(name: str) -> Any:
        message = result.get(name)
        return message["value"] if message and message["digest"] == digest else None

    frame, picked, edit = answer("frame"), answer("picked"), answer("edit")
    start = opening if opening is not None else scene.frames.start if scene.frames else 0
    return Reply(
        frame=int(start if frame is None else frame),
        picked=(float(picked[0]), float(picked[1])) if picked else None,
        edit=Edit(edit["action"], edit["index"], float(edit["x"]), float(edit["y"]))
        if edit
        else None,
    )


def _listen() -> None:
    """Streamlit passes on only those messages that have a callback."""
