"""What every page has: a heading, lazy sections, the Keep button and a way on."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import streamlit as st

from regression_core import ModelSpec
from regression_core.naming import model_name
from regression_core.notes import counted, listed
from regression_ui import text
from regression_ui.navigation import STOPS, navigate, script_of
from regression_ui.widgets import controls
from regression_ui.widgets.feedback import explained
from regression_ui.workspace import Workspace, session


@contextmanager
def page(name: str) -> Iterator[Workspace]:
    """Wraps a page's body. An InputError inside it becomes a message."""
    if not session.has_started():
        # On a server that has just started, Streamlit runs a linked page without app.py.
        navigate()
        st.rerun()
    workspace, stop = session.current(), STOPS[name]
    with st.container(horizontal=True, vertical_alignment="bottom", key="heading"):
        st.title(stop.title, anchor=False, width="content")
        st.caption(stop.question, width="content")
    # Always there, so that a complaint does not shift, and so reset, the charts below it.
    complaint = st.container(key="complaint")
    if workspace.complaint:
        complaint.error(text.markdown(workspace.complaint), icon=":material/error:")
        workspace.complaint = None
    with explained():
        yield workspace
    following = list(STOPS)[list(STOPS).index(name) + 1 :]
    if following:
        label = f"Next: **{STOPS[following[0]].title}**. {STOPS[following[0]].question}"
        st.page_link(script_of(following[0]), label=label, icon=":material/arrow_forward:")


def tabs(name: str, sections: Mapping[str, Callable[[], None]]) -> None:
    """Runs only the open section. `name` is the setting that remembers which one that is."""
    bound = controls.setting(name, next(iter(sections)))
    shown = st.tabs(list(sections), **bound.widget(bound.value in sections))
    for tab, section in zip(shown, sections.values(), strict=True):
        if tab.open:
            with tab, explained():
                section()


def keep_button(page_name: str, spec: ModelSpec, refusal: str | None = None) -> None:
    """Sends the model to the comparison, unless there is a `refusal` to show instead."""
    workspace = session.current()
    kept = workspace.is_kept(spec)
    # A callback would keep the last run's model, though the click may come with a changed control.
    clicked = st.button(
        "Kept for comparison" if kept else "Keep this model",
        key="keep",
        type="primary",
        icon=":material/check:" if kept else ":material/bookmark_add:",
        disabled=kept or refusal is not None,
        help=text.markdown(refusal) if refusal else None,
    )
    if clicked and refusal is None:
        workspace.attempt(workspace.keep, _name(workspace, spec), spec, page_name)
        st.rerun()


def _name(workspace: Workspace, spec: ModelSpec) -> str:
    features = spec.form.features
    if set(features) == set(workspace.form.features):
        return model_name(spec)
    some = listed(features) if len(features) <= 2 else counted(len(features), "feature")
    return f"{model_name(spec)}, on {some}"
