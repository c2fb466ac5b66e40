import subprocess
import sys
import threading
from types import SimpleNamespace
from urllib.error import URLError

import numpy as np
import pandas as pd
import pytest

from regression_core.examples import CATALOGUE, load_example, sources
from regression_core.notes import InputError
from tests.shared_data import shared

GENERATED = [key for key, entry in CATALOGUE.items() if entry.generated]


@pytest.mark.parametrize("key", [key for key, entry in CATALOGUE.items() if not entry.download])
def test_an_example_has_a_numeric_target_and_needs_no_remark(key):
    example = load_example(key)
    assert example.table.kind(example.target) == "number"
    assert set(example.features or ()) < set(example.table.columns)
    assert not example.table.notes


def test_the_small_tables_equal_their_sources():
    pizza, grades = load_example("pizza"), load_example("grades")
    tables = {"pizza_train": pizza.table, "pizza_test": pizza.test, "grades": grades.table}
    for name, table in tables.items():
        assert table.frame.to_dict("list") == pd.read_csv(shared(f"datasets/{name}.csv")).to_dict(
            "list"
        )


@pytest.mark.parametrize("key", GENERATED)
def test_the_truth_and_the_noise_describe_the_data(key):
    example = load_example(key, rows=40_000, noise=0.7, seed=3)
    frame = example.table.frame
    features = frame.drop(columns="y")
    errors = (frame["y"] - example.truth(features)) / example.noise_sd(features)
    assert errors.mean() == pytest.approx(0, abs=0.02)
    assert errors.std() == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("key", GENERATED)
def test_the_seed_alone_decides_the_sample(key):
    first, again, other = (load_example(key, seed=seed).table.frame for seed in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


def test_the_default_sine_shows_underfitting_and_overfitting():
    example = load_example("sine")
    x, y = example.table.frame.to_numpy().T
    grid = pd.DataFrame({"x": np.linspace(x.min(), x.max(), 300)})
    error = {
        degree: np.mean(
            (np.polynomial.Chebyshev.fit(x, y, degree)(grid.x) - example.truth(grid)) ** 2
        )
        for degree in (1, 5, 15)
    }
    assert min(error[1], error[15]) > 3 * error[5]


def test_the_first_examples_load_without_the_slow_libraries():
    code = (
        "import sys; from regression_core.examples import load_example;"
        f"[load_example(key) for key in {[*GENERATED, 'pizza', 'tips']}];"
        "print({'sklearn', 'plotly'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "request_", [{"key": "nope"}, {"rows": 10**9}, {"noise": np.nan}, {"seed": -1}]
)
def test_bad_requests_are_refused(request_):
    with pytest.raises(InputError):
        load_example(**{"key": "line", **request_})


@pytest.mark.parametrize(
    ("key", "data_id", "served"), [("wine", 40691, "class"), ("boston", 531, "MEDV")]
)
def test_a_download_is_not_cached_and_its_target_is_a_number(monkeypatch, key, data_id, served):
    calls = []

    def stand_in(**arguments):
        calls.append((arguments["data_id"], arguments["cache"]))
        return SimpleNamespace(
            frame=pd.DataFrame({"x": [1, 2], served: pd.Categorical(["5", "3"])})
        )

    monkeypatch.setattr("sklearn.datasets.fetch_openml", stand_in)
    example = load_example(key)
    assert example.table.frame[example.target].tolist() == [5, 3]
    assert calls == [(data_id, False)]


@pytest.mark.parametrize("hangs", [False, True])
def test_a_download_fails_clearly_offline(monkeypatch, hangs):
    released = threading.Event()

    def stand_in(**arguments):
        released.wait(10 if hangs else 0)
        raise URLError("no route")

    monkeypatch.setattr("sklearn.datasets.fetch_openml", stand_in)
    monkeypatch.setattr(sources, "_DOWNLOAD_SECONDS", 0.1)
    with pytest.raises(InputError, match="could not be downloaded") as caught:
        load_example("wine")
    released.set()
    assert isinstance(caught.value.__cause__, TimeoutError if hangs else URLError)
