"""The coefficient table, as R's `summary` gives it."""

import streamlit as st

from regression_core import Evidence, Fit, evidence
from regression_core.notes import counted
from regression_ui import text
from regression_ui.figures.diagnostics import MOST_INTERVALS, interval_figure
from regression_ui.formulas import baseline_note
from regression_ui.widgets import controls, feedback

_MOST_IN_VIEW = 20
_COLUMNS = {
    "estimate": ("Estimate", "The change in the target for one unit of this term, others fixed."),
    "std_error": ("Std. error", "How much the estimate would vary between samples like this one."),
    "t": ("t", "The estimate divided by its standard error."),
    "p": ("p", "How often a term with no effect would show a t at least this far from 0."),
    "low": ("95% from", "The low end of the confidence interval."),
    "high": ("95% to", "The high end of the confidence interval."),
    "standardised": ("Standardised", "The estimate in standard deviations of term and target."),
    "vif": ("VIF", "How much overlap with other terms inflates the variance. Over 10 is a lot."),
}


def show_coefficients(fitted: Fit) -> None:
    robust = controls.segments(
        "Standard errors",
        controls.setting("fit_line.robust", False),
        {False: "Classical", True: "Robust (HC3)"},
        help="Classical errors assume that every row is equally noisy. HC3 errors do not.",
    )
    found = evidence(fitted.problem, fitted.spec.form, robust)
    feedback.show_notes(found.notes)
    _term_table(found)
    _model_statistics(found)
    if len(found.terms) > 2 and (figure := interval_figure(found)):
        feedback.chart(figure)
        if len(found.terms) > MOST_INTERVALS + 1:
            st.caption(f"The plot shows the {MOST_INTERVALS} largest.")


def _term_table(found: Evidence) -> None:
    terms = found.terms.dropna(axis="columns", how="all")
    columns = {
        name: st.column_config.NumberColumn(
            title, help=meaning, format="%.3g" if name in ("p", "vif", "standardised") else "%.6g"
        )
        for name, (title, meaning) in _COLUMNS.items()
    }
    st.dataframe(
        terms.reset_index(names="Term"),
        height="content" if len(terms) <= _MOST_IN_VIEW else 550,
        hide_index=True,
        column_config=columns,
        placeholder="–",
    )
    if baselines := baseline_note(found.fit.design.encoding):
        feedback.caption(baselines)


def _model_statistics(found: Evidence) -> None:
    if found.residual_sd is None:
        return
    with st.container(horizontal=True):
        st.metric("Adjusted R²", text.r_squared(found.adjusted_r2), help="R², charged per term.")
        st.metric("Residual SD", text.number(found.residual_sd), help="The estimated noise.")
        if found.f_degrees and found.f is not None:
            st.metric(
                "F on {:,} and {:,} df".format(*found.f_degrees),
                text.number(found.f),
                help="The classical test that all terms together explain nothing.",
            )
            st.metric("p of F", text.number(found.f_p, 3) if found.f_p else "< 1e-300")
        st.metric("AIC", text.number(found.aic, 6), help="Lower is better, on the same rows.")
        st.metric("BIC", text.number(found.bic, 6), help="Like AIC, but charges more per term.")
    scale = " and the log of the target" * found.fit.spec.form.log_target
    st.caption(
        f"Measured on {counted(len(found.fit.design.rows), 'training row')}{scale}. AIC and BIC "
        "count the noise variance as a parameter, as R does and statsmodels does not."
    )
