"""Requests: frozen, hashable, and made of plain values. Change one with `dataclasses.replace`."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

from regression_core.descent.settings import DescentSettings
from regression_core.limits import MAX_DEGREE, MAX_FOLDS
from regression_core.notes import InputError

SplitKind = Literal["random", "none", "file", "time", "group"]
Method = Literal["ols", "ridge", "lasso", "elasticnet", "descent"]
PENALISED: tuple[Method, ...] = ("ridge", "lasso", "elasticnet")


@dataclass(frozen=True)
class Split:
    """Which rows are held out for testing, and how the rest are cut into folds.

    Left as None, `test_size` is 0.2 and `folds` is 10; under 30 rows they are 0 and "loo".
    `column` orders the rows for "time" (file order if None), or names their group for "group".
    """

    kind: SplitKind = "random"
    test_size: float | None = None
    column: str | None = None
    folds: int | Literal["loo"] | None = None
    shuffle: bool = True
    seed: int = 0

    def __post_init__(self) -> None:
        if self.test_size is not None and not 0 <= self.test_size < 1:
            raise InputError("test_size", "The test size must be at least 0 and less than 1.")
        if isinstance(self.folds, int) and not 2 <= self.folds <= MAX_FOLDS:
            raise InputError("folds", f"The number of folds must be from 2 to {MAX_FOLDS:,}.")
        if not 0 <= self.seed < 2**32:
            raise InputError("seed", f"The seed must be from 0 to {2**32 - 1:,}.")
        if self.kind == "group" and self.column is None:
            raise InputError("group", "A split by group needs the column that names the groups.")


@dataclass(frozen=True)
class Preparation:
    """What is predicted from what, and on which rows. `features=None` means every usable column."""

    target: str
    features: tuple[str, ...] | None = None
    categorical: tuple[str, ...] = ()
    label: str | None = None
    missing: Literal["impute", "drop"] = "impute"
    drop_duplicates: bool = False
    log_target: bool = False
    split: Split = field(default_factory=Split)


@dataclass(frozen=True)
class Form:
    """The shape of a model: its terms, its target's scale, and the rows it may not learn from.

    Powers go up to `degree`. With `interactions`, products of different numeric features join
    them, up to a total degree of `degree` or 2. `excluded` holds row numbers.
    """

    features: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    degree: int = 1
    interactions: bool = False
    intercept: bool = True
    log_target: bool = False
    excluded: tuple[int, ...] = ()
    complete_rows_only: bool = False

    def __post_init__(self) -> None:
        _check_degree(self.degree)


@dataclass(frozen=True)
class ModelSpec:
    """A form, and the method that finds its coefficients.

    One of `alphas` fixes the penalty, several are candidates for cross-validation, and none asks
    for candidates chosen from the data. `degrees` are candidates for the form's degree.
    Where least squares has many solutions it sets dependent terms aside, or with `minimum_norm`
    takes the solution with the smallest standardised coefficients.
    """

    form: Form
    method: Method = "ols"
    alphas: tuple[float, ...] = ()
    l1_ratio: float = 0.5
    degrees: tuple[int, ...] = ()
    minimum_norm: bool = False
    descent: DescentSettings = field(default_factory=DescentSettings)

    def __post_init__(self) -> None:
        for degree in self.degrees:
            _check_degree(degree)
        if not all(math.isfinite(alpha) and alpha >= 0 for alpha in self.alphas):
            raise InputError("alpha", "A penalty (alpha) must be a number that is 0 or more.")
        if self.alphas and not self.is_penalised:
            raise InputError("alpha", "Only ridge, lasso and elastic net take a penalty (alpha).")
        if not 0 <= self.l1_ratio <= 1:
            raise InputError("l1_ratio", "The elastic net's mix (L1 ratio) must be from 0 to 1.")
        if self.degrees and (self.tunes_alpha or self.method == "descent"):
            raise InputError("degrees", "Tune the degree by least squares or at a fixed penalty.")

    @property
    def is_penalised(self) -> bool:
        return self.method in PENALISED

    @property
    def tunes_alpha(self) -> bool:
        return self.is_penalised and len(self.alphas) != 1

    @property
    def is_tuned(self) -> bool:
        return self.tunes_alpha or bool(self.degrees)

    @property
    def alpha(self) -> float | None:
        """The penalty, once it is fixed."""
        return self.alphas[0] if len(self.alphas) == 1 else None

    @property
    def l1_share(self) -> float:
        """How much of the penalty is L1, whichever the method."""
        return {"lasso": 1.0, "elasticnet": self.l1_ratio}.get(self.method, 0.0)

    def at_degree(self, degree: int) -> "ModelSpec":
        """This model with no term above `degree`."""
        interactions = self.form.interactions and degree > 1
        form = replace(self.form, degree=degree, interactions=interactions)
        return replace(self, form=form, degrees=())

    def at_alpha(self, alpha: float) -> "ModelSpec":
        return replace(self, alphas=(float(alpha),))


def _check_degree(degree: int) -> None:
    if not 0 <= degree <= MAX_DEGREE:
        raise InputError("degree", f"The degree must be from 0 to the limit of {MAX_DEGREE}.")


BASELINE = ModelSpec(Form())
"""Predict the training mean."""
