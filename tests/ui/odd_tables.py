"""Tables at the edges of what a regression can mean, as the bytes of a CSV file."""

import numpy as np
import pandas as pd

HOSTILE = ["**a** `b`", "<b>$c_%</b>", "d\n'e'\\", "面积^2", "intercept", "=1+1", "x[1]", "x*z"]


def _normal(rng, rows, features):
    frame = pd.DataFrame(rng.normal(size=(rows, features))).add_prefix("x")
    return frame.assign(y=10 + frame["x0"] + rng.normal(size=rows))


def _levels(rng, rows):
    return rng.choice(["a", "b", "NA", ""], rows)


def _with(frame, **columns):
    return frame.assign(**columns)[[*columns, *(name for name in frame if name not in columns)]]


ODD = {
    "two rows": lambda rng: _normal(rng, 2, 1),
    "three rows": lambda rng: _normal(rng, 3, 2),
    "one feature": lambda rng: _normal(rng, 35, 1),
    "more columns than rows": lambda rng: _normal(rng, 6, 15),
    "only categories": lambda rng: pd.DataFrame(
        {"p": _levels(rng, 40), "q": _levels(rng, 40), "y": rng.normal(size=40)}
    ),
    "constant and duplicated": lambda rng: _with(
        _normal(rng, 32, 2), same=3, copy=lambda frame: frame["x0"]
    ),
    "nearly constant": lambda rng: pd.DataFrame({"x": np.eye(33)[4], "y": np.eye(33)[7]}),
    "perfect": lambda rng: pd.DataFrame({"x": np.arange(12), "y": 1 + 2 * np.arange(12)}),
    "infinities": lambda rng: _normal(rng, 31, 2).mask(rng.random((31, 3)) < 0.08, np.inf),
    "huge feature": lambda rng: _normal(rng, 20, 2) * [1e300, 1, 1],
    "huge target": lambda rng: _normal(rng, 20, 1) * [1, 1e300],
    "large": lambda rng: _normal(rng, 34, 2) * [1e90, 1e-90, 1e95],
    "tiny": lambda rng: _normal(rng, 20, 1) * [1e-60, 1e-90],
    "mostly missing": lambda rng: _normal(rng, 45, 3).mask(rng.random((45, 4)) < [0.8] * 3 + [0]),
    "dates": lambda rng: _with(
        _normal(rng, 30, 1), day=pd.date_range("2024-01-20", periods=30), kind=_levels(rng, 30)
    ),
    "hostile names": lambda rng: _normal(rng, 40, 7).set_axis(HOSTILE, axis="columns"),
}


def odd_csv(name, rng):
    return ODD[name](rng).to_csv(index=False).encode()
