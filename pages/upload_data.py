"""Was my file read right, and what am I predicting from what?"""

import streamlit as st

from regression_ui.views.upload.overview import (
    show_cautions,
    show_correlations,
    show_scatter,
    show_verdict,
)
from regression_ui.views.upload.preparation import choose_target, show_columns
from regression_ui.views.upload.reading import show_preview
from regression_ui.views.upload.sources import about_example, get_data
from regression_ui.views.upload.splitting import show_split
from regression_ui.widgets.feedback import explained
from regression_ui.widgets.page import page, tabs

with page("upload_data") as workspace:
    get_data(workspace)
    choose_target(workspace)
    closest = show_verdict(workspace.problem)

    table, picture = st.columns(2, gap="medium")
    with table:
        show_preview(workspace)
    with picture:
        show_scatter(workspace.problem, closest)
    with st.container(), explained():
        about_example(workspace)
        show_cautions(workspace)

    tabs(
        "upload_data.tab",
        {
            "Features": lambda: show_columns(workspace),
            "Split": lambda: show_split(workspace),
            "Correlations": lambda: show_correlations(workspace.problem),
        },
    )
