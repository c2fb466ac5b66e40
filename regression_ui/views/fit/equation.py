"""The model's equation, and where it comes from."""

import streamlit as st

from regression_core import Fit
from regression_core.exploring.normal_equation import normal_equation
from regression_core.notes import listed
from regression_ui import text
from regression_ui.formulas import equation_latex, matrix_latex
from regression_ui.widgets import feedback

_DERIVATION = r"""
**Where it comes from.** Put the rows in a matrix $X$, with one column for each term, and the
target in $y$. Coefficients $b$ leave the residuals $y - Xb$. Their sum of squares is a bowl, and
it is lowest where its slope is zero in every direction. That gives the *normal equation*:
"""
_STEPS = (
    r"S(b) = \lVert y - Xb \rVert^2 \qquad \nabla S = -2X^\top (y - Xb) = 0"
    r"\qquad X^\top X\, b = X^\top y"
)


def show_equation(fitted: Fit) -> None:
    st.latex(equation_latex(fitted))
    if fitted.smearing is not None:
        st.caption(
            f"Predictions are exp of this, times Duan's factor {text.number(fitted.smearing)}, "
            "which turns a median into a mean."
        )
    st.markdown(_DERIVATION)
    st.latex(_STEPS)
    if worked := normal_equation(fitted):
        feedback.caption(f"With your training rows, for {listed(worked.labels)}:")
        if worked.x is not None and worked.y is not None:
            st.latex(rf"X = {matrix_latex(worked.x)} \qquad y = {matrix_latex(worked.y)}")
        system = f"{matrix_latex(worked.xtx)} b = {matrix_latex(worked.xty)}"
        st.latex(rf"{system} \quad\Rightarrow\quad b = {matrix_latex(worked.solution)}")
    else:
        st.caption("Fit three terms or fewer to see it worked through with your numbers.")
    st.caption(
        "Inverting XᵀX can lose half the digits, so the app finds b from a triangular factor of X."
    )
