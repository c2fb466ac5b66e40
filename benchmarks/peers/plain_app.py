"""One Streamlit slider and one Plotly Express chart, on the CSV file named on the command line."""

import sys

import pandas as pd
import plotly.express as px
import streamlit as st

frame = st.cache_data(pd.read_csv)(sys.argv[1], sep=None, engine="python")
x, y = frame.columns[-2:]
slope = st.slider("Slope", 0, 100, 50)
figure = px.scatter(frame, x=x, y=y, title=f"Slope {slope}")
ends = frame[x].agg(["min", "max"])
figure.add_scatter(x=ends, y=frame[y].mean() + slope / 100 * (ends - ends.mean()), mode="lines")
st.plotly_chart(figure)
