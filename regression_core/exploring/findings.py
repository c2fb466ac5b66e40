"""One plain sentence for each diagnostic plot: what it shows for this fit, and what to try next."""

from dataclasses import dataclass

import numpy as np

from regression_core.diagnostics import Diagnostics
from regression_core.inference import FULL_LEVERAGE
from regression_core.notes import Note, listed

_SURPRISING = 0.01
FINE = "fine"
"""The code of a finding that calls for nothing."""


@dataclass(frozen=True)
class Findings:
    shape: Note
    tails: Note
    spread: Note
    influence: Note


def findings(diagnostics: Diagnostics) -> Findings:
    return Findings(
        _shape(diagnostics), _tails(diagnostics), _spread(diagnostics), _influence(diagnostics)
    )


def _shape(found: Diagnostics) -> Note:
    if found.curvature is None:
        return Note(FINE, "There are too few rows, or distinct fitted values, to reveal a curve.")
    if found.curvature.p < _SURPRISING:
        return Note(
            "curve",
            f"The residuals follow a curve ({_p(found.curvature.p)}), so the model misses a bend: "
            "try a higher degree on the Overfitting page, or a log target.",
        )
    return Note(FINE, "No clear curve is left in the residuals, so the model's shape looks right.")


def _tails(found: Diagnostics) -> Note:
    worst, p = found.outlier_p()
    if p < _SURPRISING:
        return Note(
            "outlier",
            f"There is an outlier, {_names(found, [worst])}, further off than normal noise "
            "explains: check it for an error, and see what excluding it changes.",
        )
    known = found.standardised[~np.isnan(found.standardised)]
    squares = known * known
    skew, excess = float(np.mean(squares * known)), float(np.mean(squares * squares)) - 3
    # Jarque and Bera's statistic, which passes 9.21 for 1% of normal samples.
    if len(known) >= 30 and len(known) * (skew**2 + excess**2 / 4) / 6 > 9.21:
        fault = "are skewed" if skew**2 > excess**2 / 4 else "have tails unlike normal noise"
        return Note(
            "not_normal",
            f"The residuals {fault}, so prediction intervals may be off: try a log target, or "
            "look for a missing feature.",
        )
    return Note(FINE, "The residuals look like normal noise, which the intervals assume.")


def _spread(found: Diagnostics) -> Note:
    if found.uneven_spread and found.uneven_spread.p < _SURPRISING:
        return Note(
            "uneven_spread",
            f"The noise is larger for some rows than others (Breusch–Pagan "
            f"{_p(found.uneven_spread.p)}): use HC3 standard errors, or try a log target.",
        )
    return Note(FINE, "No sign of uneven noise, so the classical standard errors will do.")


def _influence(found: Diagnostics) -> Note:
    if len(alone := np.flatnonzero(found.leverage > FULL_LEVERAGE)):
        return Note(
            "leverage",
            f"The fit is forced through {_names(found, alone[:50].tolist())} (leverage 1), as no "
            "other row is like it: get more such rows, or drop the term that rests on it.",
        )
    worst = int(found.most_influential(1)[0])
    distance = found.cooks_distance[worst]
    if distance > 1:
        return Note(
            "influence",
            f"The fit leans on {_names(found, [worst])} (Cook's distance {distance:.2g}): see "
            "what excluding it changes.",
        )
    return Note(
        FINE, f"No single row steers the fit: the largest Cook's distance is {distance:.2g}."
    )


def _names(found: Diagnostics, positions: list[int]) -> str:
    return listed(found.fit.problem.row_names(found.rows[positions]), most=3)


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"
