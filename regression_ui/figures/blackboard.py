"""The words and the arithmetic that go with each frame of a descent."""

from collections.abc import Sequence

import numpy as np

from regression_core.descent import Step
from regression_core.exploring.racing import Clock, Race, Racer
from regression_core.notes import counted
from regression_ui.live import Frames
from regression_ui.text import number

CLOCKS: dict[Clock, str] = {"steps": "Step", "rows": "Rows read"}
_DIRECTIONS = {"momentum": "× velocity", "adam": "× scaled mean"}
_SECONDS = 14


def descent_frames(race: Race, clock: Clock, names: Sequence[str], pair: Sequence[int]) -> Frames:
    """The board follows the lead, on the two parameters in view."""
    lead, ticks = race.lead, race.ticks(clock)
    steps = [lead.run.steps[index] for index in lead.reached(ticks, clock)]
    direction = _DIRECTIONS.get(lead.settings.method)
    header = [*["gradient"] * bool(direction), "now", "− rate", direction or _gradient_name(lead)]
    best = np.searchsorted([step.number for step in steps], lead.run.result.number)
    return Frames(
        len(ticks),
        name=CLOCKS[clock],
        labels=[f"{tick:,.0f}" for tick in ticks],
        captions=[_caption(lead, step) for step in steps],
        board_header=["standardised" if lead.settings.standardize else "raw", *header, "= next"],
        boards=[[[names[i], *_sums(step, i, bool(direction))] for i in pair] for step in steps],
        marks={int(best): "best"} if lead.settings.validation_share else {},
        per_second=float(np.clip(len(ticks) / _SECONDS, 4, 14)),
        autoplay=True,
        report=False,
    )


def _gradient_name(racer: Racer) -> str:
    if racer.run.plan.full_batch:
        return "× gradient"
    whose = {"sgd": "row's", "sag": "mean"}.get(racer.settings.method, "batch")
    return f"× {whose} gradient"


def _sums(step: Step, index: int, with_direction: bool) -> list[str]:
    now, gradient, after = step.before[index], step.gradient[index], step.after[index]
    rate, result = (step.rate, after) if step.number else (None, None)
    if not with_direction:
        return [number(value, 5) for value in (now, rate, gradient, result)]
    direction = (now - after) / rate if rate else None
    return [number(value, 5) for value in (gradient, now, rate, direction, result)]


def _caption(racer: Racer, step: Step) -> str:
    plan = racer.run.plan
    least = f"the least possible is {number(racer.run.bowl.least_loss, 5)}"
    if not step.number:
        return f"{racer.name} starts at loss J = {number(step.loss, 5)}; {least}."
    last_of_epoch = step.number % plan.steps_per_epoch == 0
    rows = (last_of_epoch and plan.rows % plan.batch_size) or plan.batch_size
    change = f"{number(step.loss_before, 5)} → {number(step.loss, 5)}"
    read = counted(rows, "training row")
    return f"{racer.name}, step {step.number:,}, reads {read}. Loss J = {change}; {least}."
