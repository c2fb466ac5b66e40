"""One awkward file, and a model of every kind on it, for the tests of each way to export."""

from dataclasses import replace

import numpy as np
import pandas as pd

from regression_core import (
    BASELINE,
    ModelSpec,
    Preparation,
    Problem,
    ReadOptions,
    Split,
    Table,
    read_table,
)
from regression_core.export import Export, data_csv, file_name

ODD_NAME = 'say "hi"\n\'\'\'""" \\ 面积 {x}'
FEATURES = ("size", "year", ODD_NAME, "day", "kind", "code", "flag")


def awkward_frame(seed=0, rows=150):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "size": rng.lognormal(size=rows).round(3),
            "year": rng.integers(1990, 2021, rows),
            ODD_NAME: rng.normal(size=rows) * 1e6,
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 900, rows), "D"),
            "kind": rng.choice(["北", "None", "b ", "=c", ""], rows, p=[0.3, 0.3, 0.2, 0.15, 0.05]),
            "code": rng.choice([1, 2, 10, np.nan], rows),
            "flag": rng.choice(["TRUE", "FALSE"], rows),
            "site": rng.choice([*"abcdefghijklmnopqrs", ""], rows),
            "secret": [f" private {number}" for number in range(rows)],
        }
    )
    signal = frame["size"] + np.sin(frame.year / 4) + (frame.kind == "北") + (frame.code == 2)
    frame["twice"] = 2 * frame.year
    frame["y"] = 10 + signal + frame.day.dt.year - 2020 + rng.normal(size=rows) / 2
    frame["day"] = frame.day.dt.strftime("%d.%m.%Y")
    frame["size"] = frame["size"].astype(object)
    frame.loc[[4, 9, 30, 37], "size"] = ["?", "", -200, "?"]
    frame.loc[[11, 33], "day"] = ""
    frame.loc[[20], "y"] = np.nan
    return pd.concat([frame, frame.iloc[:12]])


def saved_table(folder, name, frame, **dialect):
    frame.to_csv(folder / name, index=False, **dialect)
    return read_table((folder / name).read_bytes(), name, ReadOptions(na=("-200",)))


def exports(folder):
    """By name. The files that they read are written to `folder`."""
    table = saved_table(folder, "awkward.csv", awkward_frame())
    test = saved_table(folder, "other.csv", awkward_frame(1, 40), sep=";")
    typed = Table.from_frame(awkward_frame().rename(columns={"twice": "=twice"}), "Typed data")
    (folder / file_name(typed)).write_bytes(data_csv(typed))

    def case(method="ols", *, form=(), spec=(), data=table, refit=False, **asked):
        asked = {"features": FEATURES, "categorical": ("code",), **asked}
        problem = Problem(data, Preparation("y", **asked), test)
        request = ModelSpec(replace(problem.form, **dict(form)), method, **dict(spec))
        return Export(problem, request, with_test_rows=refit)

    plain = case()
    return {
        "least squares": plain,
        "baseline": replace(plain, spec=BASELINE),
        "log baseline": case(form={"degree": 0}, log_target=True),
        "ridge": case("ridge", form={"degree": 3}),
        "lasso": case("lasso", form={"interactions": True}),
        "elastic net": case("elasticnet", spec={"alphas": (0.05,), "l1_ratio": 0.3}),
        "elastic net as ridge": case("elasticnet", spec={"alphas": (0.05,), "l1_ratio": 0}),
        "descent": case("descent"),
        "degree 15": case(features=("year",), form={"degree": 15}),
        "tuned degree": case(features=("year", "kind"), spec={"degrees": (1, 2, 5)}),
        "products": case(form={"degree": 2, "interactions": True}),
        "no intercept": case(form={"intercept": False, "degree": 2}),
        "no intercept, new levels": case(
            features=("site", "size"),
            form={"intercept": False},
            split=Split("group", column="site"),
        ),
        "ridge, no intercept": case("ridge", form={"intercept": False}, spec={"alphas": (3,)}),
        "log target": case(log_target=True),
        "dependent": case(features=("year", "twice", "size", "flag"), form={"degree": 2}),
        "smallest": case(features=("year", "twice", "flag"), spec={"minimum_norm": True}),
        "categories only": case(features=("kind", "site", "day"), categorical=("day",)),
        "dropped rows": case(missing="drop", drop_duplicates=True),
        "excluded": case(form={"excluded": (1, 2, 3, 40), "complete_rows_only": True}),
        "no split": case(split=Split("none")),
        "by time": case(split=Split("time", 0.3, "day")),
        "by file order": case(split=Split("time")),
        "by group": case(split=Split("group", column="site", seed=3)),
        "test file": case(split=Split("file"), drop_duplicates=True),
        "refitted": case("lasso", split=Split("time", column="day"), refit=True),
        "refitted with test file": case(split=Split("file"), refit=True),
        "no file": case("ridge", data=typed, features=(*FEATURES, "=twice")),
    }
