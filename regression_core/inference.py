"""The evidence for a least-squares fit: standard errors, tests and intervals, as R's `lm` gives."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from regression_core.arrays import Floats
from regression_core.design.problem import Problem
from regression_core.fitting import Fit, fit
from regression_core.model import Uncertainty
from regression_core.notes import InputError, Note, counted, listed
from regression_core.own_units import raw_coefficients, raw_map
from regression_core.spec import Form, ModelSpec

FULL_LEVERAGE = 1 - 1e-9
"""A row with this much leverage is fitted exactly, whatever its target."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """Per term and for the whole model, on the scale that is fitted. NaN or None: does not apply.

    `terms` has the columns estimate, std_error, t, p, low, high, standardised and vif.
    AIC and BIC count the error variance as a parameter, as R does.
    """

    fit: Fit
    terms: pd.DataFrame
    r2: float
    adjusted_r2: float | None = None
    residual_sd: float | None = None
    f: float | None = None
    f_degrees: tuple[int, int] | None = None
    f_p: float | None = None
    aic: float | None = None
    bic: float | None = None
    notes: tuple[Note, ...] = ()


def standard_errors(fitted: Fit) -> Floats | None:
    """Classical standard errors of the coefficients, or None where they would mislead."""
    if fitted.uncertainty is None or fitted.has_filled_numbers:
        return None
    return _lengths(_sensitivity(fitted)) * fitted.uncertainty.sigma


def complete_fit(problem: Problem, form: Form) -> Fit:
    """Least squares on the training rows that have no blank number.

    A filled-in median is not an observation. Counting it as one can make a useless feature look
    highly significant, so tests and diagnostics always come from this fit.
    """
    whole = fit(problem, ModelSpec(form))
    if not whole.has_filled_numbers:
        return whole
    design = whole.design
    complete = np.count_nonzero(~design.incomplete[design.rows])
    if complete >= 3:
        narrowed = fit(problem, ModelSpec(replace(form, complete_rows_only=True)))
        if narrowed.uncertainty:
            return narrowed
    pairs = zip(design.encoding.numbers, design.inputs.numbers, strict=True)
    blanks = {number.name: np.isnan(values[design.rows]).sum() for number, values in pairs}
    worst = sorted(filter(blanks.__getitem__, blanks), key=blanks.__getitem__, reverse=True)
    names = listed(f"“{name}” ({blanks[name]:,} blank)" for name in worst)
    raise InputError(
        "too_few_complete",
        f"Tests need rows with no blank number, and {counted(int(complete), 'such row')} cannot "
        f"support this many terms. Leave out {names}.",
    )


def evidence(problem: Problem, form: Form, robust: bool = False, level: float = 0.95) -> Evidence:
    """`robust` asks for HC3 standard errors, which allow the noise to differ from row to row."""
    key = evidence, form, robust, level
    return problem.memo.get(key, lambda: _evidence(complete_fit(problem, form), robust, level))


def is_perfect(fitted: Fit) -> bool:
    """Whether the residuals are nothing but rounding error."""
    target = fitted.sample.triangle.r[:, -1]
    return bool(fitted.sample.independent.squared_error <= 1e-26 * (target @ target))


def _evidence(fitted: Fit, robust: bool, level: float) -> Evidence:
    from scipy.special import stdtr

    triangle, known = fitted.sample.triangle, fitted.uncertainty
    sensitivity = _sensitivity(fitted)
    terms = _descriptive_columns(fitted, sensitivity)
    error, total = fitted.sample.independent.squared_error, triangle.total_squares
    notes = _notes(fitted)
    result = Evidence(fitted, terms, 1 - error / total if total else 1.0, notes=tuple(notes))
    if known is None or is_perfect(fitted):
        return result
    errors = _hc3(fitted, known, sensitivity) if robust else _lengths(sensitivity) * known.sigma
    errors = errors[not fitted.spec.form.intercept :]
    half = known.critical_t(level) * errors
    terms["std_error"], terms["t"] = errors, terms["estimate"] / errors
    terms["p"] = 2 * stdtr(known.degrees_of_freedom, -terms["t"].abs())
    terms["low"], terms["high"] = terms["estimate"] - half, terms["estimate"] + half
    if (terms["estimate"].notna() & terms["std_error"].isna()).any():
        text = "HC3 has no answer for terms that rest on a single row, so those are blank."
        result = replace(result, notes=(*notes, Note("hc3_undefined", text)))
    return _with_model_statistics(result, known)


def _descriptive_columns(fitted: Fit, sensitivity: Floats) -> pd.DataFrame:
    r, encoding = fitted.sample.triangle.r, fitted.design.encoding
    raw = r[:, :-1] @ raw_coefficients(encoding.from_powers())
    about_mean = _lengths(raw[1:].T)
    terms = pd.DataFrame(
        np.nan, index=fitted.labels, columns=["std_error", "t", "p", "low", "high"]
    )
    terms.insert(0, "estimate", fitted.coefficients)
    terms["standardised"] = terms["estimate"] * about_mean / _lengths(r[None, 1:, -1])
    # VIF = (XᵀX)⁻¹ⱼⱼ times column j's own sum of squares.
    own = about_mean if encoding.intercept else _lengths(raw.T)
    terms["vif"] = (_lengths(sensitivity) * own) ** 2
    terms.iloc[0, -2:] = np.nan
    return terms if encoding.intercept else terms.iloc[1:]


def _with_model_statistics(result: Evidence, known: Uncertainty) -> Evidence:
    from scipy.special import fdtrc

    sample, intercept = result.fit.sample, result.fit.spec.form.intercept
    rows, rank, spare = sample.triangle.rows, len(known.kept), known.degrees_of_freedom
    # F compares with the mean or, without an intercept, with predicting zero.
    explained = sample.independent.target[int(intercept) :]
    f = float(explained @ explained) / len(explained) / known.sigma**2 if len(explained) else None
    deviance = rows * (math.log(2 * math.pi * sample.independent.squared_error / rows) + 1)
    return replace(
        result,
        adjusted_r2=1 - (1 - result.r2) * (rows - 1) / spare,
        residual_sd=known.sigma,
        f=f,
        f_degrees=(len(explained), spare),
        f_p=None if f is None else float(fdtrc(len(explained), spare, f)),
        aic=deviance + 2 * (rank + 1),
        bic=deviance + math.log(rows) * (rank + 1),
    )


def _notes(fitted: Fit) -> list[Note]:
    notes, rows = [], len(fitted.design.rows)
    if fitted.spec.form.complete_rows_only:
        text = (
            f"This is its own fit, on the {counted(rows, 'training row')} with no blank number: "
            "filled-in values never feed a p-value."
        )
        notes.append(Note("complete_rows", text))
    if fitted.uncertainty is None:
        text = (
            "There are as many coefficients as rows, so no residual degrees of freedom are left "
            "to estimate the noise, and there are no p-values."
        )
        notes.append(Note("no_residual_freedom", text))
    elif is_perfect(fitted):
        text = "The fit is perfect. With no noise to compare against, there are no p-values."
        notes.append(Note("perfect_fit", text))
    return notes


def _sensitivity(fitted: Fit) -> Floats:
    """S, where the coefficients are S Qᵀy. So S Sᵀ is (XᵀX)⁻¹, with no need to invert XᵀX."""
    independent = fitted.sample.independent
    with np.errstate(over="ignore"):
        to_raw = raw_coefficients(raw_map(fitted.sample)[:, independent.kept])
        sensitivity = to_raw @ independent.inverse
    sensitivity[independent.dropped] = np.nan
    return sensitivity


def _hc3(fitted: Fit, known: Uncertainty, sensitivity: Floats) -> Floats:
    design = fitted.design
    meat, unknowable = np.zeros((2, len(known.kept), len(known.kept)))
    for chunk in design.encoding.chunks(len(design.rows)):
        matrix = design.matrix(design.encoding, design.rows[chunk])
        q = matrix[:, known.kept] @ known.inverse
        leverage = np.einsum("ij,ij->i", q, q)
        alone = leverage > FULL_LEVERAGE
        residuals = matrix[:, -1] - matrix[:, :-1] @ fitted.weights
        weighted = q * (residuals / np.where(alone, np.inf, 1 - leverage))[:, None]
        meat += weighted.T @ weighted
        unknowable += q[alone].T @ q[alone]
    lengths = _lengths(sensitivity)
    unit = sensitivity / np.where(lengths > 0, lengths, np.nan)[:, None]
    rests_on_one_row = np.einsum("ij,ij->i", unit @ unknowable, unit) > 1e-9
    variances = np.einsum("ij,ij->i", unit @ meat, unit)
    return np.asarray(lengths * np.sqrt(np.where(rests_on_one_row, np.nan, variances)))


def _lengths(rows: Floats) -> Floats:
    """Each row's length, even where its squares would overflow."""
    return np.asarray(np.hypot.reduce(rows, axis=1, initial=0))
