"""Which model is best, and how do I take it with me?"""

import streamlit as st

from regression_ui.views.evaluate import details, ranking
from regression_ui.views.evaluate.exporting import choose_export, show_downloads, show_usage
from regression_ui.views.evaluate.managing import show_kept_models
from regression_ui.views.evaluate.predicting import show_prediction, show_saved_model
from regression_ui.widgets.page import page, tabs

with page("evaluate_export") as workspace:
    problem = workspace.problem
    with_test = ranking.show_controls(workspace)
    comparison = ranking.compare_kept(workspace)
    ranking.show_standings(problem, comparison, with_test)

    chart, side = st.columns([1.25, 1])
    with chart:
        ranking.show_chart(problem, comparison)
    with side, st.container(border=True):
        export = choose_export(problem, comparison)
        show_downloads(export, comparison, with_test)
    ranking.show_out_of_date(workspace, comparison)

    tabs(
        "evaluate_export.tab",
        {
            "Fold by fold": lambda: details.show_folds(comparison),
            "Errors": lambda: details.show_errors(export, comparison),
            "Coefficients": lambda: details.show_coefficients(comparison),
            "Kept models": lambda: show_kept_models(workspace, comparison),
            "Use the .pkl": lambda: show_usage(export),
            "Predict new rows": lambda: show_prediction(export),
            "Load a saved model": lambda: show_saved_model(problem),
        },
    )
