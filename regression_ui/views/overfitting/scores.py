"""Every degree's scores, as a table."""

import numpy as np
import pandas as pd
import streamlit as st

from regression_core import Sweep
from regression_ui import text
from regression_ui.views.overfitting.picture import term_counts
from regression_ui.views.sweep.scrubbing import errors_on_test, standing, written
from regression_ui.widgets import feedback


def show_scores(tried: Sweep, with_test: bool) -> None:
    design, degrees = tried.design, tried.spec.degrees
    columns = {
        "Terms": term_counts(tried),
        "Standing": [standing(tried, degree) for degree in degrees],
        "Training R²": [text.r_squared(1 - e / design.target_variance) for e in tried.train_errors],
        "Training MSE": [written(tried, error, 4) for error in tried.train_errors],
        "Validation MSE": [written(tried, error, 4) for error in tried.errors],
        "Its standard error": [written(tried, error, 2) for error in tried.standard_errors],
    }
    if (test := errors_on_test(tried, with_test)) is not None:
        variance = np.var(design.target[design.problem.rows.test])
        columns["Test MSE"] = [written(tried, error, 4) for error in test]
        columns["Test R²"] = [text.r_squared(1 - e / variance if variance else None) for e in test]
    st.dataframe(pd.DataFrame(columns, pd.Index(degrees, name="Degree")), height="content")
    feedback.caption(
        f"All are scores of {design.target_name}. Without a penalty, the training score can only "
        "improve with the degree, so it cannot choose one."
    )
