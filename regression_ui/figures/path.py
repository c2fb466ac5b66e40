"""The panels of a sweep of penalties: the coefficients' paths, their bars, and the error."""

import math
from typing import Any

import numpy as np

from regression_core import Sweep
from regression_core.arrays import Floats, Indices
from regression_core.design.terms import Term
from regression_core.exploring.shrinkage import freedom
from regression_ui import palette, text
from regression_ui.figures import base
from regression_ui.figures.errors import Knob, error_panel, mark_lines
from regression_ui.live import Bars, Panel, Points, Rule, Scrub

_ALL_NAMED = 12
_MOST_FADED = 200
_LONGEST_NAME = 18
_NAME_HEIGHT = 0.055
_COUNTS = 7
_TOP_MARGIN = 34
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def alpha_knob(tried: Sweep) -> Knob:
    """Strong penalties are on the left, so that freedom grows to the right as with degrees."""
    alphas = tried.values
    labels = [text.number(alpha, 3) for alpha in alphas]
    # A log axis has no zero, so no penalty at all stands a step beyond the weakest.
    places = np.where(alphas > 0, alphas, min(alphas[alphas > 0], default=10.0) / 10)
    high, low = np.log10(places[[0, -1]])
    room = 0.02 * (high - low) or 1.0
    ticks: dict[str, Any] = {"dtick": math.ceil((high - low + room) / 5)}
    if not alphas.all() or high - low < 2:
        few = _spaced(len(alphas), 5)
        ticks = {"tickvals": places[few], "ticktext": [labels[index] for index in few]}
    limits = [high + room, low - room]
    axis = base.axis("alpha, strong to weak", type="log", range=limits, showgrid=False, **ticks)
    return Knob("alpha", labels, places, axis)


def by_importance(tried: Sweep) -> Indices:
    """Terms by their mean size up to the best alpha; those still zero, by how soon they enter."""
    sizes = np.abs(tried.coefficients)
    so_far = sizes[:, : tried.best + 1].sum(axis=1)
    return np.lexsort([-sizes.sum(axis=1), -(sizes > 0).sum(axis=1), -so_far])


def term_names(tried: Sweep) -> list[str]:
    return [_name(term) for term in tried.design.encoding.terms[1:]]


def term_colours(tried: Sweep) -> dict[int, str]:
    """The terms that are named and coloured, most important first. The rest are faded."""
    ranked = by_importance(tried)
    named = ranked if len(ranked) <= _ALL_NAMED else ranked[: len(palette.SERIES)]
    return {int(term): palette.series_colour(rank) for rank, term in enumerate(named)}


def coefficient_range(tried: Sweep, paths: Floats) -> list[float]:
    """Room for the paths until well past the best alpha. Those that then explode run off."""
    reach = 2.5 * np.abs(tried.coefficients[:, : tried.best + 1]).max(initial=0) or np.inf
    reach = max(reach, math.sqrt(tried.design.target_variance))
    return base.padded(np.clip(paths, -reach, reach), [0])


def path_panel(tried: Sweep, knob: Knob) -> Panel:
    paths, colours = tried.coefficients, term_colours(tried)
    limits = coefficient_range(tried, paths[list(colours)])
    faded = paths[by_importance(tried)[len(colours) :][:_MOST_FADED]]
    x = np.tile(np.append(knob.places, np.nan), len(faded))
    y = np.column_stack([faded, np.full(len(faded), np.nan)]).ravel()
    traces = [base.line(x, y, palette.faded(palette.NEUTRAL, 0.45), width=0.8)]
    traces += [base.line(knob.places, paths[t], c, width=2) for t, c in reversed(colours.items())]
    heads = [
        Points(knob.places[:, None], paths[term, :, None], 7, colour=colour)
        for term, colour in colours.items()
    ]
    names = _line_names(tried, limits)
    longest = max((min(len(term_names(tried)[term]), _LONGEST_NAME) for term in colours), default=0)
    layout = {
        "xaxis": knob.axis,
        "yaxis": base.axis("Standardised coefficient", range=limits, zeroline=True),
        "margin": {"l": 48, "r": 12 + 6 * longest, "t": _TOP_MARGIN, "b": 38},
        "annotations": names + _counts(tried, knob),
        "shapes": mark_lines(tried, knob),
    }
    figure, layers = {"data": traces, "layout": layout}, [Rule(knob.places), *heads]
    return Panel(figure, layers, title="Paths", tool=Scrub(knob.places), width=1.3)


