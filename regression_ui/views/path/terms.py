"""Which terms enter first, and how surely they stay."""

import numpy as np
import pandas as pd
import streamlit as st

from regression_core.exploring.shrinkage import entries
from regression_ui import text
from regression_ui.figures.path import term_names
from regression_ui.views.sweep.scrubbing import Scrubber
from regression_ui.widgets import controls, feedback
from regression_ui.workspace import ExampleChoice, Source

_SIZE, _ENTRY, _SURVIVAL = "Standardised coefficient", "Enters at alpha", "Folds that keep it"


def show_terms(scrubber: Scrubber) -> None:
    tried, index = scrubber.tried, scrubber.index
    alpha, folds = text.number(tried.values[index], 3), len(tried.fold_errors)
    table = pd.DataFrame({"Term": term_names(tried), _SIZE: tried.coefficients[:, index]})
    if tried.spec.l1_share:
        order, alphas = entries(tried)
        table[_SURVIVAL] = np.round(tried.survival[:, index] * folds)
        table.insert(0, "Order", pd.Series(np.arange(1, len(order) + 1), order))
        table.insert(2, _ENTRY, pd.Series(alphas, order))
        table = table.sort_values("Order")
        explanation = (
            f"Terms in the order in which they first leave zero. The last two columns are at alpha "
            f"{alpha}. A term that only some of the {folds} folds keep owes its place to a few "
            "rows, or is standing in for a similar term."
        )
    else:
        table = table.sort_values(_SIZE, key=np.abs, ascending=False)
        explanation = (
            f"At alpha {alpha}. Ridge shrinks every term and drops none; choose lasso to see the "
            "order in which they enter."
        )
    feedback.caption(explanation)
    columns = {
        _ENTRY: st.column_config.NumberColumn(format="%.3g"),
        _SIZE: st.column_config.NumberColumn(
            format="%.4g", help="The change in the target for one standard deviation of the term."
        ),
        _SURVIVAL: st.column_config.ProgressColumn(format=f"%d of {folds}", max_value=folds),
    }
    st.dataframe(table, hide_index=True, column_config=columns, placeholder="–")
    _offer_many_features(scrubber)


def _offer_many_features(scrubber: Scrubber) -> None:
    workspace = scrubber.workspace
    if workspace.source.choice and len(workspace.form.features) == 1:
        controls.button(
            "Watch lasso find the 4 features of 20 that matter",
            lambda: workspace.load(Source.of_example(ExampleChoice("sparse"))),
            help="Opens another example.",
            icon=":material/science:",
        )
