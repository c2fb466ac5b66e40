"""Why descent works here, and what sets its pace, with this data's numbers."""

import streamlit as st

from regression_core.exploring.racing import Race, space_of
from regression_ui import text
from regression_ui.figures.descent import View, parameter_names
from regression_ui.figures.loss_surface import Window, contour_figure
from regression_ui.formulas import number_latex
from regression_ui.widgets import feedback


def show_theory(race: Race) -> None:
    bowl, settings = race.lead.run.bowl, race.lead.settings
    shape, limit = st.columns(2, gap="large")
    with shape:
        st.markdown(
            "**No false minimum.** Each residual is a straight function of the parameters, and its "
            "square curves upwards. So does their sum, everywhere and in every direction. Wherever "
            "the ground is level, it is the bottom, and every start leads to the same least loss. "
            "A neural network's predictions bend with its parameters, so its loss has many dips "
            "and saddles, and where it ends depends on where it starts."
        )
        penalty = r" + \frac{\alpha}{2}\sum_{j \ge 1} \theta_j^2" * bool(settings.l2)
        st.latex(
            rf"J(\theta) = \frac{{1}}{{2n}} \sum_i (x_i^\top \theta - y_i)^2{penalty} \qquad "
            r"\theta \leftarrow \theta - \eta \, \nabla J"
        )
    with limit:
        st.markdown(
            "**The stable limit.** Along a direction with curvature λ, a full-batch step at rate η "
            "multiplies the distance to the bottom by 1 − ηλ. Above η = 1/λ that is negative, and "
            "the step overshoots. Above 2/λ it is below −1, and the distance grows. The steepest "
            "direction sets the limit. One row's loss can curve far more than the mean of all, "
            "so methods that sample rows need smaller steps."
        )
        steepest, stable = number_latex(bowl.steepest, 5), number_latex(2 / bowl.steepest, 5)
        st.latex(rf"\eta < \frac{{2}}{{\lambda_{{\max}}}} = \frac{{2}}{{{steepest}}} = {stable}")


def show_scaling(race: Race, view: View) -> None:
    design = race.space.design
    st.markdown(
        "The steepest direction limits the rate, and the flattest sets how long the walk takes. "
        "The **condition number** is the ratio of their curvatures: full-batch descent needs about "
        "that many times more steps than on a round bowl. Standardising removes the part that "
        "comes from units and offsets. What remains comes from correlated features."
    )
    for column, standardize in zip(st.columns(2), (False, True), strict=True):
        with column, feedback.explained():
            space = space_of(design.problem, design.form, standardize)
            bowl = space.bowl()
            window = Window.around(bowl, view.pair)
            st.metric(
                f"{'Standardised' if standardize else 'Raw'}: condition number",
                text.number(bowl.condition_number),
            )
            figure = contour_figure(window, parameter_names(space), height=320)
            feedback.chart(figure, key=f"bowl_{standardize}")
            if not window.to_scale:
                st.caption("The axes are not to scale: the valley is narrower than it looks.")
