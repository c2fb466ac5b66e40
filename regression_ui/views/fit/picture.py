"""The main chart: the fit over its rows, and the two ways to play with a line."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from regression_core import Fit
from regression_core.exploring.effects import feature_values
from regression_ui.figures import base
from regression_ui.figures import fit as figures
from regression_ui.live import DragLine, Edit, EditPoints, LineSums, Panel, Scene, ShowResiduals
from regression_ui.live.mount import live_chart
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import Workspace

_HEIGHT = 400
_MOST_EDITABLE = 1_000


def choose_mode(workspace: Workspace, fitted: Fit) -> str:
    if _numbers_only(fitted) != 1:
        return "best"
    modes = {"best": "Best line", "guess": "Try it yourself"}
    movable = not fitted.design.encoding.numbers[0].is_date and not fitted.has_filled_numbers
    if workspace.source.is_editable and movable and len(fitted.design.rows) <= _MOST_EDITABLE:
        modes["edit"] = "Move the points"
    bound = controls.setting("fit_line.mode", "best")
    return controls.segments("View", bound, modes, label_visibility="collapsed")


def show_picture(workspace: Workspace, fitted: Fit, mode: str, with_test: bool) -> None:
    drawn, count = figures.drawn_rows(fitted, with_test), _numbers_only(fitted)
    if count == 1:
        panel = _line_panel(fitted, drawn, mode)
    elif count == 2:
        panel = Panel(figures.plane_figure(fitted, drawn), title="Drag to turn the plane")
    else:
        panel = Panel(figures.predicted_figure(fitted, drawn))
    reply = live_chart(Scene([panel], height=_HEIGHT, label="The fit"), key="fit_chart")
    if note := base.thinning_note(len(drawn.train), len(fitted.design.rows)):
        feedback.caption(note)
    if reply.edit:
        workspace.attempt(_apply, workspace, fitted, reply.edit)
        st.rerun()


def _numbers_only(fitted: Fit) -> int:
    """How many numbers the model has, if it has nothing else."""
    encoding = fitted.design.encoding
    return 0 if encoding.categories else len(encoding.numbers)


def _line_panel(fitted: Fit, drawn: figures.Drawn, mode: str) -> Panel:
    design, name = fitted.design, fitted.design.encoding.features[0]
    sums = fitted.problem.memo.get(
        (LineSums, fitted.spec),
        lambda: LineSums.of(feature_values(design, name, design.rows), design.target[design.rows]),
    )
    kind = {"best": ShowResiduals, "guess": DragLine, "edit": EditPoints}[mode]
    tool = kind(
        feature_values(design, name, drawn.train),
        design.target[drawn.train],
        sums,
        residuals="squares" if mode == "guess" else "sticks",
        through_origin=not design.form.intercept,
    )
    if mode == "best":
        return Panel(figures.line_figure(fitted, drawn), tool=tool)
    return Panel(figures.scatter_figure(fitted, drawn, with_train=mode == "guess"), tool=tool)


def _apply(workspace: Workspace, fitted: Fit, edit: Edit) -> None:
    problem, design = fitted.problem, fitted.design
    frame = problem.frame.iloc[problem.rows.train].copy()
    if edit.action == "add":
        number = problem.frame.index.max() + 1
        frame = frame.reindex(frame.index.append(pd.Index([number])))
    else:
        number = problem.row_numbers(design.rows)[edit.index]
    if edit.action == "delete":
        frame = frame.drop(index=number)
    else:
        target = np.exp(edit.y) if design.form.log_target else edit.y
        frame.loc[number, [design.form.features[0], problem.target_name]] = edit.x, target
    workspace.edit_training_rows(replace(problem.table, frame=frame))
