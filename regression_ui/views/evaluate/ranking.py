"""The first screen: which models take part, and how they rank."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from regression_core import ModelSpec, Problem
from regression_core.comparison import BASELINE_NAME, Comparison, compare, usual_models
from regression_core.naming import distinct, model_name
from regression_core.notes import counted
from regression_ui import standings, text
from regression_ui.figures.comparison import ranking_figure
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import KeptModel, Workspace

_STALE_ROWS = "It excludes rows of another table."
_ROW_HEIGHT = 30
_MOST_ROWS_IN_VIEW = 10
_MEANINGS = {
    "Verdict": "Recommended is the simplest model whose gap to the best is within noise.",
    "Validation RMSE": "The typical error on rows that the model was not fitted on.",
    "Validation MAE": "The mean size of an error. Large errors weigh less here than in RMSE.",
    "Validation R²": "1 for perfect predictions, 0 for predicting the mean, below 0 for worse.",
    "Training R²": "On the rows it was fitted on. Far above the validation R², it has overfitted.",
    "Terms": "The coefficients that are not zero, besides the intercept.",
}


def show_controls(workspace: Workspace) -> bool:
    """Returns whether the scores on the test rows are asked for."""
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.button(
            "Compare the usual models",
            _keep_usual_models,
            workspace,
            icon=":material/leaderboard:",
        )
        st.caption("Least squares, a polynomial, ridge, lasso, elastic net and stochastic descent.")
        return len(workspace.problem.rows.test) > 0 and controls.toggle(
            "Test rows",
            controls.setting("evaluate_export.test", False),
            help="Look once you have chosen a model. They never change the ranking.",
        )


def named_models(workspace: Workspace) -> dict[str, KeptModel]:
    """The kept models by their names in the comparison, where the baseline has its own."""
    names = distinct([BASELINE_NAME, *(model.name for model in workspace.kept)])[1:]
    return dict(zip(names, workspace.kept, strict=True))


def compare_kept(workspace: Workspace) -> Comparison:
    """The baseline and least squares on the prepared features always take part."""
    kept = named_models(workspace)
    stale = {name: _STALE_ROWS for name in kept if workspace.has_stale_rows(kept[name])}
    models = {name: model.spec for name, model in kept.items() if name not in stale}
    if not workspace.is_kept(line := ModelSpec(workspace.form)):
        name = model_name(line) + ", as prepared" * (model_name(line) in kept)
        models[distinct([*kept, name])[-1]] = line
    label = f"Cross-validating {counted(len(models) + 1, 'model')}"
    with feedback.progress_bar(label) as progress:
        comparison = compare(workspace.problem, models, progress)
    return replace(comparison, out_of_date=comparison.out_of_date | stale)


def show_standings(problem: Problem, comparison: Comparison, with_test: bool) -> None:
    feedback.verdict(standings.sentence(comparison))
    show_table(standings.standings_table(comparison), 2)
    feedback.caption(standings.method_note(problem, comparison))
    with st.container():
        if with_test:
            show_table(standings.table_of_test_scores(problem, comparison))
            feedback.caption(standings.note_on_test_scores(problem))


def show_chart(problem: Problem, comparison: Comparison) -> None:
    feedback.chart(ranking_figure(problem, comparison, max(235, 26 * len(comparison.standings))))


def show_out_of_date(workspace: Workspace, comparison: Comparison) -> None:
    kept = named_models(workspace)

    def remove_them() -> None:
        for name in kept.keys() & comparison.out_of_date.keys():
            workspace.remove(kept[name].name)

    with st.container():
        if comparison.out_of_date:
            count = counted(len(comparison.out_of_date), "model")
            with st.expander(f"Out of date, and so not ranked: {count}", icon=":material/history:"):
                for name, reason in comparison.out_of_date.items():
                    st.caption(f"**{text.markdown(name)}**: {text.markdown(reason)}")
                controls.button("Remove those that were kept", remove_them)


def show_table(table: pd.DataFrame, text_columns: int = 1) -> None:
    """Numbers that are already written out, set to the right."""
    columns = {
        name: st.column_config.TextColumn(
            help=_MEANINGS.get(name), alignment="left" if place < text_columns else "right"
        )
        for place, name in enumerate(table.columns)
    }
    height = 36 + _ROW_HEIGHT * min(len(table), _MOST_ROWS_IN_VIEW)
    st.dataframe(
        table, hide_index=True, column_config=columns, row_height=_ROW_HEIGHT, height=height
    )


def _keep_usual_models(workspace: Workspace) -> None:
    for spec in usual_models(workspace.problem, workspace.form):
        workspace.keep(model_name(spec), spec)
