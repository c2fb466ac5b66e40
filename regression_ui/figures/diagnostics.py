"""R's four diagnostic plots, and the coefficients with their intervals."""

from dataclasses import dataclass

import numpy as np

from regression_core import Diagnostics, Evidence
from regression_core.arrays import Floats, Indices
from regression_core.exploring.findings import Findings, findings
from regression_ui import palette
from regression_ui.figures import base
from regression_ui.figures.base import Figure, Trace

_HEIGHT = 290
_MOST_POINTS = 1_000
MOST_INTERVALS = 25


@dataclass(frozen=True, eq=False)
class DiagnosticPlots:
    """Each figure has the name of its finding. `drawn` are the positions of the rows drawn."""

    figures: dict[str, Figure]
    findings: Findings
    drawn: Indices


TITLES = {
    "shape": "Residuals against fitted",
    "tails": "Normal Q-Q",
    "spread": "Scale-location",
    "influence": "Leverage and Cook's distance",
}


def diagnostic_plots(found: Diagnostics) -> DiagnosticPlots:
    return found.fit.problem.memo.get((diagnostic_plots, found.fit.spec), lambda: _plots(found))


def interval_figure(found: Evidence) -> Figure | None:
    """Standardised coefficients with their intervals; the largest, if there are many."""
    terms = found.terms.dropna(subset=["standardised", "low"])
    terms = terms[terms["estimate"] != 0]
    if terms.empty:
        return None
    largest = np.argsort(-terms["standardised"].abs().to_numpy(), kind="stable")[:MOST_INTERVALS]
    terms = terms.iloc[np.sort(largest)]
    half = (terms["high"] - terms["estimate"]) * terms["standardised"] / terms["estimate"]
    places, names = np.arange(len(terms)), list(terms.index)
    dots = base.points(terms["standardised"].to_numpy(), places, palette.MODEL, None, names, size=8)
    dots["error_x"] = {"array": half.to_numpy(), "color": palette.MODEL, "width": 0}
    dots["hovertemplate"] = "%{text}: %{x:.3~g}<extra></extra>"
    ends = [len(terms) - 0.5, -0.5]
    return base.figure(
        [base.guide([0, 0], ends), dots],
        base.axis("Standardised coefficient, with 95% interval"),
        base.axis(range=ends, **base.named_ticks(names)),
        height=110 + 24 * len(terms),
    )


def _plots(found: Diagnostics) -> DiagnosticPlots:
    from scipy.special import ndtri

    standardised = np.nan_to_num(found.standardised)
    drawn = base.thinned(standardised, found.leverage, most=_MOST_POINTS)
    drawn = np.union1d(drawn, found.most_influential(10))
    names = found.fit.problem.row_names(found.rows[drawn])
    ranks = np.searchsorted(np.sort(standardised), standardised[drawn])
    normal = ndtri((ranks + 0.5) / len(standardised))
    root, span = np.sqrt(np.abs(standardised)), [found.fitted.min(), found.fitted.max()]

    def plot(x: Floats, y: Floats, x_name: str, y_name: str, *guides: Trace) -> Figure:
        traces = [base.points(x, y[drawn], labels=names) | {"type": "scatter"}, *guides]
        margin = {"l": 10, "r": 10, "t": 5, "b": 10}
        return base.figure(
            traces, base.axis(x_name), base.axis(y_name), _HEIGHT, margin=margin, dragmode="select"
        )

    fitted, ends, up = found.fitted[drawn], [normal.min(), normal.max()], "Standardised residual"
    level, trend = base.guide(span, [0, 0]), _trend(found.fitted, found.residuals)
    figures = {
        "shape": plot(fitted, found.residuals, "Fitted", "Residual", level, trend),
        "tails": plot(normal, standardised, "Normal quantile", up, base.guide(ends, ends)),
        "spread": plot(fitted, root, "Fitted", "√|standardised|", _trend(found.fitted, root)),
        "influence": plot(found.leverage[drawn], standardised, "Leverage", up, *_cook(found)),
    }
    limits = base.padded(standardised[drawn], [-2, 2], share=0.1)
    figures["influence"]["layout"]["yaxis"]["range"] = limits
    return DiagnosticPlots(figures, findings(found), drawn)


def _trend(x: Floats, y: Floats) -> Trace:
    """The mean of y in equal-sized slices of x."""
    stride = max(1, len(x) // 50_000)
    x, y = x[::stride], y[::stride]
    slices = np.array_split(np.argsort(x), min(len(x), min(12, 2 + round(len(x) ** 0.3))))
    means = np.array([(x[part].mean(), y[part].mean()) for part in slices])
    return base.line(means[:, 0], means[:, 1], width=2, shape="spline")


def _cook(found: Diagnostics) -> list[Trace]:
    """Where Cook's distance is 0.5 and 1."""
    leverage = np.linspace(0.02, 1, 60) * min(max(1.1 * found.leverage.max(), 1e-9), 1)
    rank = len(found.fit.sample.independent.kept)
    return [
        base.guide(leverage, side * np.sqrt(distance * rank * (1 - leverage) / leverage))
        for distance in (0.5, 1)
        for side in (-1, 1)
    ]
