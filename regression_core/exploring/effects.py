"""A fit seen along one or two features, with the others held at typical values."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regression_core.arrays import Floats, Indices
from regression_core.design.design import Design
from regression_core.design.features import Level
from regression_core.fitting import Fit
from regression_core.model import Model


def typical_row(design: Design) -> dict[str, Level]:
    """Each number's training mean, and each category's commonest level."""
    encoding, r = design.encoding, design.sample().triangle.r
    means = r[0, :-1] / r[0, 0]
    row: dict[str, Level] = {}
    for number, (centre, scale), mean in zip(
        encoding.numbers, encoding.scalings, means[1:], strict=False
    ):
        row[number.name] = float(np.clip(centre + scale * mean, number.low, number.high))
    for category, columns in zip(encoding.categories, encoding.level_columns, strict=True):
        shares = np.where(columns[:-1] > 0, means[columns[:-1]], 0)
        shares[0] += 1 - shares.sum()
        row[category.name] = category.levels[int(shares.argmax())]
    return row


def typical_rows(design: Design, varied: Mapping[str, ArrayLike]) -> pd.DataFrame:
    """Rows that are typical in every feature but the `varied` ones."""
    return pd.DataFrame({**typical_row(design), **varied})


def on_fitted_scale(fitted: Fit) -> Model:
    """The model with its predictions left in logs, if it has a log target."""
    return replace(fitted.model_without_medians, smearing=None)


def feature_values(design: Design, name: str, rows: Indices) -> Floats:
    """A feature as the model sees it: a number with its blanks filled, or a level's position."""
    index, count = design.encoding.features.index(name), len(design.encoding.numbers)
    if index >= count:
        return design.inputs.codes[index - count][rows].astype(np.float64)
    values, fill = design.inputs.numbers[index][rows], design.encoding.numbers[index].fill
    return values if fill is None else np.where(np.isnan(values), fill, values)


def fitted_values(fitted: Fit, rows: Indices) -> Floats:
    return fitted.design.encoding.evaluate(fitted.design.inputs, rows, fitted.weights)


def partial_residuals(fitted: Fit, name: str, rows: Indices) -> Floats:
    """The target of each training row, as if its other features had been typical."""
    design = fitted.design
    alone = typical_rows(design, {name: design.problem.frame[name].array[rows]})
    residuals = design.target[rows] - fitted_values(fitted, rows)
    return on_fitted_scale(fitted).predict(alone) + residuals
