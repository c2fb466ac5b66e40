"""Which rows train, validate and test."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from regression_core import InputError, Split, read_table
from regression_core.spec import SplitKind
from regression_core.splits import SMALL_TABLE
from regression_ui.figures.data import split_figure
from regression_ui.views.upload.preparation import prepared
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import Workspace, session

_KINDS: dict[SplitKind, str] = {
    "random": "Random",
    "none": "No test rows",
    "file": "Separate test file",
    "time": "Last in time",
    "group": "By group",
}
_WAITING = "upload_data.waiting_split"


def show_split(workspace: Workspace) -> None:
    split = workspace.preparation.split
    # A split by group or by file is not in force until its column or file has been given.
    kind = workspace.setting(_WAITING, None, SplitKind | None) or split.kind
    controls.segments(
        "Test rows",
        controls.Binding("split.kind", kind, split.kind, partial(_set_kind, workspace)),
        _KINDS,
        help="Test rows are kept from every fit and every choice. Split by time for forecasts, and "
        "by group when rows come in related sets, such as one patient's visits.",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if kind in ("time", "group"):
            _choose_column(workspace, kind)
        if kind == "file":
            _test_file(workspace)
        if kind != split.kind:
            return
        _sizes(workspace, split)
    problem = workspace.problem
    feedback.chart(problem.memo.get(split_figure, lambda: split_figure(problem)))
    controls.toggle(
        "Leave out repeated rows",
        prepared(workspace, "drop_duplicates"),
        help="Keeps only the first of rows that are the same in every column.",
    )


def _change(workspace: Workspace, **changes: Any) -> None:
    workspace.prepare(split=replace(workspace.preparation.split, **changes))
    workspace.update_settings({_WAITING: None})


def _set_kind(workspace: Workspace, kind: SplitKind) -> None:
    table = workspace.source.table
    if kind == "group" or (kind == "file" and not workspace.source.test):
        workspace.update_settings({_WAITING: kind})
        return
    dates = (name for name in table.columns if kind == "time" and table.kind(name) == "date")
    _change(workspace, kind=kind, column=next(dates, None))


def _choose_column(workspace: Workspace, kind: SplitKind) -> None:
    table, split = workspace.source.table, workspace.preparation.split
    names = [name for name in table.columns if kind == "group" or table.kind(name) != "text"]
    column = split.column if kind == split.kind else None
    controls.select(
        "Ordered by" if kind == "time" else "Groups named by",
        controls.Binding(
            "split.column", column, None, lambda new: _change(workspace, kind=kind, column=new)
        ),
        {None: "File order" if kind == "time" else "Choose a column"} | {n: n for n in names},
        width=220,
    )


def _test_file(workspace: Workspace) -> None:
    def receive(file: UploadedFile | None) -> None:
        if file is None:
            return
        try:
            test = read_table(file.getvalue(), file.name, like=workspace.source.table.reading)
        except InputError as error:
            raise InputError(error.code, f"{file.name}: {error}") from error
        workspace.use_test_table(test, file.getvalue())
        workspace.update_settings({_WAITING: None})

    st.file_uploader("Test file, with the same columns", **session.watch_widget("test", receive))
    if test := workspace.source.test:
        feedback.caption(" ".join([f"In use: {test.name}.", *(note.text for note in test.notes)]))


def _sizes(workspace: Workspace, split: Split) -> None:
    def field(name: str, shown: Any = None) -> controls.Binding[Any]:
        value = getattr(split, name)
        save = lambda new: _change(workspace, **{name: new})  # noqa: E731
        return controls.Binding(f"split.{name}", shown if value is None else value, shown, save)

    rows = workspace.problem.rows
    if split.kind not in ("none", "file"):
        default = 0.2 if len(rows.train) + len(rows.test) >= SMALL_TABLE else 0.0
        share = field("test_size", default)
        controls.slider("Test share", share, 0.0, 0.9, step=0.05, format="percent", width=200)
    counts = sorted({2, 3, 4, 5, 10, 20, *([split.folds] if isinstance(split.folds, int) else [])})
    folds = {None: f"Automatic ({rows.fold_count})" if split.folds is None else "Automatic"}
    controls.select(
        "Folds",
        field("folds"),
        folds | {count: str(count) for count in counts} | {"loo": "Leave one out"},
        help="Cross-validation holds out each fold of the training rows in turn.",
        width=170,
    )
    if split.kind != "time":
        controls.number("Seed", field("seed", 0), 0, 2**32 - 1, width=130)
        controls.toggle("Shuffle the folds", field("shuffle"))
