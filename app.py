"""Navigation and the sidebar that every page shares. Start it with `streamlit run app.py`."""

import streamlit as st

from regression_ui.navigation import navigate
from regression_ui.preload import preload

name, page = navigate()
st.set_page_config(f"{page.title} · Regression Explorer", "📈", "wide", initial_sidebar_state=240)
preload()

# On a first visit, the browser loads its chart library while these load theirs.
from regression_ui.widgets.sidebar import sidebar  # noqa: E402
from regression_ui.workspace import session  # noqa: E402

sidebar(session.start(name))
page.run()
session.finish(name)
