"""A sweep under a scrubber. The candidate that it is left on is remembered, and can be kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import streamlit as st

from regression_core import ModelSpec, Sweep, sweep
from regression_core.arrays import Floats
from regression_ui import text
from regression_ui.figures.errors import Knob, marked
from regression_ui.live import Frames, Panel, Scene
from regression_ui.live.mount import live_chart
from regression_ui.widgets import controls, feedback
from regression_ui.widgets.page import keep_button
from regression_ui.workspace import Workspace

_HEIGHT = 410
_SECONDS_TO_PLAY = 9


@dataclass(frozen=True, eq=False)
class Scrubber:
    """`setting` remembers the degree or alpha that the user chose. Unset, it follows the best."""

    workspace: Workspace
    setting: str
    request: ModelSpec
    tried: Sweep

    @classmethod
    def over(cls, workspace: Workspace, setting: str, request: ModelSpec) -> "Scrubber":
        with feedback.progress_bar("Cross-validating") as progress:
            return cls(workspace, setting, request, sweep(workspace.problem, request, progress))

    @property
    def index(self) -> int:
        value, values = self.workspace.setting(self.setting, None, float | None), self.tried.values
        if value is None or not values.min() <= value <= values.max():
            return self.tried.best
        return int(np.abs(values - value).argmin())

    @property
    def is_tuned(self) -> bool:
        """The best was picked for its score, so the picking is part of the model."""
        return self.index == self.tried.best and self.request.is_tuned

    def show(self, sentence: str, guide: str, scene: Callable[[], Scene], *shown: object) -> None:
        """The verdict, Keep, the chart and a `guide` to it. `shown` is what varies the scene."""
        page, spec = self.setting.partition(".")[0], self.tried.spec
        top = st.container(horizontal=True, vertical_alignment="center")
        drawn = self.workspace.problem.memo.get((Scrubber, spec, *shown), scene)
        frame = live_chart(drawn, key=f"{page}_chart", opening=self.index).frame
        if frame != self.index:
            self.workspace.update_settings({self.setting: (spec.degrees or spec.alphas)[frame]})
        with top:
            feedback.verdict(sentence)
            keep_button(page, self.request if self.is_tuned else self.tried.candidate(self.index))
        feedback.caption(f"{guide} {self._what_is_kept()}")
        feedback.show_notes(self.tried.notes)

    def _what_is_kept(self) -> str:
        knob = "degree" if self.request.degrees else "alpha"
        if self.is_tuned:
            return f"Keeping the best keeps a tuned {knob}, which each fold then chooses afresh."
        return f"Keeping this fixes the {knob} at {text.number(self.tried.values[self.index], 3)}."


def choose_test(workspace: Workspace, page: str) -> bool:
    return len(workspace.problem.rows.test) > 0 and controls.toggle(
        "Test rows",
        controls.setting(f"{page}.test", False),
        help="Look once you have chosen. They never move the marks, and choosing by them "
        "flatters their score.",
    )


def errors_on_test(tried: Sweep, asked: bool) -> Floats | None:
    key = Sweep.test_errors, tried.spec
    return tried.design.problem.memo.get(key, tried.test_errors) if asked else None


def sweep_scene(
    tried: Sweep, knob: Knob, panels: Sequence[Panel], remarks: Sequence[str], with_test: bool
) -> Scene:
    """`remarks` open each candidate's caption, and its errors follow."""
    test, captions = errors_on_test(tried, with_test), []
    parts = zip(remarks, tried.train_errors, tried.errors, tried.standard_errors, strict=True)
    for index, (remark, train, error, spread) in enumerate(parts):
        scores = f"training {written(tried, train)}, validation {written(tried, error)}"
        scores += f" ± {written(tried, spread, 2)}"
        scores += "" if test is None else f", test {written(tried, test[index])}"
        captions.append(f"{remark} MSE: {scores}.")
    frames = Frames(
        len(captions),
        name=knob.name,
        labels=knob.labels,
        captions=captions,
        marks=marked(tried),
        start=tried.best,
        per_second=max(len(captions) / _SECONDS_TO_PLAY, 1),
    )
    return Scene(panels, frames, height=_HEIGHT, label=f"The fit at each {knob.name.lower()}")


def written(tried: Sweep, error: float, digits: int = 3) -> str:
    """A mean squared error. What is left of a perfect fit is rounding, and reads as 0."""
    if not np.isfinite(error):
        return "too large"
    if error >= 1e6:
        return f"{error:.{digits}g}"
    return text.number(error * (error > 1e-16 * tried.design.target_variance), digits)


def standing(tried: Sweep, index: int) -> str:
    """How a candidate does beside the best."""
    if index == tried.best:
        return "Best"
    if tried.near_best[index]:
        return "Near the best"
    if index < tried.simplest:
        return "Underfit"
    return "Overfit" if index > tried.best else "Worse than the best"
