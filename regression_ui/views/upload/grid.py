"""Typing or pasting a table. It goes through the file reader, so it is read as a file would be."""

import csv
import io
from string import ascii_uppercase

import pandas as pd
import streamlit as st

from regression_core import ReadOptions
from regression_ui.views.upload.reading import current_upload
from regression_ui.workspace import Upload, Workspace

_NAME = "Typed table"
_TABS = ReadOptions(encoding="utf-8", separator="\t")
_FIRST_CELLS = [["x", "y"], ["1", "2.1"], ["2", "3.9"], ["3", "6.2"]]
_SPARE_ROWS = 4


def typing_grid(workspace: Workspace) -> None:
    last = _last_typed(workspace)
    in_grid, as_text = st.tabs(["In a grid", "As text"])
    with in_grid, st.form("grid", border=False):
        st.caption("Names go in the first row. Cells copied from a spreadsheet can be pasted.")
        widths = dict.fromkeys(ascii_uppercase, st.column_config.TextColumn(width=90))
        cells = st.data_editor(
            _cells(workspace, last),
            num_rows="dynamic",
            height=280,
            column_config=widths,
            placeholder="",
        )
        if st.form_submit_button("Use this table", type="primary"):
            _use_cells(workspace, cells.fillna(""))
    with as_text, st.form("pasted", border=False):
        pasted = st.text_area(
            "A table of any width, with any separator",
            last.data.decode() if last else "",
            height=240,
        )
        if st.form_submit_button("Use this text", type="primary"):
            workspace.upload = Upload(_NAME, pasted.encode(), typed=True)
            st.rerun()


def _last_typed(workspace: Workspace) -> Upload | None:
    """Also if the reader refused it, so that it can be corrected."""
    candidates = workspace.upload, current_upload(workspace)
    return next((upload for upload in candidates if upload and upload.typed), None)


def _cells(workspace: Workspace, last: Upload | None) -> pd.DataFrame:
    rows, table = _FIRST_CELLS, workspace.source.table
    if last and last.options.separator == _TABS.separator:
        rows = _rows_of(last.data)
    elif workspace.source.typed:
        rows = _rows_of(table.frame.to_csv(sep="\t", index=False, float_format="%.15g").encode())
    frame = pd.DataFrame(rows).reindex(range(len(rows) + _SPARE_ROWS), columns=range(26))
    return frame.astype("str").fillna("").set_axis(list(ascii_uppercase), axis="columns")


def _rows_of(data: bytes) -> list[list[str]]:
    return list(csv.reader(io.StringIO(data.decode(), newline=""), delimiter="\t"))


def _use_cells(workspace: Workspace, cells: pd.DataFrame) -> None:
    filled = cells != ""
    if filled.iloc[:, -1].any():
        st.error("The table fills the grid, so columns may have been cut off. Paste it as text.")
        return
    used = cells.loc[filled.any(axis="columns"), filled.any()]
    data = used.to_csv(sep="\t", header=False, index=False).encode()
    workspace.upload = Upload(_NAME, data, _TABS, typed=True)
    st.rerun()