def alpha_error_panel(tried: Sweep, knob: Knob, test_errors: Floats | None) -> Panel:
    margin = {"l": 48, "r": 10, "t": _TOP_MARGIN, "b": 38}
    return error_panel(tried, knob, test_errors, 1, margin=margin, annotations=_counts(tried, knob))


def bar_panel(tried: Sweep) -> Panel:
    colours, names = term_colours(tried), term_names(tried)
    terms = sorted(colours)
    sizes = tried.coefficients[terms]
    ticks = base.named_ticks([names[term] for term in terms], _LONGEST_NAME)
    layout = {
        "xaxis": base.axis(range=coefficient_range(tried, sizes), zeroline=True),
        "yaxis": base.axis(range=[len(terms) - 0.4, -0.6], showgrid=False, **ticks),
        "margin": {"l": 48, "r": 10, "t": 2, "b": 20},
    }
    bars = Bars(sizes.T, [colours[term] for term in terms], horizontal=True)
    title = "Coefficients" + f", top {len(terms)} of {len(names):,}" * (len(terms) < len(names))
    return Panel({"layout": layout}, [bars], title=title, stacked=True)


def _name(term: Term) -> str:
    powers = (str(power).translate(_RAISED) * (power > 1) for _, power in term.powers)
    return term.label if term.level else " × ".join(map(str.__add__, term.features, powers))


def _line_names(tried: Sweep, limits: list[float]) -> list[dict[str, Any]]:
    """Each name beside the end of its line, nudged clear of the others."""
    colours, names = term_colours(tried), term_names(tried)
    terms = sorted(colours, key=lambda term: tried.coefficients[term, -1])
    ends = (tried.coefficients[terms, -1] - limits[0]) / (limits[1] - limits[0])
    shown = base.named_ticks([names[term] for term in terms], _LONGEST_NAME)["ticktext"]
    return [
        _words(name, x=1, xref="paper", xanchor="left", y=height, yanchor="middle")
        | {"font": {"size": 11, "color": colours[term]}}
        for term, name, height in zip(terms, shown, _apart(ends), strict=True)
    ]


def _apart(heights: Floats) -> Floats:
    """Rising heights from 0 to 1, a line of text apart: half pushed up, and half down."""
    stairs = _NAME_HEIGHT * np.arange(len(heights))
    level = np.clip(heights, 0, 1) - stairs
    up, down = np.maximum.accumulate(level), np.minimum.accumulate(level[::-1])[::-1]
    return np.asarray(np.clip((up + down) / 2, 0, 1 - stairs.max(initial=0)) + stairs)


def _counts(tried: Sweep, knob: Knob) -> list[dict[str, Any]]:
    """Along the top, as glmnet has them."""
    left = freedom(tried)
    title = "Non-zero terms" if tried.spec.l1_share else "Effective degrees of freedom"
    numbers = [
        _words(f"{round(left[index], 1):g}", x=knob.anchor(index), y=1)
        for index in _spaced(len(left), _COUNTS)
    ]
    return [*numbers, _words(title, x=0.5, xref="paper", y=1, yshift=15)]


def _words(words: str, **place: Any) -> dict[str, Any]:
    look = {"showarrow": False, "font": {"size": 11, "color": palette.NEUTRAL}}
    return {"text": words, "yref": "paper", "yanchor": "bottom"} | look | place


def _spaced(count: int, most: int) -> Indices:
    return np.unique(np.linspace(0, count - 1, most).round().astype(np.intp))
