"""From a fitted model to its document."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from regression_core.design.features import Category
from regression_core.design.problem import Problem
from regression_core.export import document as records
from regression_core.export.document import FORMAT, VERSION, Document
from regression_core.fitting import Fit, fit
from regression_core.metrics import Scores
from regression_core.model import Uncertainty
from regression_core.naming import model_name
from regression_core.notes import InputError
from regression_core.spec import ModelSpec
from regression_core.table import Reading
from regression_core.validation import cross_validate

# What `pandas.read_csv` turns into NaN unless it is told otherwise.
_PANDAS_NA = {
    "#N/A", "#N/A N/A", "#NA", "-1.#IND", "-1.#QNAN", "-NaN", "-nan", "1.#IND", "1.#QNAN", "<NA>",
    "N/A", "NA", "NULL", "NaN", "None", "n/a", "nan", "null",
}  # fmt: skip


@dataclass(frozen=True)
class Export:
    """The model to take away: fitted on the training rows, or refitted with the test rows too."""

    problem: Problem
    spec: ModelSpec
    name: str | None = None
    with_test_rows: bool = False

    @property
    def is_refitted(self) -> bool:
        return self.with_test_rows and len(self.problem.rows.test) > 0

    @property
    def has_test_rows(self) -> bool:
        """Whether any rows were held out from this model."""
        return not self.with_test_rows and len(self.problem.rows.test) > 0

    @property
    def fitted_on(self) -> Literal["training rows", "all rows"]:
        return "training rows" if self.has_test_rows else "all rows"

    def fitted(self) -> Fit:
        """A refit keeps the penalty or degree that the training rows chose."""
        trained = fit(self.problem, self.spec)
        if not self.is_refitted:
            return trained
        return self.problem.memo.get(
            (Export, self.spec), lambda: fit(self.problem.with_all_rows(), trained.spec)
        )

    def document(self) -> Document:
        fitted = self.fitted()
        model, encoding, spec = fitted.model, fitted.model.encoding, fitted.spec
        validation = None
        # A descent may diverge in a fold alone. The model is still worth saving.
        with suppress(InputError):
            validation = cross_validate(self.problem, self.spec).pooled
        scores = {"train": fitted.train, "cross_validation": validation, "test": fitted.test}
        terms = zip(fitted.labels, model.weights.tolist(), model.coefficients.tolist(), strict=True)
        return Document(
            FORMAT,
            VERSION,
            name=self.name or model_name(self.spec),
            target=model.target,
            method=spec.method,
            alpha=spec.alpha,
            l1_ratio=spec.l1_ratio if spec.method == "elasticnet" else None,
            fitted_on=self.fitted_on,
            scores={rows: _score(found) for rows, found in scores.items() if found},
            source=_source(self.problem.table.reading, encoding.features),
            numbers=tuple(
                records.Number(n.name, n.low, n.high, n.fill or 0.0) for n in encoding.numbers
            ),
            categories=tuple(_category(fitted, category) for category in encoding.categories),
            degree=encoding.degree,
            interactions=encoding.interactions,
            intercept=encoding.intercept,
            smearing=model.smearing,
            terms=tuple(records.Term(label, w, _finite(c)) for label, w, c in terms),
            uncertainty=_uncertainty(model.uncertainty) if model.uncertainty else None,
        )


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _score(scores: Scores) -> records.Score:
    return records.Score(scores.rows, *map(_finite, (scores.rmse, scores.mae, scores.r2)))


def _source(reading: Reading, features: tuple[str, ...]) -> records.Source:
    used, names = set(features), {column.name for column in reading.columns}
    columns = tuple(
        records.Column(
            column.name,
            column.kind,
            pandas_name=None if column.pandas_name in names else column.pandas_name,
            missing=tuple(filter(None, dict.fromkeys((*column.missing, *reading.na)))),
            date_format=column.date_format,
            decimal=_mark(column.decimal) if column.decimal else None,
            unit=column.unit,
            has_strays="strays" in column.repairs,
        )
        for column in reading.columns
        if column.name in used
    )
    return records.Source(
        reading.separator, _mark(reading.decimal), reading.na, reading.sheet, columns
    )


def _mark(decimal: str) -> records.Decimal:
    return "," if decimal == "," else "."


def _category(fitted: Fit, category: Category) -> records.Category:
    column, levels = fitted.problem.table.reading.column(category.name), category.levels
    if column.kind != "text":
        return records.Category(category.name, levels)
    codes = fitted.design.inputs.codes[fitted.design.encoding.categories.index(category)]
    counts = dict(zip(levels, np.bincount(codes[fitted.design.rows]), strict=True))
    lost = [level for level in levels if level is None or level in _PANDAS_NA]
    nan_level = max(lost, key=counts.__getitem__, default=None)
    return records.Category(
        category.name,
        levels,
        nan_level if isinstance(nan_level, str) else None,
        tuple(pair for pair in column.spellings if pair[1] in counts),
    )


def _uncertainty(known: Uncertainty) -> records.Uncertainty:
    inverse = tuple(tuple(row[index:].tolist()) for index, row in enumerate(known.inverse))
    kept = tuple(known.kept.tolist())
    spare, blanks = int(known.degrees_of_freedom), tuple(known.blank_spreads.tolist())
    return records.Uncertainty(kept, inverse, known.sigma, spare, blanks)
