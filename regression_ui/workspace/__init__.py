"""What a visitor has loaded, chosen and kept. Only `session` touches Streamlit's session state."""

from regression_ui.workspace.contents import ExampleChoice, KeptModel, Source, Upload
from regression_ui.workspace.workspace import Workspace

__all__ = ["ExampleChoice", "KeptModel", "Source", "Upload", "Workspace"]
