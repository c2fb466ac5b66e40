"""The .pkl and the script, in a process that cannot import our packages."""

import json
import re

import numpy as np
import pytest

from regression_core import ModelSpec, Preparation, Problem, read_table
from regression_core.export import Export, open_model, script, to_json, to_pickle, usage
from tests.core.export.cases import awkward_frame, exports
from tests.outside import run_outside
from tests.shared_data import shared

SHOW = "\nprint(predictions.tolist())"
SCORES = re.compile(r"(\w+): R2 (\S+)  RMSE (\S+)  MAE (\S+)  \((\d+) rows\)")


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    found, programs = exports(folder), {}
    for name, export in found.items():
        (folder / f"{name}.pkl").write_bytes(to_pickle(export.document()))
        programs[f"{name}.pkl"] = usage(export, f"{name}.pkl") + SHOW
        programs[f"{name}.py"] = script(export)
    programs["plain"] = plain_pandas("awkward.csv", "least squares.pkl")
    blank = awkward_frame().iloc[:1].assign(year=-200, day="", kind="", flag="new")
    blank.to_csv(folder / "blank.csv", index=False)
    programs["blank"] = programs["least squares.pkl"].replace("awkward.csv", "blank.csv")
    programs["blank, plainly"] = plain_pandas("blank.csv", "least squares.pkl")
    return found, run_outside(programs, folder)


def plain_pandas(data, model):
    frame = f"pd.read_csv({str(data)!r}).iloc[:, ::-1]"
    return (
        f"import joblib, pandas as pd\npredictions = joblib.load({model!r}).predict({frame})" + SHOW
    )


def matches(export, predictions):
    """For each row of the table, whether its prediction is the app's."""
    own = export.fitted().predict(np.arange(len(export.problem.table.frame)))
    return np.abs(own - predictions) <= 1e-8 * np.nanstd(export.problem.target)


def test_pickles_predict_as_the_app_does(cases):
    found, printed = cases
    wrong = [n for n, e in found.items() if not matches(e, json.loads(printed[f"{n}.pkl"])).all()]
    assert not wrong


def test_reopened_files_predict_as_the_app_does(cases):
    for name, export in cases[0].items():
        frame, own = export.problem.table.frame, export.fitted().model
        reopened = open_model(to_json(export.document())).model
        assert matches(export, reopened.predict(frame)).all(), name
        if own.uncertainty:
            expected = own.intervals(frame).prediction
            np.testing.assert_allclose(reopened.intervals(frame).prediction, expected, rtol=1e-9)


def test_scripts_print_the_apps_scores(cases):
    found, printed = cases
    for name, export in found.items():
        fitted = export.fitted()
        own = {"train": fitted.train, "test": fitted.test}
        lines = SCORES.findall(printed[f"{name}.py"])
        assert [line[0] for line in lines] == [rows for rows in own if own[rows]], name
        close = 0.02 if name == "descent" else 1e-6
        for rows, *figures in lines:
            expected = [own[rows].r2, own[rows].rmse, own[rows].mae, own[rows].rows]
            assert list(map(float, figures)) == pytest.approx(expected, rel=close, abs=1e-6), name


def test_plain_pandas_loses_only_the_blanks_that_it_cannot_tell_from_none(cases):
    export = cases[0]["least squares"]
    right = matches(export, json.loads(cases[1]["plain"]))
    assert (right == export.problem.frame["kind"].notna()).all()


def test_one_new_row_may_have_blanks_and_levels_that_training_had_not(cases):
    export = cases[0]["least squares"]
    row = export.problem.frame.iloc[:1].assign(year=np.nan, day=np.nan, flag="new")
    for name, kind in {"blank": None, "blank, plainly": "None"}.items():
        expected = export.fitted().model.predict(row.assign(kind=kind))
        assert json.loads(cases[1][name]) == pytest.approx(expected)


def test_public_files_through_plain_pandas_and_scripts(tmp_path):
    wanted = {"penguins": ("body_mass_g", 1), "auto-mpg": ("mpg", 1), "ames": ("SalePrice", 0.98)}
    found, programs = {}, {}
    for name, (target, _) in wanted.items():
        path = shared(f"datasets/{name}.csv")
        problem = Problem(read_table(path.read_bytes(), str(path)), Preparation(target))
        found[name] = Export(problem, ModelSpec(problem.form))
        (tmp_path / name).write_bytes(to_pickle(found[name].document()))
        programs |= {name: plain_pandas(path, name), f"{name}.py": script(found[name])}
    printed = run_outside(programs, tmp_path)
    for name, (_, share) in wanted.items():
        assert matches(found[name], json.loads(printed[name])).mean() >= share
        test_rmse = float(SCORES.findall(printed[f"{name}.py"])[1][2])
        assert test_rmse == pytest.approx(found[name].fitted().test.rmse, rel=1e-6)
