"""From the side panel's controls to a finished race."""

from dataclasses import replace

import streamlit as st

from regression_core import InputError
from regression_core.exploring.racing import Race, pace_of, race, space_of
from regression_ui.figures.descent import View
from regression_ui.views.descent import choices
from regression_ui.views.descent.rate import choose_rate
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import Workspace


def choose_race(workspace: Workspace, deep: bool) -> tuple[Race, View]:
    """Controls that need no data come first, so that a refusal leaves a way out of it."""
    form, methods = choices.choose_form(workspace), choices.choose_methods()
    rate_place = st.container()
    standardize = choices.choose_standardize()
    menus = st.container(horizontal=True)
    with menus, controls.popover("More", width="stretch"):
        details = choices.choose_details(methods)
    with feedback.progress_bar("Reading the rows") as progress:
        space = space_of(workspace.problem, form, standardize, progress)
    if len(space.bowl().optimum) < 2:
        raise InputError(
            "no_slope", "The feature has one value only, so there is no slope to learn."
        )
    with menus, controls.popover("View", width="stretch"):
        view = choices.choose_view(space, deep)

    start = choices.chosen_start(space, standardize)
    lead = replace(details, method=methods[0], standardize=standardize, start=start)
    with rate_place:
        rate, share = choose_rate(
            workspace, pace_of(space, lead), lead.method in ("gd", "momentum")
        )
    entrants = [replace(lead, method=method, rate=rate) for method in methods]
    with feedback.progress_bar("Descending") as progress:
        return race(space, entrants, share, progress), view
