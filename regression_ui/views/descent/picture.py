"""The animation, and the click that chooses its start."""

import streamlit as st

from regression_core.exploring.racing import Race
from regression_ui.figures.descent import View, descent_scene, parameter_names
from regression_ui.live import Scene, standalone_html
from regression_ui.live.mount import live_chart
from regression_ui.views.descent.choices import start_setting
from regression_ui.views.descent.summary import sentence
from regression_ui.widgets import controls, feedback


def show_guide(race: Race) -> None:
    count = len(race.lead.run.parameters)
    feedback.caption(
        "Every point of the surface is one line. Descent steps downhill, to the line of least loss."
        if count == 2
        else f"All {count:,} parameters move. The slice shows two, with the rest at their best "
        "values, under the path's shadow."
    )


def show_picture(race: Race, view: View) -> Scene:
    design, names = race.space.design, parameter_names(race.space)
    key = (descent_scene, design.form, view, *(racer.settings for racer in race.racers))
    scene = design.problem.memo.get(key, lambda: descent_scene(race, view))
    if picked := live_chart(scene, key="descent_chart").picked:
        bound = start_setting(race.lead.settings.standardize)
        kept = bound.value if race.lead.settings.start else {}
        point = {names[i]: float(f"{at:.4g}") for i, at in zip(view.pair, picked, strict=True)}
        bound.save(kept | point)
        st.rerun()
    return scene


def offer_download(race: Race, view: View, scene: Scene) -> None:
    title = sentence(race, view.clock)
    st.download_button(
        "Download animation",
        lambda: standalone_html(scene, title),
        "gradient-descent.html",
        "text/html",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
        help="One HTML file that plays offline. It holds the rows that are drawn.",
    )


def offer_zero_start(race: Race) -> None:
    if race.lead.settings.start:
        save = start_setting(race.lead.settings.standardize).save
        controls.button("Start from zero", save, {}, type="tertiary", icon=":material/undo:")
