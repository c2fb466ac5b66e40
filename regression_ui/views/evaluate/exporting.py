"""Choosing the model to take away, and its downloads. Each file is built only on its click."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from regression_core import Problem
from regression_core.comparison import Comparison
from regression_core.export import (
    Export,
    data_csv,
    file_name,
    has_file,
    script,
    to_json,
    to_pickle,
    usage,
)
from regression_ui.report import report
from regression_ui.widgets import controls

CHOSEN = "evaluate_export.model"
_PICKLE = "model.pkl"


def choose_export(problem: Problem, comparison: Comparison) -> Export:
    recommended = comparison.recommended.name
    options: dict[str | None, str] = {None: f"★ {recommended}"}
    options |= {s.name: s.name for s in comparison.standings if s.name != recommended}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound = controls.setting(CHOSEN, None, str | None)
        name = controls.select("**Model to take with you**", bound, options) or recommended
        refit = len(problem.rows.test) > 0 and controls.toggle(
            "Refit on all rows",
            controls.setting("evaluate_export.refit", False),
            help="Learn from the test rows too. No rows are then left to test this model on.",
        )
    return Export(problem, comparison[name].result.spec, name, refit)


def show_downloads(export: Export, comparison: Comparison, with_test: bool) -> None:
    table = export.problem.table
    download(
        f"Download {_PICKLE}",
        _PICKLE,
        lambda: to_pickle(export.document()),
        "A scikit-learn Pipeline that predicts from your raw columns, without this app.",
        type="primary",
        width="stretch",
        icon=":material/download:",
    )
    with st.container(horizontal=True):
        lasting = "The model's lasting form, which every later release opens."
        download(
            ".json", "model.json", lambda: to_json(export.document()), lasting, width="stretch"
        )
        refits = "A short scikit-learn script that refits this model from your file."
        download(".py script", "model.py", lambda: script(export), refits, width="stretch")
        download(
            ".html report",
            "report.html",
            lambda: report(export, comparison, with_test),
            "One printable page that works offline. It shows data points.",
            width="stretch",
        )
        if not has_file(table):
            reads = "This table as the file that the script reads."
            download(".csv data", file_name(table), lambda: data_csv(table), reads, width="stretch")
    with_points = "The report holds" if has_file(table) else "The report and the .csv hold"
    st.caption(f"Fitted on {export.fitted_on}. {with_points} data points.")


def show_usage(export: Export) -> None:
    st.caption(
        "The file holds only scikit-learn's own steps. Load it with these versions, "
        "and keep the .json as the lasting copy. Never load a .pkl from someone you do not trust."
    )
    st.code(usage(export, _PICKLE), "python")


def download(
    label: str, name: str, build: Callable[[], bytes | str], about: str, **more: Any
) -> None:
    st.download_button(label, build, name, help=about, on_click="ignore", **more)
