"""Where the files that are not Python modules lie."""

from importlib.metadata import distribution
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
APP_FOLDER = PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent
"""Of app.py and its pages: inside this package once installed, beside it in a checkout."""
PLOTLY_SCRIPT = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
