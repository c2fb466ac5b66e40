"""Was my file read right, and what am I predicting from what?"""

import streamlit as st

from regression_ui.widgets.page import page

with page("upload_data") as workspace:
    st.dataframe(workspace.source.table.frame.head(100))
