"""How much shrinkage, and which features survive?"""

import streamlit as st

from regression_ui.views.path.choices import choose_request
from regression_ui.views.path.objective import show_objective
from regression_ui.views.path.picture import choose_pair, show_picture
from regression_ui.views.path.rivals import show_rivals
from regression_ui.views.path.terms import show_terms
from regression_ui.views.sweep.scrubbing import Scrubber, choose_test
from regression_ui.widgets.page import page, tabs

with page("regularization_path") as workspace:
    choices = st.container(horizontal=True, vertical_alignment="bottom")
    with choices:
        request = choose_request(workspace)
    # An alpha means something else to each method, so each remembers its own.
    scrubber = Scrubber.over(workspace, f"regularization_path.{request.method}_alpha", request)
    with choices:
        with_test = choose_test(workspace, "regularization_path")
        pair = choose_pair(scrubber.tried)

    show_picture(scrubber, pair, with_test)

    tabs(
        "regularization_path.tab",
        {
            "Terms": lambda: show_terms(scrubber),
            "Which penalty?": lambda: show_rivals(scrubber.tried),
            "Objective": lambda: show_objective(scrubber),
        },
    )
