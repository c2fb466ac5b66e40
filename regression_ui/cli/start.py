"""Start the app."""

from argparse import Namespace

from streamlit.web.cli import main as streamlit

from regression_ui.locations import APP_FOLDER


def run(arguments: Namespace) -> None:
    """The safe settings lie beside app.py, where they outrank those in any other folder."""
    port = [f"--server.port={arguments.port}"] if arguments.port else []
    streamlit(["run", str(APP_FOLDER / "app.py"), *port, *arguments.streamlit], "streamlit")
