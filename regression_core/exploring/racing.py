"""Several descents from one start, each at a rate that suits it, on one clock."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from regression_core.arrays import Floats, Indices
from regression_core.descending import DescentSpace
from regression_core.descent import METHODS, DescentSettings, Step, Trajectory
from regression_core.design.design import design_of
from regression_core.design.problem import Problem
from regression_core.notes import Progress, ignore_progress, part_of
from regression_core.spec import Form

Clock = Literal["steps", "rows"]

FINISH_LINE = 0.01
"""A racer has arrived once its loss stays within this share of the least."""

_GENTLEST = 0.15
"""The most of the remaining way that a step covers by default. A round bowl could take one step."""
_TICK_SPACING = 1.03
_FIRST_TICKS, _MOST_LATER_TICKS = 50, 130


@dataclass(frozen=True)
class Pace:
    """The rates that suit one method on one bowl."""

    stable: float
    """As `Plan.stable_rate`."""
    reference: float
    """The stable rate or, for Adam, which has none, the distance to cover."""
    gentle: float
    """Converges on any data, and slowly enough to be watched."""

    def rate(self, share: float | None) -> float:
        """A share of the reference rate, or else the gentle one, rounded for the blackboard."""
        return float(f"{self.gentle if share is None else share * self.reference:.3g}")


@dataclass(frozen=True, eq=False)
class Racer:
    settings: DescentSettings
    run: Trajectory

    @property
    def name(self) -> str:
        return METHODS[self.settings.method]

    def times(self, clock: Clock) -> Floats:
        """Of each recorded step."""
        return np.array([_time(step, clock) for step in self.run.steps], dtype=np.float64)

    def reached(self, ticks: Floats, clock: Clock) -> Indices:
        """The last recorded step that is complete at each tick."""
        return np.searchsorted(self.times(clock), ticks, side="right") - 1

    def arrival(self, clock: Clock) -> int | None:
        step = self.run.settled_within(FINISH_LINE)
        return None if step is None else _time(step, clock)


@dataclass(frozen=True, eq=False)
class Race:
    space: DescentSpace
    racers: tuple[Racer, ...]

    @property
    def lead(self) -> Racer:
        return self.racers[0]

    def ticks(self, clock: Clock) -> Floats:
        """The moments to show: the lead's steps, and the others' where those leave gaps.

        All the first are kept, and so few of the rest that the longest run is quick to send.
        """
        own = set(self.lead.times(clock))
        moments = np.unique(np.concatenate([racer.times(clock) for racer in self.racers]))
        ticks = [0.0]
        for moment in moments[1:]:
            if moment in own or moment >= _TICK_SPACING * ticks[-1] or moment == moments[-1]:
                ticks.append(moment)
        later = np.linspace(min(_FIRST_TICKS, len(ticks) - 1), len(ticks) - 1, _MOST_LATER_TICKS)
        return np.union1d(ticks[:_FIRST_TICKS], np.array(ticks)[later.round().astype(int)])


def space_of(
    problem: Problem, form: Form, standardize: bool, progress: Progress = ignore_progress
) -> DescentSpace:
    """Of all the training rows."""

    def make() -> DescentSpace:
        design = design_of(problem, form, progress)
        return DescentSpace.of(design, design.sample(), standardize)

    return problem.memo.get((space_of, form, standardize), make)


def pace_of(space: DescentSpace, settings: DescentSettings) -> Pace:
    def find() -> Pace:
        course = space.course(unhurried)
        rate, stable = course.plan.rate, course.plan.stable_rate
        if math.isinf(stable):
            return Pace(stable, 10 * rate, rate)
        return Pace(stable, stable, rate / max(1, rate * course.bowl.flattest / _GENTLEST))

    unhurried = replace(settings, rate=None, schedule=None, epochs=None, tolerance=None)
    return space.design.problem.memo.get((pace_of, space.design.form, unhurried), find)


def race(
    space: DescentSpace,
    entrants: list[DescentSettings],
    share: float | None = None,
    progress: Progress = ignore_progress,
) -> Race:
    """An entrant with no rate of its own gets `Pace.rate(share)`. The first is the lead."""

    def racer(index: int, entrant: DescentSettings) -> Racer:
        settings = replace(entrant, rate=entrant.rate or pace_of(space, entrant).rate(share))
        part = part_of(progress, index, len(entrants))
        key = (race, space.design.form, settings)
        return Racer(settings, memo.get(key, lambda: space.descend(settings, progress=part)))

    memo = space.design.problem.memo
    return Race(space, tuple(racer(*entry) for entry in enumerate(entrants)))


def _time(step: Step, clock: Clock) -> int:
    return step.number if clock == "steps" else step.rows_touched
