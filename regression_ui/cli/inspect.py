"""`inspect`: how a file was read."""

from argparse import Namespace
from typing import Any

from regression_core import Table
from regression_core.notes import counted
from regression_ui import text
from regression_ui.cli.files import open_table
from regression_ui.cli.terminal import aligned, show, show_json


def run(arguments: Namespace) -> None:
    table = open_table(arguments.file, arguments)
    columns = [_describe(table, name) for name in table.columns]
    notes, rows = [note.text for note in table.notes], len(table.frame)
    if arguments.json:
        show_json(
            {"rows": rows, "columns": columns, "reading": table.reading.summary, "notes": notes}
        )
        return
    lines = [
        (c["name"], c["kind"], f"{c['missing']:,}", text.number(c.get("mean"), 6)) for c in columns
    ]
    show([f"{table.name}: {counted(rows, 'row')}, {counted(len(columns), 'column')}"])
    show([table.reading.summary, "", *aligned([("column", "kind", "missing", "mean"), *lines])])
    show([*[""] * bool(notes), *(f"Note: {note}" for note in notes)])


def _describe(table: Table, name: str) -> dict[str, Any]:
    column = table.frame[name]
    missing = int(column.isna().sum())
    described = {"name": name, "kind": table.kind(name), "missing": missing}
    if table.kind(name) == "number":
        # Scaling by a power of two is exact, and keeps the sum of huge values finite.
        scale = 2.0**64 if column.abs().max() > 1e200 else 1.0
        described["mean"] = float((column / scale).mean()) * scale
    return described
