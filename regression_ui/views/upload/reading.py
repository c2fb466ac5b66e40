"""How the file was read, an override for each choice, and the preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from regression_core.notes import counted
from regression_core.table import SEPARATORS, Reading
from regression_ui import text
from regression_ui.widgets import controls
from regression_ui.workspace import Upload, Workspace

Option = Callable[[str], controls.Binding[Any]]

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 100, 200
_AUTOMATIC = {None: "Automatic"}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "Simplified Chinese (GB18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift-JIS)",
    "cp949": "Korean (CP949)",
    "cp1252": "Western European (CP1252)",
    "cp1250": "Central European (CP1250)",
    "cp1251": "Cyrillic (CP1251)",
    "cp1253": "Greek (CP1253)",
    "cp1254": "Turkish (CP1254)",
    "cp1255": "Hebrew (CP1255)",
    "cp1256": "Arabic (CP1256)",
    "mac_roman": "Mac Roman",
}


def current_upload(workspace: Workspace) -> Upload | None:
    """The file behind the table, ready to be read again."""
    source = workspace.source
    if source.file is None:
        return None
    return Upload(source.table.name, source.file, source.options, source.typed)


def show_preview(workspace: Workspace) -> None:
    table, upload = workspace.source.table, current_upload(workspace)
    shape = f"{counted(len(table.frame), 'row')}, {counted(len(table.columns), 'column')}."
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="read_as"):
        # On the left, clear of the toolbar that rises over the table's right corner.
        if upload and not workspace.upload:
            reading_options(workspace, upload, "Change")
        summary = f"{shape} {table.reading.summary}" if upload else shape
        st.caption(text.markdown(summary), width="stretch")
    head = table.frame.iloc[:_PREVIEW_ROWS, :_PREVIEW_COLUMNS]
    # A categorical column would bring along all its levels, however few rows are shown.
    head = head.astype(dict.fromkeys(head.select_dtypes("category"), "str"))
    exact = st.column_config.NumberColumn(format="%.12g" if upload else "%.5g")
    formats = {name: exact for name in head if table.kind(name) == "number"}
    st.dataframe(head, height=300, placeholder="", column_config=formats)


def reading_options(workspace: Workspace, upload: Upload, label: str) -> None:
    opened = controls.setting("upload_data.reading", False)
    with st.popover(label, icon=":material/tune:", **opened.widget()) as popover:
        if popover.open:
            is_current = upload.data is workspace.source.file
            reading = workspace.source.table.reading if is_current else None
            left, right = st.container(width=560).columns(2)
            with left:
                _format_options(partial(_option, workspace, upload), reading)
            with right:
                _content_options(partial(_option, workspace, upload), reading)


def _option(workspace: Workspace, upload: Upload, name: str) -> controls.Binding[Any]:
    def read_again(value: Any) -> None:
        options = replace(upload.options, **{name: value})
        workspace.upload = replace(upload, options=options, refusal=None)

    value = getattr(upload.options, name)
    shown = list(value) if isinstance(value, tuple) else value
    return controls.Binding(f"reading.{name}", shown, None, read_again)


def _format_options(option: Option, reading: Reading | None) -> None:
    if reading and reading.sheets:
        controls.select("Sheet", option("sheet"), _AUTOMATIC | {s: s for s in reading.sheets})
    if not reading or reading.separator:
        controls.select("Encoding", option("encoding"), _AUTOMATIC | _ENCODINGS)
        separators = {mark: name.capitalize() for mark, name in SEPARATORS.items()}
        controls.select("Separator", option("separator"), _AUTOMATIC | separators)
    marks = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
    controls.select("Decimal mark", option("decimal"), _AUTOMATIC | marks)
    orders = {True: "Day first: 31/12", False: "Month first: 12/31"}
    controls.select("Dates", option("day_first"), _AUTOMATIC | orders)


def _content_options(option: Option, reading: Reading | None) -> None:
    meaning = "Counted from the top of the file. 0 if the columns have no names."
    controls.number("Row of names", option("header_row"), 0, placeholder="Automatic", help=meaning)
    missing, hint = option("na"), "Type one, such as -200"
    controls.multiselect(
        "Also missing", missing, missing.value, accept_new_options=True, placeholder=hint
    )
    names = [column.name for column in reading.columns] if reading else []
    for label, name in (("Read as numbers", "number_columns"), ("Read as text", "text_columns")):
        chosen = option(name)
        offered = list(dict.fromkeys([*names, *chosen.value]))
        controls.multiselect(label, chosen, offered, accept_new_options=not reading)
    controls.toggle("Keep totals and footer rows", option("keep_footer"))
