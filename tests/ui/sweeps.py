"""What the tests of the two sweep pages share."""

import re

import numpy as np
import pandas as pd

from tests.problems import messy_frame
from tests.ui.driving import change, chart_of, words

_RANDOM = np.random.default_rng(0)
_X = _RANDOM.normal(size=40)
ODD_TABLES = {
    "two rows": pd.DataFrame({"x": [1.0, 2.0], "y": [3.0, 5.0]}),
    "categories": pd.DataFrame({"kind": list("abcd") * 10, "y": _X}),
    "two values": pd.DataFrame({"x": (_X > 0) * 1.0, "y": _X + 9}),
    "dates": pd.DataFrame({"day": pd.date_range("2020-01-01", periods=40), "y": _X.cumsum()}),
    "exact": pd.DataFrame({"x": _X * 1e-9, "copy": _X * 1e-9, "y": _X * 1e90}),
    "wide": pd.DataFrame(_RANDOM.normal(size=(5, 8))).add_prefix("<b>$x_"),
    "messy": messy_frame(0, rows=50),
}


def set_controls(app, page, **values):
    return change(app, {f"{page}.{name}": value for name, value in values.items()})


def assert_readable(app):
    """Every axis has a finite range with some room, and no text shows a number that is not one."""
    chart = chart_of(app)
    for panel in chart["panels"]:
        for name in ("xaxis", "yaxis"):
            start, end = panel["figure"]["layout"][name]["range"]
            assert np.isfinite(end - start)
            assert start != end
    shown = " ".join([words(app), *chart["frames"]["captions"], *chart["frames"]["labels"]])
    assert not re.search(r"\b(nan|inf|None)\b", shown)
