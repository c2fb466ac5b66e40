"""Navigation and the sidebar that every page shares. Start it with `streamlit run app.py`."""

from importlib.resources import files

import streamlit as st

from regression_ui.navigation import navigate
from regression_ui.widgets.sidebar import sidebar
from regression_ui.workspace import session

name, page = navigate()
st.set_page_config(f"{page.title} · Regression Explorer", "📈", "wide", initial_sidebar_state=240)
st.html(f"<style>{(files('regression_ui') / 'style.css').read_text(encoding='utf-8')}</style>")
workspace = session.start(name)
sidebar(workspace)
page.run()
session.leave_token()
session.show_link(name)
