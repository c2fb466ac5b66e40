"""How flexible should the curve be?"""

import streamlit as st

from regression_ui.views.overfitting.choices import choose_request
from regression_ui.views.overfitting.learning import show_learning_curve
from regression_ui.views.overfitting.picture import choose_refits, show_picture
from regression_ui.views.overfitting.remedies import show_remedies
from regression_ui.views.overfitting.scores import show_scores
from regression_ui.views.overfitting.variability import show_bias_and_variance
from regression_ui.views.sweep.scrubbing import Scrubber, choose_test
from regression_ui.widgets.page import page, tabs

with page("overfitting") as workspace:
    choices = st.container(horizontal=True, vertical_alignment="bottom")
    with choices:
        request = choose_request(workspace)
    scrubber = Scrubber.over(workspace, "overfitting.degree", request)
    with choices:
        with_refits = choose_refits(scrubber.tried)
        with_test = choose_test(workspace, "overfitting")

    show_picture(scrubber, with_refits, with_test)

    tabs(
        "overfitting.tab",
        {
            "Remedies": lambda: show_remedies(scrubber),
            "Bias and variance": lambda: show_bias_and_variance(scrubber),
            "Learning curve": lambda: show_learning_curve(scrubber),
            "Scores": lambda: show_scores(scrubber.tried, with_test),
        },
    )
