"""Short ways to set up the problems that tests need."""

import numpy as np
import pandas as pd

from regression_core import Preparation, Problem, Split, Table
from tests.shared_data import shared

ALL_ROWS = Split("none")


def dataset(name, **options):
    separator = ";" if name.startswith("wine") else ","
    return pd.read_csv(shared(f"datasets/{name}.csv"), sep=separator, **options)


def problem_of(frame, target="y", split=ALL_ROWS, test=None, **preparation):
    if test is not None:
        split, test = Split("file"), Table.from_frame(test, "test")
    return Problem(Table.from_frame(frame), Preparation(target, split=split, **preparation), test)


def messy_frame(seed, rows=120):
    """Skewed and offset numbers, blanks, and categories with rare levels, the first among them."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "a": rng.lognormal(size=rows),
            "b": rng.uniform(1990, 2020, rows),
            "c": rng.normal(size=rows) * 1e-4,
            "kind": rng.choice(["b", "c", "d"], rows),
        }
    )
    signal = np.log(frame.a) + (frame.b - 2005) ** 2 / 50 + frame.c * 1e4 + (frame.kind == "c")
    frame["y"] = 20 + signal + rng.normal(size=rows)
    frame.loc[rng.random(rows) < 0.2, "a"] = np.nan
    frame.loc[[3, 7], "kind"] = ["a", "z"]
    return frame
