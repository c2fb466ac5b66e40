"""What is predicted from what."""

from dataclasses import replace
from typing import Any

import streamlit as st

from regression_core import InputError, Preparation, Problem
from regression_core.exploring.profile import profile
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import Workspace

_STATISTICS = {"mean": "Mean", "sd": "SD", "min": "Min", "median": "Median", "max": "Max"}


def prepared(workspace: Workspace, field: str) -> controls.Binding[Any]:
    """A field of the preparation, for a control to show and change."""
    value = getattr(workspace.preparation, field)
    return controls.Binding(
        f"data.{field}", value, value, lambda new: workspace.prepare(**{field: new})
    )


def choose_target(workspace: Workspace) -> None:
    bound = replace(prepared(workspace, "target"), save=lambda name: _retarget(workspace, name))
    with st.container(horizontal=True, vertical_alignment="center", border=True, key="target"):
        st.markdown("**Target**: what do you want to predict?", width="content")
        columns = workspace.source.table.columns
        controls.select("Target", bound, columns, label_visibility="collapsed", width=300)
        controls.toggle(
            "Log target",
            prepared(workspace, "log_target"),
            help="Fits the logarithm, so that effects are percentages: good for prices and other "
            "skewed, positive targets. Predictions come back in the original units.",
        )


def show_columns(workspace: Workspace) -> None:
    table, problem = workspace.source.table, workspace.problem
    others = [name for name in table.columns if name != problem.target_name]
    features = _as_list(workspace, "features", problem.form.features)
    controls.multiselect("Features", features, others, help="What the models predict from.")
    with st.container(horizontal=True):
        codes = [name for name in others if table.kind(name) != "text"]
        controls.multiselect(
            "Numbers that are really categories",
            _as_list(workspace, "categorical", workspace.preparation.categorical),
            codes,
            placeholder="None",
            help="For codes such as 1 = USA, 2 = Europe, 3 = Japan. Each level gets its own term.",
        )
        controls.select(
            "Row label",
            prepared(workspace, "label"),
            {None: "Row number only"} | {name: name for name in table.columns},
            help="Names the rows in charts and in lists of influential rows.",
        )
        controls.select(
            "Rows with a missing feature",
            prepared(workspace, "missing"),
            {"impute": "Keep, and fill in", "drop": "Leave out"},
            help="A missing number takes the training median. A missing category is its own level.",
        )
    _profile_table(workspace)


def _as_list(
    workspace: Workspace, field: str, names: tuple[str, ...]
) -> controls.Binding[list[str]]:
    def save(chosen: list[str]) -> None:
        if field == "features" and not chosen:
            # Emptying the box is how people start a short list: begin it with the first feature.
            chosen = list(names[:1])
        workspace.prepare(**{field: tuple(chosen)})

    return controls.Binding(f"data.{field}", list(names), [], save)


def _retarget(workspace: Workspace, target: str) -> None:
    """The other choices stay wherever they still make sense."""
    old: Preparation = workspace.preparation
    features = tuple(name for name in old.features or () if name != target) or None
    categorical = tuple(name for name in old.categorical if name != target)
    try:
        workspace.prepare(target=target, features=features, categorical=categorical)
    except InputError as error:
        if error.code != "log_target":
            raise
        workspace.prepare(
            target=target, features=features, categorical=categorical, log_target=False
        )


def _profile_table(workspace: Workspace) -> None:
    table = workspace.source.table
    with feedback.progress_bar("Describing the columns") as progress:
        described = table.memo.get(profile, lambda: profile(table, progress))
    shown = described.dropna(axis="columns", how="all").reset_index(names="column")
    shown.insert(1, "role", [_role(workspace.problem, name) for name in table.columns])
    config = st.column_config
    columns = {
        name: config.NumberColumn(title, format="%.5g") for name, title in _STATISTICS.items()
    }
    columns |= {
        name: config.Column(name.capitalize())
        for name in ("column", "role", "kind", "missing", "values")
    }
    columns["histogram"] = config.BarChartColumn("Histogram", width=110, y_min=0, color="blue")
    st.dataframe(shown, hide_index=True, column_config=columns, placeholder="")
    st.caption("Over all the rows of the table.")


def _role(problem: Problem, name: str) -> str:
    if name == problem.target_name:
        return "target"
    if name not in problem.form.features:
        return "label" if name == problem.preparation.label else "left out"
    return "category" if problem.is_category(name) else "feature"
