"""The wheel, installed away from the checkout."""

import os
import subprocess
import sys
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.live import ready_chart
from tests.browser.serving import HOST, serving
from tests.shared_data import ROOT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    wheels, site = tmp_path_factory.mktemp("wheels"), tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "build", "-n", "-o", wheels, ROOT], check=True)
    install = ["pip", "install", "--no-deps", "--no-index", "--no-compile", "--target", site]
    subprocess.run([sys.executable, "-m", *install, *wheels.glob("*.whl")], check=True)
    return site


def test_only_our_two_packages_are_installed(site):
    names = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
    assert names == {"bin", "regression_core", "regression_ui"}


def test_the_command_serves_the_app_with_no_usage_statistics(site, page, tmp_path):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit/config.toml").write_text("[browser]\ngatherUsageStats = true\n")
    with (site / "regression_ui/_app/app.py").open("a") as app:
        app.write("st.text('the installed copy')")
    command = [site / "bin" / "regression-explorer", "--server.headless=true", "--port"]
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    with serving(lambda port: [*command, str(port)], **away) as (_, port):
        page.goto(f"http://{HOST}:{port}/overfitting")
        ready_chart(page)
        expect(page.get_by_test_id("stSidebarNavLink")).to_have_count(6)
        expect(page.get_by_text("the installed copy")).to_be_visible()


def test_the_safe_defaults_are_set():
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())
    assert config["server"]["allowedHosts"] == ["localhost", "127.0.0.1"]
    assert config["server"]["showEmailPrompt"] is False
    assert config["client"]["showErrorDetails"] == "none"
    assert config["theme"].keys() >= {"light", "dark"}
