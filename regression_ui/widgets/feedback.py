"""How results, notes, errors and progress appear. Every text here is taken as plain."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx

from regression_core import InputError, Note
from regression_core.notes import Progress
from regression_ui import text
from regression_ui.figures.base import Figure

_QUIET_SECONDS = 0.4
_UPDATE_SECONDS = 0.1


def verdict(sentence: str) -> None:
    """The one sentence that says what a page's main chart shows."""
    with st.container(key="verdict"):
        st.markdown(text.markdown(sentence))


def caption(sentence: str) -> None:
    st.caption(text.markdown(sentence))


def show_notes(notes: Iterable[Note], most_in_view: int = 2) -> None:
    sentences = list(dict.fromkeys(note.text for note in notes))
    folded = len(sentences) > most_in_view
    if sentences:
        with st.expander(f"{len(sentences)} notes") if folded else st.container(gap=None):
            for sentence in sentences:
                st.caption(f":material/info: {text.markdown(sentence)}")


def chart(figure: Figure, **more: Any) -> Any:
    """A still chart. Further arguments go to `st.plotly_chart`."""
    height = figure["layout"]["height"]
    return st.plotly_chart(figure, height=height, config={"displaylogo": False}, **more)


@contextmanager
def explained() -> Iterator[None]:
    """Shows a refusal in place of the rest of this section."""
    try:
        yield
    except InputError as error:
        st.warning(text.markdown(str(error)), icon=":material/info:")


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar that appears only if the work lasts. Each update lets a changed control cut in."""
    place, due, furthest = st.empty(), time.monotonic() + _QUIET_SECONDS, 0.0

    def report(done: float) -> None:
        nonlocal due, furthest
        furthest = min(max(done, furthest), 1.0)
        if time.monotonic() >= due:
            place.progress(furthest, text.markdown(label))
            due = time.monotonic() + _UPDATE_SECONDS

    # Some work, such as compiling a solver, has nothing to report until it is done.
    silence = threading.Timer(2 * _QUIET_SECONDS, report, [0.0])
    add_script_run_ctx(silence).start()
    try:
        yield report
    finally:
        silence.cancel()
        silence.join()
        place.empty()
