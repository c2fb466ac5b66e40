"""How does a model learn, and why did mine crawl or blow up?"""

import streamlit as st

from regression_core import ModelSpec
from regression_ui.views.descent.choices import choose_depth
from regression_ui.views.descent.entry import choose_race
from regression_ui.views.descent.lessons import choose_lesson, show_lesson
from regression_ui.views.descent.picture import (
    offer_download,
    offer_zero_start,
    show_guide,
    show_picture,
)
from regression_ui.views.descent.summary import sentence, show_result
from regression_ui.views.descent.theory import show_scaling, show_theory
from regression_ui.views.descent.timing import show_timing
from regression_ui.widgets import feedback
from regression_ui.widgets.page import keep_button, page, tabs

with page("gradient_descent") as workspace:
    with st.container(horizontal=True, vertical_alignment="center"):
        lesson = choose_lesson(workspace)
        st.space("stretch")
        deep = choose_depth()
    picture, side = st.columns([4, 1.12], gap="medium")
    with side:
        race, view = choose_race(workspace, deep)
    form, lead = race.space.design.form, race.lead

    with picture:
        with st.container(gap=None):
            feedback.verdict(sentence(race, view.clock))
            if lesson:
                show_lesson(workspace, lesson, race)
            else:
                show_guide(race)
        scene = show_picture(race, view)
    with side:
        refusal = lead.run.verdict.text if lead.run.diverged else None
        keep_button("gradient_descent", ModelSpec(form, "descent", descent=lead.settings), refusal)
        with st.container(gap=None):
            offer_download(race, view, scene)
            offer_zero_start(race)

    tabs(
        "gradient_descent.tab",
        {
            "Result": lambda: show_result(race),
            "Why it works": lambda: show_theory(race),
            "Raw or standardised": lambda: show_scaling(race, view),
            "Normal equation or descent?": lambda: show_timing(workspace, form),
        },
    )
