"""Renaming, reopening and removing the kept models."""

from functools import partial

import streamlit as st

from regression_core.comparison import Comparison
from regression_ui import standings, text
from regression_ui.navigation import STOPS, script_of
from regression_ui.views.evaluate.exporting import CHOSEN
from regression_ui.views.evaluate.ranking import named_models
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import KeptModel, Workspace


def show_kept_models(workspace: Workspace, comparison: Comparison) -> None:
    if not workspace.kept:
        st.caption(
            "None yet. Press “Keep this model” on another page, or compare the usual models."
        )
    for name, model in named_models(workspace).items():
        naming, about, actions = st.columns([1.1, 1.6, 1], vertical_alignment="center")
        with naming:
            rename = partial(_rename, workspace, model.name)
            bound = controls.Binding(f"name of {model.name}", model.name, model.name, rename)
            label = f"Name of {text.markdown(model.name)}"
            controls.text(label, bound, label_visibility="collapsed", max_chars=80)
        with about:
            if reason := comparison.out_of_date.get(name):
                feedback.caption(f"Out of date. {reason}")
            else:
                feedback.caption(standings.settings_of(comparison[name].result))
        with actions, st.container(horizontal=True):
            controls.button("Remove", workspace.remove, model.name, key=f"remove {model.name}")
            _reopen(workspace, model)


def _rename(workspace: Workspace, old: str, new: str) -> None:
    """The model to take away is chosen by its name, and must stay the same model."""
    name = workspace.rename(old, new)
    if workspace.setting(CHOSEN, "") == old:
        workspace.update_settings({CHOSEN: name})


def _reopen(workspace: Workspace, model: KeptModel) -> None:
    if model.page not in STOPS:
        return
    where = f"Go to “{STOPS[model.page].title}”, with its controls as they were."
    if controls.button("Reopen", workspace.reopen, model, key=f"reopen {model.name}", help=where):
        st.switch_page(script_of(model.page))
