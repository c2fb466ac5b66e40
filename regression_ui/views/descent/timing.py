"""Normal equation or descent? Every route is timed on this data, on request."""

import pandas as pd
import streamlit as st

from regression_core import Form
from regression_core.exploring.racing import space_of
from regression_core.exploring.routes import Routes, time_routes
from regression_core.notes import counted
from regression_ui import text
from regression_ui.views.descent.choices import setting
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import Workspace

_COLUMNS = {
    "Milliseconds": st.column_config.NumberColumn(format="%.2f"),
    "Training MSE": st.column_config.NumberColumn(format="%.8g"),
    "Above the least": st.column_config.NumberColumn(
        format="%.1e", help="The excess loss, as a share of the least possible."
    ),
}


def show_timing(workspace: Workspace, form: Form) -> None:
    st.markdown(
        "A direct route solves for the bottom at once. Its work grows with rows × terms². An "
        "epoch of descent costs only rows × terms, but it takes many, and stops near the bottom. "
        "Descent wins when terms run to many thousands, and is all there is for most other models."
    )
    problem, timed = workspace.problem, setting("timed", [], list[str])
    if timed.value != list(form.features):
        controls.button("Time every route", timed.save, form.features, icon=":material/timer:")
        return
    space = space_of(problem, form, True)
    with feedback.progress_bar("Timing every route") as progress:
        found = problem.memo.get((time_routes, form), lambda: time_routes(space, progress))
    _show_routes(found)
    sample = "a sample of " * (found.rows < len(space.rows))
    feedback.caption(
        f"One run each, at default settings, on {sample}{counted(found.rows, 'training row')} with "
        f"{counted(len(space.bowl().optimum), 'parameter')}, standardised. This app's descents "
        "first reduce the rows by QR, to find their rate and know when to stop; their times "
        "include that. Ridge has a negligible penalty."
    )


def _show_routes(found: Routes) -> None:
    routes = sorted(found.routes, key=lambda route: route.seconds)
    direct, stepwise = (next(r for r in routes if r.is_direct == kind) for kind in (True, False))
    times = [f"{r.name} ({text.number(1000 * r.seconds, 3)} ms)" for r in (direct, stepwise)]
    st.markdown(text.markdown("Quickest direct route: {}. Quickest in steps: {}.".format(*times)))
    table = pd.DataFrame(
        [
            (r.name, "Direct" if r.is_direct else "Steps", 1000 * r.seconds, r.mse, r.gap)
            for r in routes
        ],
        columns=["Route", "Kind", *_COLUMNS],
    )
    st.dataframe(table, column_config=_COLUMNS, hide_index=True, height="content")
