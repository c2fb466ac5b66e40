"""From a document back to a model. Its parts are checked against each other on the way."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regression_core.design.encoding import Encoding
from regression_core.design.features import Category, Number
from regression_core.export import document as records
from regression_core.export.document import Document
from regression_core.model import Model, Uncertainty
from regression_core.notes import InputError
from regression_core.spec import Form, ModelSpec
from regression_core.table import ColumnReading, Reading


@dataclass(frozen=True, eq=False)
class SavedModel:
    """`reading` says how the training file wrote the model's inputs."""

    document: Document
    model: Model
    reading: Reading

    @classmethod
    def of(cls, document: Document) -> "SavedModel":
        source = document.source
        _check_inputs(document)
        columns = tuple(
            ColumnReading(c.name, c.kind, date_format=c.date_format, decimal=c.decimal, unit=c.unit)
            for c in source.columns
        )
        like = Reading(
            separator=source.separator,
            decimal=source.decimal,
            sheet=source.sheet,
            na=source.missing,
            columns=columns,
        )
        return cls(document, _model(document), like)


def damaged(reason: str) -> InputError:
    return InputError("damaged_model", f"The model file is damaged: {reason.rstrip('.')}.")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise damaged(otherwise)


def _check_inputs(document: Document) -> None:
    kinds = {column.name: column.kind for column in document.source.columns}
    names = [*(n.name for n in document.numbers), *(c.name for c in document.categories)]
    described = sorted(column.name for column in document.source.columns)
    _require(sorted(names) == sorted(kinds) == described, "its inputs and its columns differ")
    _require(document.degree > 0 or not names, "it has inputs, but a degree of 0")
    for number in document.numbers:
        _require(kinds[number.name] != "text", "a text column is used as a number")
        _require(number.low <= number.high, "a range ends before it begins")
    for category in document.categories:
        expected = float if kinds[category.name] == "number" else str
        levels = [level for level in category.levels if level is not None]
        _require(all(isinstance(level, expected) for level in levels), "a level has the wrong type")
        _require(len(set(category.levels)) == len(category.levels), "a level is listed twice")
    for column in document.source.columns:
        _require(
            column.kind != "date" or _is_date_format(column.date_format), "a date is unreadable"
        )


def _is_date_format(date_format: str | None) -> bool:
    try:
        pd.to_datetime(["2000"], format=date_format, errors="coerce")
    except (ValueError, re.error):
        return False
    return bool(date_format)


def _model(document: Document) -> Model:
    dates = {column.name for column in document.source.columns if column.kind == "date"}
    encoding = Encoding(
        tuple(Number(n.name, n.low, n.high, n.fill, n.name in dates) for n in document.numbers),
        tuple(Category(category.name, category.levels) for category in document.categories),
        document.degree,
        document.interactions,
        document.intercept,
    )
    try:
        spec = _spec(document, encoding)
        labels = [term.label for term in encoding.terms]
    except InputError as error:
        raise damaged(str(error)) from None
    _require(labels == [term.label for term in document.terms], "its terms do not fit its inputs")
    return Model(
        document.target,
        spec,
        encoding,
        np.array([term.weight for term in document.terms]),
        np.array([term.coefficient for term in document.terms], dtype=np.float64),
        document.smearing,
        _uncertainty(document.uncertainty, encoding) if document.uncertainty else None,
    )


def _spec(document: Document, encoding: Encoding) -> ModelSpec:
    form = Form(
        encoding.features,
        tuple(category.name for category in encoding.categories),
        document.degree,
        document.interactions,
        document.intercept,
        log_target=document.smearing is not None,
    )
    alphas = () if document.alpha is None else (document.alpha,)
    return ModelSpec(form, document.method, alphas, document.l1_ratio or 0.0)


def _uncertainty(saved: records.Uncertainty, encoding: Encoding) -> Uncertainty:
    size = len(saved.kept)
    _require(
        len(set(saved.kept)) == size
        and all(term < len(encoding.terms) for term in saved.kept)
        and len(saved.blank_spreads) == len(encoding.numbers)
        and [len(row) for row in saved.inverse] == list(range(size, 0, -1)),
        "what its intervals need does not fit its terms",
    )
    inverse = np.zeros((size, size))
    for index, row in enumerate(saved.inverse):
        inverse[index, index:] = row
    kept = np.array(saved.kept, dtype=np.intp)
    return Uncertainty(
        kept, inverse, saved.sigma, saved.degrees_of_freedom, np.array(saved.blank_spreads)
    )
