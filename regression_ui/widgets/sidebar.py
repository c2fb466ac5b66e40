"""The sidebar: which data every page is showing."""

import streamlit as st

from regression_core.examples import CATALOGUE
from regression_core.notes import counted, listed
from regression_ui import palette, text
from regression_ui.widgets import controls
from regression_ui.workspace import ExampleChoice, Source, Workspace, archive


def sidebar(workspace: Workspace) -> None:
    with st.sidebar:
        _data_switch(workspace)
        _summary(workspace)
        _exclusions(workspace)
        _save_button(workspace)


def _data_switch(workspace: Workspace) -> None:
    choice, own = workspace.source.choice, workspace.contents.own_work
    chosen = choice.key if choice else None
    options: dict[str | None, str] = {}
    if own or not choice:
        options[None] = (own.source if own else workspace.source).table.name
    for key, entry in CATALOGUE.items():
        if not entry.download or key == chosen:
            options[key] = entry.title

    def switch(key: str | None) -> None:
        if key is not None:
            workspace.load(Source.of_example(ExampleChoice(key)))
        elif own:
            workspace.resume(own)

    controls.select(
        "Data: an example" if choice else "Data: your own",
        controls.Binding("sidebar.data", chosen, chosen, switch),
        options,
        help="Every page shows this table. Your own stays in the list while you try an example.",
    )


def _summary(workspace: Workspace) -> None:
    problem, features = workspace.problem, workspace.problem.form.features
    inputs = listed(features) if len(features) <= 2 else counted(len(features), "feature")
    lines = [
        f"Predicting **{text.markdown(problem.target_name)}** from {text.markdown(inputs)}",
        f'<span style="color:{palette.TRAIN}">●</span> '
        + counted(len(problem.rows.train), "training row"),
        f'<span style="color:{palette.VALIDATION}">●</span> '
        + counted(problem.rows.fold_count, "validation fold"),
        f'<span style="color:{palette.TEST}">●</span> '
        + counted(len(problem.rows.test), "test row"),
    ]
    st.caption(lines[0])
    st.caption("  \n".join(lines[1:]), unsafe_allow_html=True)
    if workspace.kept:
        st.caption(f"{counted(len(workspace.kept), 'model')} kept for comparison")


def _exclusions(workspace: Workspace) -> None:
    if excluded := workspace.excluded:
        st.caption(f"Excluded from training: row{'s' * (len(excluded) > 1)} {listed(excluded, 12)}")
        controls.button("Undo last exclusion", workspace.undo_exclusion, icon=":material/undo:")
    if workspace.contents.work.unedited:
        st.caption("You have moved, added or deleted points.")
        controls.button("Restore the points", workspace.restore_points, icon=":material/undo:")


def _save_button(workspace: Workspace) -> None:
    refusal = archive.refusal(workspace.contents)
    st.download_button(
        "Save workspace",
        lambda: archive.save(workspace.contents),
        f"regression{archive.ENDING}",
        "application/zip",
        on_click="ignore",
        icon=":material/save:",
        type="tertiary",
        disabled=refusal is not None,
        help=refusal
        or "One file with your data, settings and kept models. Upload it to carry on from here.",
    )
