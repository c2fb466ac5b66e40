"""Bias and variance: what refits on other rows would have looked like."""

import streamlit as st

from regression_core.examples import load_example
from regression_core.exploring.bias_variance import ErrorParts, split_error
from regression_core.exploring.refitting import RESAMPLES, resampled_weights
from regression_ui.figures.candidates import has_curve
from regression_ui.figures.degrees import last_safe
from regression_ui.figures.variability import bundle_figure, parts_figure
from regression_ui.views.sweep.scrubbing import Scrubber, standing, written
from regression_ui.views.sweep.truth import generated, true_curve
from regression_ui.widgets import feedback

_NEW_ROWS = 4_000


def show_bias_and_variance(scrubber: Scrubber) -> None:
    st.markdown(
        "A stiff model misses the pattern in the same way on every sample: that is **bias**. "
        "A flexible one follows each sample's own noise: that is **variance**."
    )
    if has_curve(scrubber.tried.design):
        _bundles(scrubber)
    else:
        st.caption("Predict from one number to see refits as curves.")
    if parts := _error_parts(scrubber):
        _show_parts(scrubber, parts)
    else:
        st.caption(
            "Bias can be measured only against a known truth. To see the error split into its "
            "parts, open a generated example, such as the sine wave, as it was drawn."
        )


def _bundles(scrubber: Scrubber) -> None:
    tried = scrubber.tried
    with feedback.progress_bar("Refitting") as progress:
        refits = resampled_weights(tried, progress)
    stiff, flexible = int(tried.simplest > 1), min(last_safe(tried) + 5, tried.spec.degrees[-1])
    if scrubber.index < tried.best:
        stiff = scrubber.index
    elif scrubber.index > tried.best:
        flexible = scrubber.index
    degrees = sorted({stiff, tried.best, flexible})
    for column, degree in zip(st.columns(len(degrees)), degrees, strict=True):
        with column:
            st.markdown(f"**Degree {degree}**: {standing(tried, degree).lower()}")
            figure = bundle_figure(tried, degree, refits, true_curve(scrubber.workspace))
            feedback.chart(figure, key=f"bundle_{degree}")
    st.caption(
        f"Each shows {RESAMPLES} fits to bootstrap resamples: the training rows drawn at random, "
        "with repeats. Turn on Refits above to scrub through them all."
    )


def _error_parts(scrubber: Scrubber) -> ErrorParts | None:
    workspace, tried = scrubber.workspace, scrubber.tried
    example, choice = generated(workspace), workspace.source.choice
    if not (choice and example and example.truth and example.noise_sd):
        return None
    truth, noise_sd = example.truth, example.noise_sd

    def split() -> ErrorParts:
        new_rows = load_example(choice.key, _NEW_ROWS, seed=choice.seed + 1).table.frame
        with feedback.progress_bar("Redrawing the noise") as progress:
            return split_error(tried, truth, noise_sd, new_rows, progress)

    return workspace.problem.memo.get((split_error, tried.spec), split)


def _show_parts(scrubber: Scrubber, parts: ErrorParts) -> None:
    tried, degree = scrubber.tried, scrubber.index
    total, bias, variance = (
        written(tried, part[degree]) for part in (parts.total, parts.squared_bias, parts.variance)
    )
    st.markdown(
        f"At degree {degree}, a new row's expected squared error is **{total}** = bias² {bias} + "
        f"variance {variance} + noise {written(tried, parts.noise)}. "
        f"It is least at degree {parts.total.argmin()}."
    )
    feedback.chart(parts_figure(tried, degree, parts))
    st.caption(
        f"From {parts.refits} refits with the training rows' noise drawn afresh, each scored "
        f"against the truth on {_NEW_ROWS:,} new rows. No model can remove the noise. Bars that "
        "reach the top go on beyond it. Validation can be far worse than this, because a fold "
        "that holds out the outermost row has to extrapolate."
    )
