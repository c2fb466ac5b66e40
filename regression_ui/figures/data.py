"""The data before any model: the target against a feature, correlations, and the split."""

import numpy as np
import pandas as pd

from regression_core import Problem
from regression_core.design.features import as_numbers, factorise, level_name
from regression_core.splits import TEST, UNUSED
from regression_ui import palette, text
from regression_ui.figures import base
from regression_ui.figures.base import Figure

_MOST_LEVELS_NAMED = 40
_MOST_STRIPES = 300
_MOST_LANES = 30
_PLACES = {
    "Left out": palette.NEUTRAL,
    "Training": palette.TRAIN,
    "Validation": palette.VALIDATION,
    "Test": palette.TEST,
}


def target_figure(problem: Problem, feature: str) -> tuple[Figure, str]:
    """The training rows' target against one feature, and a note if not all are drawn."""
    column, rows = problem.frame[feature], problem.rows.train
    if problem.is_category(feature):
        codes, levels = factorise(column.iloc[rows])
        used, place = np.unique(codes, return_inverse=True)
        across = place + np.random.default_rng(0).uniform(-0.25, 0.25, len(rows))
        ticks = base.named_ticks([level_name(levels[code]) for code in used], longest=14)
        x_axis = base.axis(feature, **(ticks if len(used) <= _MOST_LEVELS_NAMED else {}))
    else:
        rows = rows[~np.isnan(as_numbers(column)[rows])]
        across, x_axis = as_numbers(column)[rows], base.axis(feature)
        if problem.table.kind(feature) == "date" and len(rows):
            x_axis |= base.date_ticks(across.min(), across.max())
    up = problem.target[rows]
    drawn = base.thinned(across, up)
    dots = base.points(across[drawn], up[drawn], labels=problem.row_names(rows[drawn]))
    y_axis = base.axis(problem.target_name, type="log" if problem.form.log_target else "linear")
    figure = base.figure([dots], x_axis, y_axis, margin={"l": 10, "r": 10, "t": 5, "b": 10})
    return figure, base.thinning_note(len(drawn), len(rows))


def correlation_figure(matrix: pd.DataFrame) -> Figure:
    names = [text.plotly(name) for name in matrix.index]
    ends = [palette.SERIES[0], palette.faded(palette.NEUTRAL, 0.08), palette.SERIES[-1]]
    heatmap = {
        "type": "heatmap",
        "z": matrix.to_numpy(),
        "text": [[f"{row} and {column}" for column in names] for row in names],
        "hovertemplate": "%{text}: %{z:.3f}<extra></extra>",
        "texttemplate": "%{z:.2f}",
        "textfont": {"size": 11},
        "colorscale": list(zip((0, 0.5, 1), ends, strict=True)),
        "zmin": -1,
        "zmax": 1,
        "xgap": 2,
        "ygap": 2,
    }
    ticks = base.named_ticks(list(matrix.index), longest=22) | {"showgrid": False}
    y_axis = base.axis("", autorange="reversed", **ticks)
    return base.figure([heatmap], base.axis("", **ticks), y_axis, height=170 + 28 * len(names))


def split_figure(problem: Problem) -> Figure:
    """One lane for each fold and one stripe for each row, coloured by the part it plays there."""
    split, rows = problem.preparation.split, np.arange(len(problem.frame))
    order = "file order"
    if split.column and split.kind in ("time", "group"):
        rows, order = (
            np.argsort(factorise(problem.frame[split.column])[0], stable=True),
            split.column,
        )
    shown = rows[np.linspace(0, len(rows) - 1, min(len(rows), _MOST_STRIPES)).round().astype(int)]
    block = problem.rows.block[shown]
    lanes = [np.select([block == UNUSED, block == TEST], [0, 3], 1)]
    for fold in problem.rows.folds()[:_MOST_LANES]:
        trains, validates = np.isin(block, fold.train.members()), np.isin(block, fold.held_out)
        lanes.append(np.select([trains, validates, block == TEST], [1, 2, 3], 0))
    colours = list(_PLACES.values())
    stripes = {
        "type": "heatmap",
        "z": np.array(lanes, dtype=float),
        "text": [[text.plotly(name) for name in problem.row_names(shown)]] * len(lanes),
        "hovertemplate": "%{text}<extra></extra>",
        "colorscale": [[(i + end) / 4, colours[i]] for i in range(4) for end in (0, 1)],
        "zmin": -0.5,
        "zmax": 3.5,
        "showscale": False,
        "xgap": int(len(shown) <= 100),
        "ygap": 3,
    }
    keys = [
        base.points([np.nan], [np.nan], c, name, symbol="square") for name, c in _PLACES.items()
    ]
    count = f"{len(shown):,} of {len(rows):,} rows" if len(shown) < len(rows) else "Rows"
    names = ["Final model", *(f"Fold {number}" for number in range(1, len(lanes)))]
    return base.figure(
        [stripes, *keys],
        base.axis(f"{count}, by {order}", showticklabels=False, showgrid=False, ticks=""),
        base.axis(autorange="reversed", showgrid=False, **base.named_ticks(names)),
        height=100 + 20 * len(lanes),
    )
