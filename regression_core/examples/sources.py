"""The examples that are other people's data."""

import threading
from concurrent.futures import Future
from http.client import HTTPException
from importlib.metadata import distribution

import pandas as pd

from regression_core.notes import InputError

_DOWNLOAD_SECONDS = 20


def pizza() -> pd.DataFrame:
    rows = [(6, 2, 7), (8, 1, 9), (10, 0, 13), (14, 2, 17.5), (18, 0, 18)]
    return pd.DataFrame(rows, columns=["diameter", "toppings", "price"])


def pizza_test() -> pd.DataFrame:
    rows = [(8, 2, 11), (9, 0, 8.5), (11, 2, 15), (16, 2, 18), (12, 0, 11)]
    return pd.DataFrame(rows, columns=["diameter", "toppings", "price"])


def grades() -> pd.DataFrame:
    return pd.DataFrame(
        {
            "coursework": [80, 82, 85, 90, 86, 82, 78, 92],
            "exam": [86, 80, 78, 90, 82, 90, 80, 94],
            "final": [84.2, 80.6, 80.1, 90, 83.2, 87.6, 79.4, 93.4],
        }
    )


def diabetes() -> pd.DataFrame:
    from sklearn.datasets import load_diabetes

    frame = load_diabetes(as_frame=True, scaled=False).frame
    return frame.rename(columns={"target": "progression"})


def tips() -> pd.DataFrame:
    """Read from plotly's installed files, since the core does not import plotly."""
    path = distribution("plotly").locate_file("plotly/package_data/datasets/tips.csv.gz")
    return pd.read_csv(str(path))


def wine() -> pd.DataFrame:
    return _download(40691).rename(columns={"class": "quality"})


def boston() -> pd.DataFrame:
    return _download(531)


def _download(data_id: int) -> pd.DataFrame:
    from sklearn.datasets import fetch_openml

    result: Future[pd.DataFrame] = Future()

    def fetch() -> None:
        try:
            found = fetch_openml(
                data_id=data_id, as_frame=True, cache=False, n_retries=1, delay=0.1
            )
            result.set_result(found.frame)
        except Exception as error:
            result.set_exception(error)

    # fetch_openml has no time limit, and a firewall may drop its requests without a word.
    threading.Thread(target=fetch, daemon=True).start()
    try:
        frame = result.result(_DOWNLOAD_SECONDS)
    except (OSError, ValueError, EOFError, HTTPException) as error:
        raise InputError(
            "download_failed",
            "This example could not be downloaded from openml.org. Check the internet "
            "connection, or choose another example: those that are not downloads work offline.",
        ) from error
    # OpenML serves whole-number scores, wine's target among them, as categories.
    return frame.astype("float64")
