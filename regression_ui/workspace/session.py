"""The one module that touches Streamlit's session state."""

import gc
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, cast

import streamlit as st

from regression_ui.workspace.links import follow_link, link_of
from regression_ui.workspace.store import Store
from regression_ui.workspace.workspace import Workspace

_SWEEP_SECONDS = 60
_IS_FOLDED = ContextVar("is_folded", default=False)
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def start(page: str) -> Workspace:
    """The visitor's workspace. On a first run it comes from before a refresh, or from a link."""
    if not has_started():
        token, workspace = _store().open(st.context.cookies.get(_cookie_name()))
        workspace.attempt(follow_link, workspace, page, st.query_params.to_dict())
        st.session_state["token"], st.session_state["workspace"] = token, workspace
    return current()


def has_started() -> bool:
    return "workspace" in st.session_state


def current() -> Workspace:
    return cast(Workspace, st.session_state["workspace"])


def finish(page: str) -> None:
    """Leave the browser two ways back: a secret token for a refresh, and for an example a link."""
    component = st.components.v2.component("way_back", js=_SCRIPT)
    component(key="way_back", data={"name": _cookie_name(), "token": st.session_state["token"]})
    link = link_of(current(), page)
    if link != st.query_params.to_dict():
        st.query_params.from_dict(link)


@contextmanager
def folded() -> Iterator[None]:
    """For widgets in a popover or an expander. The browser builds them only when it opens.

    They would then show their own defaults, unless their value came with the latest run.
    """
    outer = _IS_FOLDED.set(True)
    try:
        yield
    finally:
        _IS_FOLDED.reset(outer)


def bind_widget(key: str, value: Any, save: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and hand each change to `save`."""
    # Sending an unchanged value again would undo what the user is doing to the widget right now.
    if _IS_FOLDED.get() or key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return watch_widget(key, save)


def watch_widget(key: str, save: Callable[[Any], None]) -> dict[str, Any]:
    """The same for a widget whose value cannot be set, such as an uploader."""
    return {"key": key, "on_change": lambda: current().attempt(save, st.session_state[key])}


def _cookie_name() -> str:
    # Cookies ignore the port, and two servers on one machine must not overwrite each other's.
    return f"regression_explorer_{st.get_option('server.port')}"


@st.cache_resource(show_spinner=False)
def _store() -> Store:
    store = Store()

    def sweep_for_ever() -> None:
        while True:
            time.sleep(_SWEEP_SECONDS)
            # A problem and its results refer to each other, so only the collector frees them.
            gc.collect()
            store.sweep()

    threading.Thread(target=sweep_for_ever, name="workspace-sweeper", daemon=True).start()
    return store
