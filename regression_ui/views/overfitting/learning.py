"""Would more rows help?"""

import streamlit as st

from regression_core.exploring.refitting import learning_curve
from regression_core.notes import counted
from regression_ui.figures.variability import learning_figure
from regression_ui.views.sweep.scrubbing import Scrubber, written
from regression_ui.widgets import feedback

_WIDE_GAP = 0.1


def show_learning_curve(scrubber: Scrubber) -> None:
    tried, degree = scrubber.tried, scrubber.index
    with feedback.progress_bar("Refitting on fewer rows") as progress:
        curve = learning_curve(tried, progress)
    # A few folds' rows may happen to be easy or hard, so the gap is judged on them all.
    train, error = tried.train_errors[degree], tried.errors[degree]
    is_wide = train < (1 - _WIDE_GAP) * error and written(tried, error) != "0"
    outlook = "More rows would narrow that gap." if is_wide else "More rows would gain little."
    st.markdown(
        f"At degree {degree}, with all the training rows, the MSE is {written(tried, train)} in "
        f"training and {written(tried, error)} in validation. **{outlook}**"
    )
    feedback.chart(learning_figure(tried, degree, curve))
    folds = counted(len(tried.fold_errors), "fold")
    st.caption(
        f"Each fold trains on ever more of its rows, in random order. The lines are means over "
        f"{'all' if curve.folds == len(tried.fold_errors) else f'{curve.folds} of the'} {folds}. "
        "With more rows they close in on the least error that this degree allows."
    )
