"""A race as three views that move in step: the loss surface, the fit, and the loss curve."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.descending import DescentSpace
from regression_core.exploring.effects import feature_values
from regression_core.exploring.racing import Clock, Race, Racer
from regression_ui import palette, text
from regression_ui.figures import base
from regression_ui.figures.blackboard import CLOCKS, descent_frames
from regression_ui.figures.fit import number_axis
from regression_ui.figures.loss_surface import Window, contour_figure, surface_figure
from regression_ui.live import Layer, Line, Panel, Pick, Points, Scene, Scrub, Trail

_HEIGHT = 410
_MOST_STILL_ROWS = 600
_MOST_MOVING_ROWS = 120
_MOST_RINGED = 32
_MOST_LINEAR_TICKS = 150
_COLOURS = (0, 1, 5, 2, 6, 3)
"""Of the series, in the order that stands out best on the blue surface."""


@dataclass(frozen=True)
class View:
    pair: tuple[int, int]
    """The parameters across and up."""
    deep: bool = False
    log_loss: bool = False
    clock: Clock = "steps"


def parameter_names(space: DescentSpace) -> list[str]:
    intercept, *terms = space.sample.encoding.terms
    return [intercept.label, *(f"slope of {term.label}" for term in terms)]


def descent_scene(race: Race, view: View) -> Scene:
    ticks, names = race.ticks(view.clock), parameter_names(race.space)
    reached = {racer: racer.reached(ticks, view.clock) for racer in race.racers}
    one_number = len(names) == 2 and race.space.sample.encoding.numbers
    panels = [
        _surface_panel(race, view, reached),
        _line_panel(race, reached) if one_number else _prediction_panel(race, reached[race.lead]),
        _loss_panel(race, view, reached, ticks),
    ]
    frames = descent_frames(race, view.clock, names, view.pair)
    return Scene(panels, frames, height=_HEIGHT, label="Gradient descent, step by step")


def _colour(race: Race, racer: Racer) -> str:
    return palette.series_colour(_COLOURS[race.racers.index(racer)])


def _surface_panel(race: Race, view: View, reached: dict[Racer, Indices]) -> Panel:
    run, alone = race.lead.run, len(race.racers) == 1
    window = Window.around(run.bowl, view.pair, [racer.run.path for racer in race.racers])
    trails = []
    for racer in reversed(race.racers):  # The lead is drawn last, on top.
        x, y = racer.run.path[:, view.pair].T
        heights = window.heights(x, y) if view.deep else None
        width = 1.1 if racer.settings.method in ("sgd", "minibatch") else 2.2
        dots, colour = alone and run.plan.full_batch, _colour(race, racer)
        trails.append(Trail(x, y, heights, reached[racer], width, dots, colour=colour))
    names, scale = parameter_names(race.space), " (standardised)" * race.lead.settings.standardize
    title = "Loss surface" if len(names) == 2 else "Loss surface, a slice"
    legend = {} if alone else {racer.name: _colour(race, racer) for racer in race.racers}
    if view.deep:
        figure, pick = surface_figure(window, names), None
        title += scale
    else:
        figure = contour_figure(window, [names[0], *(name + scale for name in names[1:])])
        across, up = run.plan.start[window.pair]
        pick = Pick((across, up), "Click to set the start")
        title += "" if window.to_scale else ", not to scale"
    return Panel(figure, trails, title=title, legend=legend, tool=pick, width=1.3)


def _line_panel(race: Race, reached: dict[Racer, Indices]) -> Panel:
    space, (number,) = race.space, race.space.sample.encoding.numbers

    def rows_at(places: Indices) -> tuple[Floats, Floats]:
        return feature_values(space.design, number.name, space.rows[places]), space.target[places]

    layers: list[Layer] = []
    for racer in reversed(race.racers):
        intercepts, slopes = space.coefficients(racer.run.path[reached[racer]]).T
        echoes, colour = 12 if len(reached) == 1 else 0, _colour(race, racer)
        layers.append(Line(intercepts, slopes, echoes=echoes, colour=colour))
        if not racer.run.plan.full_batch:
            batches = _batches(racer, reached[racer])
            layers += _ringed(batches, *rows_at(batches), colour)
    x, y = rows_at(_sample(space, _MOST_STILL_ROWS))
    x_axis = number_axis(number)
    intercept, slope = space.coefficients(race.lead.run.bowl.optimum)
    best = base.guide(x_axis["range"], intercept + slope * np.array(x_axis["range"]))
    y_axis = base.axis(space.design.target_name, range=_target_range(race, y))
    figure = _compact([base.points(x, y, size=7 if len(x) <= 100 else 4), best], x_axis, y_axis)
    return Panel(figure, layers, title="The line", legend=_rows_key(race, len(x)))


def _prediction_panel(race: Race, reached: Indices) -> Panel:
    """With no one line to draw, each row's prediction is seen closing in on its actual value."""
    space, lead = race.space, race.lead
    path, places = lead.run.path[reached], _sample(space, _MOST_MOVING_ROWS)
    actual = space.target[places]
    dots = Points(actual, space.predictions(places, path), 5, colour=palette.TRAIN, opacity=0.7)
    layers: list[Layer] = [dots]
    if not lead.run.plan.full_batch:
        batches = _batches(lead, reached)
        rows, where = np.unique(batches, return_inverse=True)
        predicted = np.take_along_axis(space.predictions(rows, path), where, axis=1)
        layers += _ringed(batches, space.target[batches], predicted, _colour(race, lead))
    limits = base.padded(actual)
    x_axis = base.axis(f"actual {space.design.target_name}", range=limits)
    y_axis = base.axis("predicted", range=_target_range(race, actual))
    figure = _compact([base.guide(limits, limits)], x_axis, y_axis)
    return Panel(figure, layers, title="Predictions", legend=_rows_key(race, len(places)))


