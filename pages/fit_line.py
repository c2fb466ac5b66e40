"""What does least squares say, and can I trust it?"""

import streamlit as st

from regression_core import ModelSpec, cross_validate, fit
from regression_core.notes import part_of
from regression_ui.formulas import equation_latex
from regression_ui.views.fit.choices import choose_form
from regression_ui.views.fit.coefficients import show_coefficients
from regression_ui.views.fit.diagnostics import show_diagnostics
from regression_ui.views.fit.effects import show_effects
from regression_ui.views.fit.equation import show_equation
from regression_ui.views.fit.picture import choose_mode, show_picture
from regression_ui.views.fit.prediction import show_prediction
from regression_ui.views.fit.summary import INVITATIONS, sentence, show_scores
from regression_ui.widgets import controls, feedback
from regression_ui.widgets.page import keep_button, page, tabs

with page("fit_line") as workspace:
    choices = st.container(horizontal=True, vertical_alignment="bottom")
    with choices:
        spec = ModelSpec(choose_form(workspace))
        with_test = len(workspace.problem.rows.test) > 0 and controls.toggle(
            "Test rows",
            controls.setting("fit_line.test", False),
            help="Look once you have chosen a model. Choosing by test rows flatters their score.",
        )
    with feedback.progress_bar("Fitting") as progress:
        fitted = fit(workspace.problem, spec, part_of(progress, 0, 2))
        validation = cross_validate(workspace.problem, spec, part_of(progress, 1, 2)).pooled
    with choices:
        mode = choose_mode(workspace, fitted)

    feedback.verdict(INVITATIONS.get(mode) or sentence(fitted, validation))
    picture, side = st.columns([4, 1.15])
    with picture:
        show_picture(workspace, fitted, mode, with_test)
        if mode != "guess":
            st.latex(equation_latex(fitted, most_terms=3))
    with side:
        if mode == "guess":
            st.caption("The best line's scores:")
        show_scores(fitted, validation, with_test)
        keep_button("fit_line", spec)
    feedback.show_notes(fitted.notes)

    tabs(
        "fit_line.tab",
        {
            "Coefficients": lambda: show_coefficients(fitted),
            "Diagnostics": lambda: show_diagnostics(workspace, fitted),
            "Effects": lambda: show_effects(fitted),
            "Equation": lambda: show_equation(fitted),
            "Predict": lambda: show_prediction(fitted),
        },
    )
