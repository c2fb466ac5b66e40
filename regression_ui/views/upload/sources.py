"""Getting data in: a file, an example, or the keyboard."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from regression_core import InputError, read_table
from regression_core.examples import CATALOGUE, Entry
from regression_core.examples.catalogue import MAX_ROWS, MIN_ROWS
from regression_ui import text
from regression_ui.views.upload.grid import typing_grid
from regression_ui.views.upload.reading import reading_options
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import ExampleChoice, Source, Upload, Workspace, archive, session


def get_data(workspace: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.file_uploader(
            "Upload a table or a saved workspace",
            label_visibility="collapsed",
            **session.watch_widget("upload", partial(_receive, workspace)),
        )
        examples = controls.setting("upload_data.examples", False)
        with st.popover("Examples", icon=":material/school:", **examples.widget()) as popover:
            if popover.open:
                _example_list(workspace)
        typing = controls.toggle("Type or paste", controls.setting("upload_data.typing", False))
    with st.container():
        if workspace.upload and not workspace.upload.refusal:
            _read(workspace, workspace.upload)
        if workspace.upload:
            _show_refusal(workspace, workspace.upload)
        if typing:
            typing_grid(workspace)


def about_example(workspace: Workspace) -> None:
    """Its credit and, if it is generated, the controls that draw it again."""
    choice = workspace.source.choice
    if choice is None:
        return
    entry = CATALOGUE[choice.key]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(text.markdown(f"{entry.description} {entry.credit}"), width="stretch")
        if entry.generated:
            with controls.popover("Draw again", icon=":material/casino:"):
                _generator_controls(workspace, entry, choice)


def _receive(workspace: Workspace, file: UploadedFile | None) -> None:
    workspace.upload = Upload(file.name, file.getvalue()) if file else None


def _read(workspace: Workspace, upload: Upload) -> None:
    """Runs in the page, not in a callback, so that it can show its progress."""
    try:
        if upload.name.endswith(archive.ENDING):
            workspace.replace_contents(archive.load(upload.data))
        else:
            _read_table(workspace, upload)
    except InputError as error:
        workspace.upload = replace(upload, refusal=str(error))
    else:
        st.rerun()


def _read_table(workspace: Workspace, upload: Upload) -> None:
    with feedback.progress_bar(f"Reading {upload.name}") as progress:
        table = read_table(upload.data, upload.name, upload.options, progress=progress)
    if upload.typed:
        table = replace(table, reading=replace(table.reading, format="frame"))
    old = workspace.source
    new = Source(table, file=upload.data, options=upload.options, typed=upload.typed)
    if upload.data is not old.file:
        workspace.load(new)
        return
    if old.test and old.test_file:
        test = read_table(old.test_file, old.test.name, like=table.reading)
        new = replace(new, test=test, test_file=old.test_file)
    same_rows = upload.options.sheet == old.options.sheet and table.frame.index.equals(
        old.table.frame.index
    )
    workspace.revise(replace(new, identity=old.identity) if same_rows else new)


def _show_refusal(workspace: Workspace, upload: Upload) -> None:
    message = f"{upload.name}: {upload.refusal} The data below is as it was."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.error(text.markdown(message), icon=":material/error:")
        if not upload.name.endswith(archive.ENDING):
            reading_options(workspace, upload, "Reading options")
        controls.button("Dismiss", _receive, workspace, None)


def _example_list(workspace: Workspace) -> None:
    real, generated = st.container(width=680).columns([1.25, 1])
    for entry in CATALOGUE.values():
        with generated if entry.generated else real, st.container(gap=None):
            icon = ":material/cloud_download:" if entry.download else None
            controls.button(
                entry.title, _open_example, workspace, entry.key, icon=icon, size="small"
            )
            feedback.caption(entry.description + ("" if entry.generated else f" {entry.credit}"))


def _open_example(workspace: Workspace, key: str) -> None:
    workspace.update_settings({"upload_data.examples": False})
    with st.spinner(f"Loading {CATALOGUE[key].title}"):
        workspace.load(Source.of_example(ExampleChoice(key)))


def _generator_controls(workspace: Workspace, entry: Entry, choice: ExampleChoice) -> None:
    def bound(field: str, default: float | None) -> controls.Binding[float | None]:
        def redraw(value: Any) -> None:
            workspace.restore_points()
            workspace.revise(Source.of_example(replace(choice, **{field: value})))

        value = getattr(choice, field)
        return controls.Binding(
            f"example.{field}", default if value is None else value, default, redraw
        )

    controls.number("Rows", bound("rows", entry.rows), MIN_ROWS, MAX_ROWS, step=10)
    meaning = "The standard deviation of the noise around the true curve."
    controls.number("Noise", bound("noise", entry.noise), 0.0, 1e6, step=0.1, help=meaning)
    controls.number("Seed", bound("seed", 0), 0, 2**32 - 1, help="Another seed, another sample.")
