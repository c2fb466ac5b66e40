"""The command line, mostly in this process. Public answers come from R and the tutorials."""

import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest

from regression_core.examples import sources
from regression_ui.cli import main
from tests.browser.serving import serving
from tests.shared_data import shared

PIZZA = "fit pizza.csv --target price --feature diameter"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sources.pizza().to_csv("pizza.csv", index=False)
    sources.pizza_test().to_csv("test.csv", index=False)
    return tmp_path


@pytest.fixture
def cli(capsys):
    def run(words, *more):
        try:
            status = main([*words.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def result(cli):
    def run(words, *more):
        status, out, err = cli(words, *more, "--json")
        assert (status, err) == (0, "")
        return json.loads(out, parse_constant=pytest.fail)

    return run


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_inspect(result, cli):
    found = result("inspect", shared("datasets/auto-mpg.csv"))
    horsepower = next(column for column in found["columns"] if column["name"] == "horsepower")
    assert (found["rows"], horsepower["kind"], horsepower["missing"]) == (398, "number", 6)
    assert horsepower["mean"] == pytest.approx(104.469, abs=1e-3)
    assert "diameter  number        0  11.2" in cli("inspect pizza.csv")[1]


def test_pizza(result):
    found = result(f"{PIZZA} --test-file test.csv")
    assert found["rows"] == {"train": 5, "test": 5}
    assert found["intercept"] == pytest.approx(1.96552, abs=1e-5)
    assert found["coefficients"] == {"diameter": pytest.approx(0.97629, abs=1e-5)}
    assert found["test"]["r2"] == pytest.approx(0.6620, abs=1e-4)
    assert (found["alpha"], found["cv"]["r2"]) == (None, [None] * 5)
    saturated = result(f"{PIZZA} --degree 5")
    assert saturated["coefficients"]["diameter^5"] is saturated["std_errors"] is saturated["test"]


def test_the_tutorials_on_wine_and_boston(result):
    wine = result(
        "fit --target quality --test-size 0 --folds 5 --no-shuffle",
        shared("datasets/winequality-red.csv"),
    )
    assert np.mean(wine["cv"]["r2"]) == pytest.approx(0.290042, abs=1e-6)
    boston = "fit --target MEDV --seed 22 --model ridge --alpha 1", shared("datasets/boston.csv")
    ridge = result(*boston)
    assert (ridge["test"]["mse"], ridge["std_errors"]) == (pytest.approx(20.796399), None)
    assert result(*boston, "--alpha=0.01", "--alpha=0.05", "--alpha=5", "--folds=loo")["alpha"] == 5


@pytest.mark.parametrize("model", ["gd", "sgd", "minibatch", "sag", "momentum", "adam"])
def test_every_descent_gets_close_to_least_squares(result, model):
    assert result(f"{PIZZA} --model {model}")["train"]["r2"] == pytest.approx(0.91, abs=0.003)


def test_one_step_from_zero(result):
    found = result(f"{PIZZA} --model gd --rate 0.001 --epochs 1 --no-standardize")
    pizza = sources.pizza()
    assert found["intercept"] == pytest.approx(0.001 * pizza.price.mean())
    slope = 0.001 * (pizza.price * pizza.diameter).mean()
    assert found["coefficients"]["diameter"] == pytest.approx(slope)


def test_a_fold_that_diverges_costs_only_the_cross_validation(result):
    found = result(f"{PIZZA} --model gd --rate 0.013 --no-standardize --out m.json")
    assert (found["cv"], found["train"]["r2"]) == (None, pytest.approx(0.91, abs=1e-4))
    assert "a fold failed" in found["notes"][-1]


def test_other_splits_and_reading_options(result):
    rows = [f"0{n % 9 + 1}/0{n % 4 + 1}/2024|{n % 5}|{n}|{n * n}" for n in range(40)]
    Path("t.txt").write_text("\n".join([*rows, rows[0]]))
    words = "fit t.txt --header-row 0 --day-first --drop-duplicates --target column_4"
    assert result(f"{words} --time-column column_1")["rows"] == {"train": 32, "test": 8}
    assert len(result(f"{words} --group-column column_2")["cv"]["mse"]) == 4
    assert "column_2[4]" in result(f"{words} --text column_2 --time-order")["coefficients"]


def test_save_and_predict(cli):
    status, out, _ = cli(f"{PIZZA} --out m.pkl --out m.json --out m.py --out m.html")
    assert status == 0
    assert 'joblib.load("m.pkl")' in out
    assert "LinearRegression" in Path("m.py").read_text()
    assert "<h1>Predicting price</h1>" in Path("m.html").read_text(encoding="utf-8")
    Path("new.csv").write_text("diameter\n20\n")
    _, out, err = cli("predict m.pkl new.csv")
    assert cli("predict m.json new.csv")[1] == out
    found = pd.read_csv(io.StringIO(out))
    assert list(found) == ["diameter", "prediction", "lower", "upper"]
    assert found.prediction[0] == pytest.approx(21.491, abs=1e-3)
    assert "outside its training range" in err


def test_a_refit_learns_from_the_test_rows_too(cli):
    cli(f"{PIZZA} --test-file test.csv --refit --out m.json")
    saved = json.loads(Path("m.json").read_bytes())
    assert (saved["fitted_on"], saved["scores"]["train"]["rows"]) == ("all rows", 10)
    assert "test" not in saved["scores"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("inspect empty.csv", "empty"),
        ("inspect picture.csv", "a picture"),
        ("inspect absent.csv", "absent.csv: No such file"),
        ("inspect .", "directory"),
        ("fit odd.csv --target word", "holds text"),
        ("fit odd.csv --target same", "constant"),
        ("fit pizza.csv --target cost", "no column “cost”"),
        ("fit pizza.csv", "--target"),
        ("frobnicate", "invalid choice"),
        ("--port 99999", "from 1 to 65535"),
        (f"{PIZZA} --alpha 1", "--alpha does not apply"),
        (f"{PIZZA} --model ridge --l1-ratio 0", "--l1-ratio does not apply"),
        (f"{PIZZA} --rate 0.1", "--rate does not apply"),
        (f"{PIZZA} --model sgd --batch-size 2", "--batch-size does not apply"),
        (f"{PIZZA} --model ridge --alpha nan", "penalty"),
        (f"{PIZZA} --degree 21", "limit of 20"),
        (f"{PIZZA} --folds many", "or loo"),
        (f"{PIZZA} --test-size 0.2 --test-file test.csv", "not both"),
        (f"{PIZZA} --model gd --rate 9 --out old.json", "rate"),
        (f"{PIZZA} --out old.json --out m.txt", "endings"),
        (f"{PIZZA} --out old.json --out nowhere/m.py", "folder does not exist"),
        (f"{PIZZA} --out link.json", "an input file"),
        ("predict pizza.csv pizza.csv", "not a model file"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(cli, folder, words, cause):
    Path("empty.csv").touch()
    Path("picture.csv").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(50))
    Path("odd.csv").write_text("x,word,same\n1,a,5\n2,b,5\n3,a,5\n")
    Path("old.json").write_text("precious")
    Path("link.json").hardlink_to("pizza.csv")
    before = snapshot(folder)
    status, out, err = cli(words)
    assert (bool(status), out, err.count("\n")) == (True, "", 1)
    assert cause in err
    assert snapshot(folder) == before


def test_a_full_disk_leaves_every_file_as_it_was(cli, folder, monkeypatch):
    Path("old.json").write_text("precious")
    before, written = snapshot(folder), []

    def second_write_fails(descriptor):
        written.append(descriptor)
        if len(written) == 2:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", second_write_fails)
    assert "No space left" in cli(f"{PIZZA} --out old.json --out m.py")[2]
    assert snapshot(folder) == before


def test_control_characters_never_reach_the_terminal(cli):
    Path("t.csv").write_text('"a\x1b[2Jb\u202e",y\n1,2\n2,5\n3,5\n', encoding="utf-8")
    for words in ("inspect t.csv", "fit t.csv --target y", "fit t.csv --target z"):
        _, *printed = cli(words)
        assert r"a\x1b[2Jb\u202e" in "".join(printed)
        assert not {"\x1b", "\u202e"} & set("".join(printed))


def test_commands_load_no_heavy_library():
    commands = [
        "inspect pizza.csv",
        f"{PIZZA} --out m.json --out m.py --out m.html",
        "predict m.json test.csv",
    ]
    code = f"""
import sys
from regression_ui.cli import main
assert [main(words.split()) for words in {commands}] == [0, 0, 0]
assert not {{"streamlit", "plotly", "sklearn"}} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_app_starts_safely_from_a_folder_with_other_settings():
    Path(".streamlit").mkdir()
    Path(".streamlit/config.toml").write_text('[server]\naddress = "127.0.0.2"\n')
    command = [sys.executable, "-m", "regression_ui.cli", "--server.headless", "true"]
    with serving(lambda port: [*command, "--port", str(port)]) as (server, port):
        listening = psutil.Process(server.pid).net_connections()
        assert {tuple(c.laddr) for c in listening if c.status == "LISTEN"} == {("127.0.0.1", port)}
