"""From weights in the solvers' basis to what people read: coefficients, equations, dependencies."""

from dataclasses import dataclass

import numpy as np

from regression_core.arrays import Floats
from regression_core.design.encoding import Scaling
from regression_core.design.polynomials import Reals
from regression_core.design.sample import Sample
from regression_core.model import Model
from regression_core.notes import Note, counted, listed

_MOST_NAMED = 12


@dataclass(frozen=True, eq=False)
class Equation:
    """One coefficient for each term. Printed to `digits`, they reproduce the model's curve.

    With `scalings`, each number x stands for (x - centre) / scale.
    """

    coefficients: Floats
    digits: int
    scalings: list[Scaling] | None


def equation(model: Model, target_spread: float) -> Equation:
    """In the raw numbers while few digits are enough for that; otherwise in the scaled ones."""
    encoding = model.encoding
    attempts = [(None, np.nan_to_num(model.coefficients), 15 if encoding.is_linear else 8)]
    if not encoding.is_linear:
        rounded = [(float(f"{c:.12g}"), float(f"{s:.12g}")) for c, s in encoding.scalings]
        scaled = (encoding.to_powers(rounded) @ model.weights).astype(np.float64)
        attempts.append((rounded, scaled, 17))  # type: ignore[arg-type]
    for scalings, exact, most_digits in attempts:
        back = encoding.from_powers(scalings)
        # What is left of a zero is rounding noise.
        exact = np.where(np.abs(exact) * np.abs(back).sum(axis=0) < 1e-11 * target_spread, 0, exact)
        for digits in range(4, most_digits + 1):
            printed = np.array([float(f"{value:.{digits}g}") for value in exact])
            # No basis column exceeds 1 in the training range, so this bounds the curve's error.
            if np.abs(back @ (printed - exact)).sum() + _lost(back, exact) <= 2e-3 * target_spread:
                return Equation(exact, digits, scalings)
    return Equation(exact, most_digits, scalings)


def _lost(back: Reals, coefficients: Floats) -> float:
    """The error already made by holding the coefficients as floats."""
    return float(min((np.abs(back) @ np.abs(coefficients)).sum() * 1e-16, 1e300))


def raw_map(sample: Sample) -> Reals:
    """Takes least-squares weights to coefficients in which no dependent term appears."""
    to_raw, independent = sample.encoding.to_powers(), sample.independent
    if not to_raw[np.ix_(independent.dropped, independent.kept)].any():
        return to_raw
    # Expanding a kept power can bring back a dependent term. Trade it for the terms it equals.
    directions = to_raw @ independent.null_space(len(to_raw))
    for term, direction in zip(independent.dropped[::-1], directions.T[::-1], strict=True):
        to_raw -= np.outer(direction / direction[term], to_raw[term])
    return to_raw


def raw_coefficients(extended: Reals) -> Floats:
    """As floats; NaN where the data's own units put one beyond their range."""
    fits = np.abs(extended) < np.finfo(np.float64).max
    return np.where(fits, extended, np.nan).astype(np.float64)


def dependencies(sample: Sample, minimum_norm: bool = False) -> list[Note]:
    """Names the terms that least squares cannot estimate, and what each is equal to."""
    independent, terms, rows = sample.independent, sample.encoding.terms, sample.triangle.rows
    if not len(independent.dropped):
        return []
    names = listed(terms[term].label for term in independent.dropped)
    if minimum_norm:
        text = "The fit is not unique: this is the one with the smallest coefficients."
        return [Note("not_unique", text)]
    if len(independent.kept) == rows:
        text = f"{counted(rows, 'row')} cannot settle more than {counted(rows, 'coefficient')}."
        return [Note("not_unique", f"{text} The fit is not unique, and leaves out {names}.")]
    directions = independent.null_space(len(terms))[:, :_MOST_NAMED]
    directions[np.abs(directions) < 1e-7] = 0
    to_raw = sample.encoding.to_powers()
    raw, sizes = to_raw @ directions, np.abs(to_raw) @ np.abs(directions)
    raw[np.abs(raw) < 1e-7 * sizes] = 0
    notes = []
    for term, direction in zip(independent.dropped, raw.T, strict=False):
        factors = raw_coefficients(-direction / direction[term])
        parts = [(factors[i], terms[i].label if i else "") for i in np.flatnonzero(direction)]
        others = [
            part for part, i in zip(parts, np.flatnonzero(direction), strict=True) if i != term
        ]
        text = f"{terms[term].label} = {_written_sum(others)}, so it adds nothing and is left out."
        notes.append(Note("dependent", text))
    if len(rest := independent.dropped[_MOST_NAMED:]):
        more = listed(terms[term].label for term in rest)
        notes.append(Note("dependent", f"Also left out as dependent: {more}."))
    return notes


def _written_sum(parts: list[tuple[float, str]]) -> str:
    if len(parts) > 8 or not np.isfinite([factor for factor, _ in parts]).all():
        return f"a combination of {listed(label for _, label in parts if label)}"
    text = ""
    for factor, label in parts:
        size = f"{abs(factor):.6g}"
        product = label if label and size == "1" else f"{size} × {label}" if label else size
        text += f" {'−' if factor < 0 else '+'} {product}"
    return text.removeprefix(" + ").strip() or "0"
