"""A model's equation as LaTeX, in the data's own names."""

import math

import numpy as np

from regression_core import Fit
from regression_core.arrays import Floats
from regression_core.design.encoding import Encoding
from regression_core.design.features import level_name
from regression_core.design.terms import Term
from regression_core.notes import listed
from regression_core.own_units import Equation, equation
from regression_ui import text

_LINE_LENGTH = 80


def baseline_note(encoding: Encoding) -> str:
    """Plain text that names the levels which have no term; empty if there are none."""
    baselines = [
        f"{category.name} = {level_name(category.levels[0])}"
        for category, places in zip(encoding.categories, encoding.level_columns, strict=True)
        if not places[0]
    ]
    return f"Levels are measured against the baseline: {listed(baselines, 100)}." * bool(baselines)


def equation_latex(fitted: Fit, most_terms: int = 60) -> str:
    triangle, encoding = fitted.sample.triangle, fitted.design.encoding
    shown = equation(
        fitted.model_without_medians, math.sqrt(triangle.total_squares / triangle.rows)
    )
    used = np.flatnonzero(shown.coefficients)
    lines, length = [""], 0
    for index in used[:most_terms]:
        term, value = encoding.terms[index], shown.coefficients[index]
        if length > _LINE_LENGTH:
            lines, length = [*lines, ""], 0
        sign = "-" if value < 0 else "+" if index != used[0] else ""
        factors = _factors(encoding, term, scaled=shown.scalings is not None)
        lines[-1] += f" {sign} {number_latex(abs(value), shown.digits)}{factors}"
        length += len(term.label) + shown.digits + 6
    if len(used) > most_terms:
        lines[-1] += rf" + \cdots \text{{ ({len(used) - most_terms:,} more)}}"
    body = r" \\ &\quad".join(lines) or "0"
    rows = [f"{text.latex(fitted.design.target_name)} &= {body}", *_definitions(encoding, shown)]
    return r"\begin{aligned}" + r" \\ ".join(rows) + r"\end{aligned}"


def number_latex(value: float, digits: int = 6) -> str:
    if not math.isfinite(value):
        return r"\text{too large}"
    if 10**digits <= abs(value) < 1e9:
        return f"{value:.0f}"
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def matrix_latex(matrix: Floats) -> str:
    rows = (" & ".join(map(number_latex, np.atleast_1d(row))) for row in matrix)
    return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"


def _factors(encoding: Encoding, term: Term, scaled: bool) -> str:
    if term.level:
        return rf" \cdot {text.latex(term.label)}"
    written = ""
    for number, exponent in term.powers:
        name = _symbol(encoding, number) if scaled else _name(encoding, number)
        written += rf" \cdot {name}" + (f"^{{{exponent}}}" if exponent > 1 else "")
    return written


def _definitions(encoding: Encoding, shown: Equation) -> list[str]:
    rows = []
    for index, (centre, scale) in enumerate(shown.scalings or ()):
        shift = f"{'+' if centre < 0 else '-'} {number_latex(abs(centre), 12)}"
        definition = f"({_name(encoding, index)} {shift}) / ({number_latex(scale, 12)})"
        rows.append(f"{_symbol(encoding, index)} &= {definition}")
    return rows


def _symbol(encoding: Encoding, index: int) -> str:
    return "u" if len(encoding.numbers) == 1 else f"u_{{{index + 1}}}"


def _name(encoding: Encoding, index: int) -> str:
    number = encoding.numbers[index]
    return text.latex(f"({number.name}, in days since 1970)" if number.is_date else number.name)
