"""Closer looks at a comparison."""

import streamlit as st

from regression_core.comparison import Comparison
from regression_core.export import Export
from regression_ui import standings, text
from regression_ui.figures import comparison as figures
from regression_ui.views.evaluate.ranking import show_table
from regression_ui.widgets import feedback


def show_folds(comparison: Comparison) -> None:
    feedback.chart(figures.folds_figure(comparison))
    st.caption(
        "Each dot is one fold. Left of the line, that model beat the best one there. A lead that "
        "is small beside the scatter of the dots is within noise: other folds could reverse it."
    )


def show_errors(export: Export, comparison: Comparison) -> None:
    problem, chosen = export.problem, comparison[str(export.name)]
    overlay, residuals = st.columns([1.2, 1])
    with overlay:
        st.markdown("**Predicted against actual**")
        feedback.chart(figures.overlay_figure(problem, comparison, chosen.name))
    with residuals:
        st.markdown("**Residuals**")
        feedback.chart(figures.residuals_figure(problem, comparison))
    st.caption(
        "Each training row is predicted by a model that was fitted without it. A long table is "
        "drawn as a sample with its worst rows. Click a name in the legend to show or hide it."
    )
    st.markdown(f"**The rows that {text.markdown(f'“{chosen.name}”')} predicts worst**")
    show_table(standings.worst_rows(problem, chosen.result))


def show_coefficients(comparison: Comparison) -> None:
    if figure := figures.coefficients_figure(comparison):
        feedback.chart(figure)
        st.caption(
            "Standard deviations of the target, per standard deviation of the term. "
            f"At most the {figures.MOST_TERMS} weightiest terms are drawn."
        )
    table = standings.coefficient_table(comparison)
    formats = dict.fromkeys(table.columns, st.column_config.NumberColumn(format="%.5g"))
    st.dataframe(table, column_config=formats, placeholder="–")
    st.caption("In the data's own units; for a log target, in those of its logarithm.")
