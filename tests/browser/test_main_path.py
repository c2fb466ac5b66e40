"""From an upload to a model that works without the app."""

import json

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.outside import run_outside
from tests.shared_data import shared


def open_comparison(page, app_url, path, target):
    page.goto(app_url)
    page.locator(".st-key-upload input[type=file]").set_input_files(path)
    sidebar = page.get_by_test_id("stSidebar")
    expect(sidebar).to_contain_text(target)
    sidebar.get_by_text("Evaluate and export").click()
    table = page.get_by_test_id("stDataFrame").first
    expect(table).to_contain_text("Mean baseline")
    return table


def settle(page):
    page.locator('[data-test-script-state="notRunning"]').wait_for()


def download(page, label, folder):
    settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def predict_new_rows(page, path, folder):
    page.locator(".st-key-new_rows input[type=file]").set_input_files(path)
    expect(page.get_by_role("button", name="predictions")).to_be_visible()
    return pd.read_csv(download(page, "predictions", folder))["prediction"].to_numpy()


def predict_outside(folder, path, options):
    frame = f"pandas.read_csv({str(path)!r}, {options})"
    code = f"import joblib, pandas\nprint(joblib.load('model.pkl').predict({frame}).tolist())"
    return np.array(json.loads(run_outside({"it": code}, folder)["it"]))


def test_wine_goes_from_upload_to_a_pickle_that_works_anywhere(page, app_url, tmp_path):
    path = shared("datasets/winequality-red.csv")
    table = open_comparison(page, app_url, path, "quality")
    page.get_by_role("button", name="Compare the usual models").click()
    for name in ("Least squares", "Ridge", "Lasso", "Elastic net", "Mean baseline"):
        expect(table).to_contain_text(name)
    settle(page)
    expect(page.get_by_role("button", name="Download model.pkl")).to_be_in_viewport(ratio=1)
    page.get_by_role("combobox", name="Model to take with you").click()
    page.get_by_role("option", name="Ridge, tuned").click()
    page.get_by_role("tab", name="Predict new rows").click()
    expect(page.get_by_text("With “Ridge")).to_be_visible()
    in_the_app = predict_new_rows(page, path, tmp_path)
    download(page, "Download model.pkl", tmp_path)
    assert predict_outside(tmp_path, path, "sep=';'") == pytest.approx(in_the_app, abs=1e-9)

    alpha = json.loads(download(page, ".json", tmp_path).read_bytes())["alpha"]
    x = pd.read_csv(path, sep=";")
    train, _, target, _ = train_test_split(x, x.pop("quality"), test_size=0.2, random_state=0)
    theirs = make_pipeline(StandardScaler(), Ridge(alpha)).fit(train, target)
    assert theirs.predict(x) == pytest.approx(in_the_app, abs=1e-9)

    page.set_content(download(page, ".html report", tmp_path).read_text(encoding="utf-8"))
    expect(page.locator("figure.js-plotly-plot")).to_have_count(9)


def test_ames_is_compared_saved_and_reopened_in_a_fresh_session(page, app_url, tmp_path):
    path = shared("datasets/ames.csv")
    open_comparison(page, app_url, path, "SalePrice")
    expect(page.locator(".st-key-verdict")).to_contain_text("Use “Least squares")
    model = download(page, "Download model.pkl", tmp_path)

    page.goto("about:blank")
    page.context.clear_cookies()
    fresh = page.context.new_page()
    fresh.goto(f"{app_url}/evaluate_export")
    fresh.get_by_role("tab", name="Load a saved model").click()
    expect(fresh.get_by_test_id("stSidebar")).not_to_contain_text("SalePrice")
    fresh.locator(".st-key-saved_model input[type=file]").set_input_files(model)
    predictions = predict_new_rows(fresh, path, tmp_path)

    prices = pd.read_csv(path)["SalePrice"]
    assert 1 - np.var(prices - predictions) / np.var(prices) > 0.85
    same = np.abs(predict_outside(tmp_path, path, "") - predictions) <= 1e-8 * prices.std()
    assert same.mean() >= 0.98
