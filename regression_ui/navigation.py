"""The six pages, in the order in which they are walked."""

from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import Page

from regression_ui.locations import APP_FOLDER


@dataclass(frozen=True)
class Stop:
    title: str
    question: str


STOPS = {
    "upload_data": Stop(
        "Upload data", "Was my file read right, and what am I predicting from what?"
    ),
    "fit_line": Stop("Fit a line", "What does least squares say, and can I trust it?"),
    "gradient_descent": Stop(
        "Gradient descent", "How does a model learn, and why did mine crawl or blow up?"
    ),
    "overfitting": Stop("Overfitting", "How flexible should the curve be?"),
    "regularization_path": Stop(
        "Regularization path", "How much shrinkage, and which features survive?"
    ),
    "evaluate_export": Stop(
        "Evaluate and export", "Which model is best, and how do I take it with me?"
    ),
}
FIRST = next(iter(STOPS))


def script_of(name: str) -> Path:
    return APP_FOLDER / "pages" / f"{name}.py"


def navigate() -> tuple[str, Page]:
    """Show the navigation, and return the page that is asked for, with its name."""
    # No icons: the browser would fetch one from Google to use as the favicon.
    pages = [
        st.Page(script_of(n), title=stop.title, default=n == FIRST) for n, stop in STOPS.items()
    ]
    page = st.navigation(pages)
    return page.url_path or FIRST, page