def _loss_panel(race: Race, view: View, reached: dict[Racer, Indices], ticks: Floats) -> Panel:
    run = race.lead.run
    has_validation = run.steps[0].validation_loss is not None
    floor = run.bowl.least_loss if view.log_loss and not has_validation else 0
    # A log axis has no zero, so the start stands at its left edge.
    first = ticks[1] / 2 if len(ticks) > 1 and ticks[-1] > _MOST_LINEAR_TICKS * ticks[1] else 0
    curves = [(racer, racer.run.losses, _colour(race, racer), "") for racer in race.racers[::-1]]
    if has_validation:
        held_out = np.array([step.validation_loss for step in run.steps])
        curves.append((race.lead, held_out, palette.VALIDATION, "validation rows"))
    traces, trails, heights = [], [], []
    for racer, losses, colour, name in curves:
        x = np.maximum(racer.times(view.clock), first)
        y = np.maximum(losses - floor, 1e-12 * run.bowl.yardstick)
        heights.append(np.minimum(y, (1e3 if view.log_loss else 10) * y[0]))
        traces.append(
            base.line(x, np.minimum(y, 1e3 * y[0]), palette.faded(colour, 0.2), width=1.5)
        )
        trails.append(Trail(x, y, reached=reached[racer], colour=colour, name=name))
    span = [first, max(ticks[-1], 1)]
    x_axis = _scale(CLOCKS[view.clock].lower(), span, bool(first))
    every = np.concatenate(heights if view.log_loss else [*heights, [0]])
    y_axis = _scale("J − least J" if floor else "J = MSE / 2", every, view.log_loss)
    if not floor:
        traces.insert(0, base.guide(span, [run.bowl.least_loss] * 2))
    figure, scrub = _compact(traces, x_axis, y_axis), Scrub(np.maximum(ticks, first))
    return Panel(figure, trails, title="Loss on the training rows", tool=scrub, stacked=True)


def _scale(title: str, values: Any, log: bool) -> dict[str, Any]:
    if not log:
        return base.axis(title, range=base.padded(values, share=0.04))
    low, high = base.padded(np.log10(values), share=0.04)
    ticks: dict[str, Any] = {"dtick": int(np.ceil((high - low) / 4))} if high - low > 1.5 else {}
    ticks |= {"tickformat": ""} if max(-low, high) > 5 else {}
    return base.axis(title, type="log", range=[low, high], **ticks)


def _compact(traces: list[base.Trace], x: dict[str, Any], y: dict[str, Any]) -> base.Figure:
    return {"data": traces, "layout": {"xaxis": x, "yaxis": y}}


def _sample(space: DescentSpace, most: int) -> Indices:
    def choose() -> Indices:
        return base.thinned(space.target, most=most)

    return space.design.problem.memo.get((_sample, space.design.form, most), choose)


def _batches(racer: Racer, reached: Indices) -> Indices:
    """The rows that each frame's step read, padded with -1."""
    batches = np.full((len(reached), min(racer.run.plan.batch_size, _MOST_RINGED)), -1)
    for row, index in zip(batches, reached, strict=True):
        batch = racer.run.steps[index].batch[:_MOST_RINGED]
        row[: len(batch)] = batch
    return batches


def _ringed(batches: Indices, x: Floats, y: Floats, colour: str) -> list[Points]:
    """Each ring has its own dot, since the rows of a batch may not be among those drawn."""
    x = np.where(batches < 0, np.nan, x)
    size = 14 if batches.shape[1] < 10 else 10
    return [Points(x, y, 4, colour=palette.TRAIN), Points(x, y, size, ring=True, colour=colour)]


def _target_range(race: Race, values: Floats) -> list[float]:
    """With room for the lead's first steps, as far as that does not squash the rows."""
    factor, room = race.lead.run.bowl.factor, 1.5 * np.ptp(values)
    mean_predictions = race.lead.run.path[:4] @ (factor[:, 0] @ factor)
    early = np.clip(mean_predictions, values.min() - room, values.max() + room)
    return base.padded(values, early, share=0.1)


def _rows_key(race: Race, drawn: int) -> dict[str, str]:
    count = len(race.space.rows)
    share = f"{drawn:,} of {text.number(count)} " if drawn < count else ""
    key = {f"{share}training rows": palette.TRAIN}
    return key | (
        {} if race.lead.run.plan.full_batch else {"batch (ringed)": _colour(race, race.lead)}
    )
