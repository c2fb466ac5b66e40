"""Sends the browser its style and chart library. It is light, so it can run before all else."""

import streamlit as st
from streamlit.components.v1 import declare_component

from regression_ui.locations import PACKAGE, PLOTLY_SCRIPT

_STYLE = (PACKAGE / "style.css").read_text(encoding="utf-8")
_SCRIPT = (PACKAGE / "preload.js").read_text(encoding="utf-8")


def preload() -> None:
    """Every run that shows a live chart must call this."""
    st.html(f"<style>{_STYLE}</style>")
    # A first-generation component is declared only to have Streamlit serve its folder.
    route = declare_component("plotly", path=PLOTLY_SCRIPT.parent)
    # Browsers keep the file, so another release of it needs another address.
    url = f"component/{route.name}/{PLOTLY_SCRIPT.name}?size={PLOTLY_SCRIPT.stat().st_size}"
    # Sent as the component's data, it would have to wait for Streamlit to import pandas.
    st.components.v2.component("preload", js=f'const src = "{url}";\n{_SCRIPT}')(key="preload")
