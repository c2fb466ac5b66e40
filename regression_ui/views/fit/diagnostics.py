"""The four diagnostic plots, the most influential rows, and excluding rows from training."""

import numpy as np
import pandas as pd
import streamlit as st

from regression_core import Diagnostics, Fit, diagnose
from regression_core.arrays import Indices
from regression_core.exploring.findings import FINE
from regression_core.notes import counted, listed
from regression_ui import text
from regression_ui.figures.base import thinning_note
from regression_ui.figures.diagnostics import TITLES, diagnostic_plots
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import Workspace

_LISTED = 10


def show_diagnostics(workspace: Workspace, fitted: Fit) -> None:
    with feedback.progress_bar("Examining the residuals") as progress:
        found = diagnose(fitted.problem, fitted.spec.form, progress)
    plots = diagnostic_plots(found)
    complete = " with no blank number" * found.fit.spec.form.complete_rows_only
    feedback.caption(
        f"On the {counted(len(found.rows), 'training row')}{complete}. "
        + thinning_note(len(plots.drawn), len(found.rows))
    )
    # A selection holds positions, which mean other rows once the fit has changed.
    version = hash((workspace.source.identity, workspace.preparation, fitted.spec))
    selected, above = [], st.container()
    for name, column in zip(TITLES, [*st.columns(2), *st.columns(2)], strict=True):
        finding = getattr(plots.findings, name)
        with column:
            st.markdown(f"**{TITLES[name]}**")
            event = feedback.chart(plots.figures[name], on_select="rerun", key=f"{name}{version}")
            icon = (
                ":green[:material/check:]" if finding.code == FINE else ":orange[:material/flag:]"
            )
            st.markdown(f"{icon} {text.markdown(finding.text)}")
        selected += [plots.drawn[point["point_index"]] for point in event.selection.points]
    selected += list(_influential_rows(found, f"influential{version}"))
    numbers = fitted.problem.row_numbers(found.rows[np.unique(selected).astype(int)])
    with above:
        _exclude_button(workspace, numbers, "above")
    _exclusion(workspace, numbers)


def _influential_rows(found: Diagnostics, key: str) -> Indices:
    st.markdown("**Most influential rows**")
    top = found.most_influential(_LISTED)
    table = pd.DataFrame(
        {
            "Row": found.fit.problem.row_names(found.rows[top]),
            "Cook's distance": found.cooks_distance[top],
            "Leverage": found.leverage[top],
            "Fitted": found.fitted[top],
            "Residual": found.residuals[top],
        }
    )
    formats = {name: st.column_config.NumberColumn(format="%.5g") for name in table.columns[1:]}
    event = st.dataframe(
        table, hide_index=True, column_config=formats, placeholder="–", on_select="rerun", key=key
    )
    return top[event.selection.rows]


def _exclude_button(workspace: Workspace, numbers: Indices, place: str) -> None:
    rows = numbers.tolist()
    label = f"Exclude {counted(len(rows), 'row') if rows else 'selected rows'} from training"
    controls.button(label, workspace.exclude, rows, disabled=not rows, key=f"exclude {place}")


def _exclusion(workspace: Workspace, numbers: Indices) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        _exclude_button(workspace, numbers, "below")
        if workspace.excluded:
            controls.button("Undo", workspace.undo_exclusion, icon=":material/undo:")
    st.caption(
        "Tick rows above, or drag a box over points in a plot. An excluded row is still scored "
        "in its validation fold, so excluding an awkward one cannot flatter the model."
    )
    if workspace.excluded:
        st.caption(f"Excluded so far, by row number: {listed(workspace.excluded, 200)}.")
