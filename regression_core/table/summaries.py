"""Totals, means and the like at the foot of a table, told from data by their values."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from regression_core.arrays import Floats
from regression_core.notes import Note, listed
from regression_core.table.grid import Grid
from regression_core.table.layout import TOTAL, is_word

_MOST_ROWS = 10
_COLUMNS_AT_EACH_END = 25
# Fewer numbers than this add up to the next one by chance too often.
_FEWEST_SUMMED = 4
_STATISTICS: dict[str, Callable[[Floats], list[float]]] = {
    r"(?:sub)?total[es]?|sum|summe|(?:ins)?gesamt|totaal|somme|итого|[合总總小共] *[计計]": (
        lambda values: [values.sum()]
    ),
    "averages?|avg|means?|mittelwert|durchschnitt|moyenne|平均值?": lambda values: [values.mean()],
    "median|中位数": lambda values: [float(np.median(values))],
    "sd|std|st?d?ev|deviation|标准差": lambda values: [values.std(), values.std(ddof=1)],
    "var|variance": lambda values: [values.var(), values.var(ddof=1)],
    "min|minimum|最小值": lambda values: [values.min()],
    "max|maximum|最大值": lambda values: [values.max()],
    "count|^n$": lambda values: [len(values)],
}
_SUM, _MEAN, *_ = _STATISTICS


def without_summaries(grid: Grid, frame: pd.DataFrame, predicting: bool = False) -> Grid | None:
    """The grid cut above its summary rows, if it ends in any. `frame` has its typed columns."""
    if grid.reading.format == "parquet":
        return None
    columns = [cells.to_numpy() for _, cells in frame.items() if cells.dtype.kind == "f"]
    width = len(grid.columns) - len(columns)
    del columns[_COLUMNS_AT_EACH_END:-_COLUMNS_AT_EACH_END]
    width += len(columns)
    first = max(1, len(frame) - _MOST_ROWS)
    labels = {row: _label(grid, frame.index[row] - 1) for row in range(first, len(frame))}
    with np.errstate(all="ignore"):
        for end in labels:
            body = _Body(columns, end)
            if body.is_followed_by_summaries(labels, width, predicting):
                return _cut(grid, frame.index[end - 1], frame.index[end:])
    return None


class _Body:
    """The columns of numbers down to the row `end`, which later rows may sum up."""

    def __init__(self, columns: list[Floats], end: int) -> None:
        self.columns, self.end = columns, end
        self.above = cache(lambda j: columns[j][:end][~np.isnan(columns[j][:end])])

    def is_followed_by_summaries(self, labels: dict[int, str], width: int, strict: bool) -> bool:
        label, later = labels[self.end], range(self.end + 1, max(labels) + 1)
        # Max and Min are also people.
        if label.lower() in ("max", "min") and not any(_named(labels[row]) for row in later):
            return False
        begins = self._is_as_labelled(label) or (not strict and self._is_rough_total(label))
        return (begins or self._is_sum(label, width)) and all(
            _named(labels[row])
            or self._fits_half(row, [_SUM, _MEAN] if labels[row] and not strict else [_SUM])
            for row in later
        )

    def _filled(self, row: int) -> list[int]:
        return [j for j, values in enumerate(self.columns) if not np.isnan(values[row])]

    def _fits(self, row: int, j: int, statistics: list[str]) -> bool:
        """To the printed digits, which are taken to be no fewer than those of the rows above."""
        above, value = self.above(j), self.columns[j][row]
        if len(above) < 2:
            return False
        digits = max(map(_decimals, [value, *above[-5:]]))
        slack = max(0.501 * 10.0**-digits, 1e-9 * abs(value))
        return any(abs(s - value) <= slack for name in statistics for s in _STATISTICS[name](above))

    def _fits_half(self, row: int, statistics: list[str]) -> bool:
        filled = self._filled(row)
        return 2 * sum(self._fits(row, j, statistics) for j in filled) >= len(filled)

    def _is_as_labelled(self, label: str) -> bool:
        """One value settles a sum. Other statistics lie among the data, and need more."""
        if not (named := _named(label)):
            return False
        fits = any(self._fits(self.end, j, named) for j in self._filled(self.end))
        return fits and (named == [_SUM] or self._fits_half(self.end, [*named, _SUM]))

    def _is_rough_total(self, label: str) -> bool:
        """Of rounded values, subtotals or rows not shown. A bare Total may also be a firm."""
        if label.lower() != "total":
            return TOTAL.fullmatch(label) is not None
        pairs = ((self.columns[j][self.end], self.above(j)) for j in self._filled(self.end))
        return self._fits_half(self.end, [_SUM, _MEAN]) or any(
            value > above.max(initial=0) and 2.1 * value > above.sum() for value, above in pairs
        )

    def _is_sum(self, label: str, width: int) -> bool:
        """A totals row whose label is missing, or in a language that the reader does not know."""
        filled, end = self._filled(self.end), self.end
        sums = [
            values
            for values in (self.columns[j] for j in filled)
            if _is_telling(values, end)
            and np.isclose(np.nansum(values[:end]), values[end], rtol=1e-9, atol=0)
            and np.count_nonzero(np.nan_to_num(values[:end])) >= _FEWEST_SUMMED
        ]
        if len(filled) < width:
            alone = len(filled) == 1 and not label
            return 2 * len(sums) > len(filled) and (len(sums) > 1 or alone)
        # With y = 2x, the last of x = 1, 2, 3, 4, 10 is one coincidence and not two.
        shares = {round(values[end - 1] / values[end], 9) for values in sums}
        return len(sums) == width > 1 and (len(shares) > 1 or end >= 2 * _FEWEST_SUMMED)


def _is_telling(values: Floats, row: int) -> bool:
    """Whether the value is unlikely to be a sum by chance, as it is among small signed numbers."""
    if abs(values[row]) > np.fmax.reduce(abs(values[max(row - 100, 0) : row])):
        return True
    # In a long table a sum stands out, which spares other tables a pass over their rows.
    return row < 1000 and bool(abs(values[row]) >= 10.0 ** (2 - _decimals(values[row])))


def _decimals(value: float) -> int:
    return len(np.format_float_positional(value).partition(".")[2])


def _named(label: str) -> list[str]:
    return [words for words in _STATISTICS if re.search(rf"\b(?:{words})\b", label, re.IGNORECASE)]


def _label(grid: Grid, row: int) -> str:
    """The row's first word that names a statistic and is no level of a category, or any other."""
    texts = [cells for cells in grid.columns if not isinstance(cells, np.ndarray)]
    for cells in texts:
        if _named(cell := cells[row].as_py()):
            is_level = pc.any(pc.equal(cells[:row], cell)).as_py()
            return "" if is_level else str(cell.strip())
    return next(filter(is_word, (cells[row].as_py() for cells in texts)), "")


def _cut(grid: Grid, last: int, rows: pd.Index) -> Grid:
    which = f"rows {listed(rows)}, which sum" if len(rows) > 1 else f"row {rows[0]:,}, which sums"
    return replace(
        grid,
        columns=[cells[:last] for cells in grid.columns],
        reading=replace(grid.reading, rows_before_footer=int(last)),
        notes=(*grid.notes, Note("footer_rows", f"Left out {which} up the rows above.")),
    )
