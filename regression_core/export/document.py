"""The records of a model file, which docs/exports.md describes.

Every later release must open these, so they share no type with the rest of the program. A field
may be added with a default; any other change needs a new `VERSION`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

FORMAT = "regression-explorer-model"
VERSION = 1

Count = Annotated[int, Meta(ge=0, le=2**53)]
Moderate = Annotated[float, Meta(ge=-1e100, le=1e100)]
Decimal = Literal[".", ","]


class Header(Struct, frozen=True):
    """What every version begins with."""

    format: str
    version: int


class Column(Struct, frozen=True, omit_defaults=True):
    """An input, and how the training file wrote it."""

    name: str
    kind: Literal["number", "text", "date"]
    pandas_name: str | None = None
    missing: tuple[str, ...] = ()
    date_format: str | None = None
    decimal: Decimal | None = None
    unit: str | None = None
    has_strays: bool = False


class Source(Struct, frozen=True):
    separator: str | None
    decimal: Decimal
    missing: tuple[str, ...]
    sheet: str | None
    columns: tuple[Column, ...]


class Number(Struct, frozen=True):
    name: str
    low: Moderate
    high: Moderate
    fill: Moderate


class Category(Struct, frozen=True):
    """`nan_level` is the text level that a NaN from `pandas.read_csv` most likely was."""

    name: str
    levels: Annotated[tuple[str | float | None, ...], Meta(min_length=1)]
    nan_level: str | None = None
    spellings: tuple[tuple[str, str], ...] = ()


class Term(Struct, frozen=True):
    label: str
    weight: float
    coefficient: float | None


class Uncertainty(Struct, frozen=True):
    """`inverse` is upper triangular, and each of its rows begins at the diagonal."""

    kept: tuple[Count, ...]
    inverse: tuple[tuple[float, ...], ...]
    sigma: Annotated[float, Meta(ge=0)]
    degrees_of_freedom: Annotated[int, Meta(ge=1, le=2**53)]
    blank_spreads: tuple[Annotated[float, Meta(ge=0)], ...]


class Score(Struct, frozen=True):
    rows: Count
    rmse: float | None
    mae: float | None
    r2: float | None


class Document(Header, frozen=True):
    name: str
    target: str
    method: Literal["ols", "ridge", "lasso", "elasticnet", "descent"]
    alpha: float | None
    l1_ratio: float | None
    fitted_on: Literal["training rows", "all rows"]
    scores: dict[str, Score]
    source: Source
    numbers: tuple[Number, ...]
    categories: tuple[Category, ...]
    degree: int
    interactions: bool
    intercept: bool
    smearing: Annotated[float, Meta(gt=0)] | None
    terms: tuple[Term, ...]
    uncertainty: Uncertainty | None
