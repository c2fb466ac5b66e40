"""Results in, Plotly figures out, as plain dicts. Nothing here imports Streamlit."""
