"""A table and its separate test table, as one frame."""

from collections.abc import Iterable

import pandas as pd

from regression_core.notes import InputError, listed
from regression_core.table import Table


def joined(table: Table, test: Table) -> pd.DataFrame:
    """The table's rows, then the test table's. A column that the latter lacks is blank there."""
    extra = {
        name: test.series[name]
        if name in test.series and test.kind(name) == table.kind(name)
        else column.iloc[:0].reindex(test.frame.index)
        for name, column in table.series.items()
    }
    text = [name for name in table.columns if table.kind(name) == "text"]
    return pd.concat([table.frame, pd.DataFrame(extra)]).astype(dict.fromkeys(text, "category"))


def require(names: Iterable[str | None], table: Table, test: Table | None = None) -> None:
    """Refuse unless each named column is in both tables, as the same kind."""
    for name in (name for name in names if name is not None):
        for source in filter(None, (table, test)):
            if name not in source.series:
                has = listed((f"“{column}”" for column in source.columns), most=15)
                message = f"{source.name} has no column “{name}”. It has {has}."
                raise InputError("missing_column", message)
        if test and test.kind(name) != table.kind(name):
            message = (
                f"“{name}” is a {table.kind(name)} column in the table, but not in {test.name}."
            )
            raise InputError("test_kind", message)
