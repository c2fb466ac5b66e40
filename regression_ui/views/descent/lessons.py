"""One-click lessons. Each is only a set of the page's settings, so a link can share it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from regression_core.descent import Bowl
from regression_core.exploring.racing import Race, space_of
from regression_ui.views.descent.choices import PAGE, setting
from regression_ui.views.descent.summary import VALLEY
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import ExampleChoice, Source, Workspace

_CLEAREST_RAVINE = 150
"""A condition number that is plainly a valley, and still wide enough to see into."""
_INCIDENTAL = {"lesson", "feature", "start", "raw_start", "tab", "timed"}
_INCIDENTAL |= {"deep", "log", "clock", "across", "up"}


@dataclass(frozen=True)
class Lesson:
    title: str
    watch: str
    settings: Mapping[str, Any]
    shows: Callable[[Race], bool] = lambda race: True
    """Whether this data makes the point. The pizza example makes them all."""


def _lead_crawls(race: Race) -> bool:
    return race.lead.run.bowl.condition_number >= VALLEY


def _rival_arrives_first(race: Race) -> bool:
    lead, rival = (racer.arrival("steps") for racer in race.racers)
    return rival is not None and (lead is None or 1.5 * rival < lead)


LESSONS = {
    "slow": Lesson(
        "Too slow",
        "Every step goes the right way, but is so short that the steps run out first.",
        {"share": 0.003, "epochs": 80},
    ),
    "right": Lesson(
        "Just right",
        "Long strides on the steep ground, then ever shorter ones as the gradient fades.",
        {"share": 0.3},
    ),
    "overshoot": Lesson(
        "Overshoot",
        "Each step jumps past the lowest point, but lands a little closer than it began.",
        {"share": 0.9},
    ),
    "diverge": Lesson(
        "Diverge",
        "Each step lands higher on the far side, where it is steeper, so the next is longer still.",
        {"share": 1.05, "epochs": 20},
    ),
    "scale": Lesson(
        "Why scale",
        "Raw numbers make a valley, and descent crawls along it. Now turn on Standardise.",
        {"share": 0.5, "standardize": False},
        _lead_crawls,
    ),
    "noise": Lesson(
        "Noisy or averaged",
        "Both read one row a step. Trusting that row jitters for ever; averaging them all settles.",
        {"method": "sgd", "rivals": ["sag"], "share": 0.3, "schedule": "constant"}
        | {"epochs": 40, "tolerance": 0.0, "log": True},
        _rival_arrives_first,
    ),
    "ravine": Lesson(
        "Momentum in a ravine",
        "Momentum's swings across the ravine cancel out, while its speed along it builds up.",
        {"rivals": ["momentum"], "share": 0.15, "standardize": False, "log": True},
        _rival_arrives_first,
    ),
}


def choose_lesson(workspace: Workspace) -> str | None:
    """The open lesson. It ends when a setting changes what the descent does."""
    key = setting("lesson", None, str | None).value
    stored = {name.partition(".")[2]: v for name, v in workspace.page_settings(PAGE).items()}
    if key not in LESSONS or _essence(stored) != _essence(LESSONS[key].settings):
        key = None
    bound = controls.Binding(f"{PAGE}.lesson", key, None, lambda new: _open(workspace, new))
    st.markdown("**Lessons**", width="content")
    st.pills(
        "Lessons",
        list(LESSONS),
        format_func=lambda option: LESSONS[option].title,
        label_visibility="collapsed",
        wrap=True,
        **bound.widget(),
    )
    return str(key) if key else None


def show_lesson(workspace: Workspace, key: str, race: Race) -> None:
    if LESSONS[key].shows(race):
        feedback.caption(LESSONS[key].watch)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        feedback.caption("This data does not show the effect clearly.")
        controls.button("See it on the pizza example", _open_on_pizza, workspace, key)


def _open(workspace: Workspace, key: str | None) -> None:
    values: dict[str, Any] = {"deep": True} if setting("deep", False).value else {}
    if key is not None:
        values |= {"lesson": key, **LESSONS[key].settings}
        if len(workspace.form.features) > 1:
            values["feature"] = _feature_for(workspace, LESSONS[key])
    workspace.update_settings({f"{PAGE}.{name}": v for name, v in values.items()}, resetting=PAGE)


def _open_on_pizza(workspace: Workspace, key: str) -> None:
    workspace.load(Source.of_example(ExampleChoice("pizza")))
    _open(workspace, key)


def _essence(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name not in _INCIDENTAL}


def _feature_for(workspace: Workspace, lesson: Lesson) -> str | None:
    """One number shows the whole surface: the best ravine, or else the best predictor."""
    raw = lesson.settings.get("standardize") is False
    space = space_of(workspace.problem, workspace.form, not raw)

    def unsuitability(bowl: Bowl) -> float:
        return abs(math.log(bowl.condition_number / _CLEAREST_RAVINE)) if raw else bowl.least_loss

    numbers = space.sample.encoding.numbers
    scores = {n.name: unsuitability(space.bowl_of_term(i)) for i, n in enumerate(numbers, 1)}
    return min(scores, key=scores.__getitem__, default=None)
