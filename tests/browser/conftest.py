"""One Chromium and one server for all browser tests, and a page that is watched for faults."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.serving import serve
from tests.shared_data import ROOT

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
WAIT_MILLISECONDS = 30_000


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"browser tests need one of these on PATH: {', '.join(CHROMIUM_NAMES)}")
    expect.set_options(timeout=WAIT_MILLISECONDS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def app_url(browser):
    """Asks for the browser so that no server starts for tests that will skip."""
    with serve(ROOT / "app.py") as url:
        yield url


@pytest.fixture
def page(browser):
    """A 1366x768 page. A JavaScript error, or a request to another host, fails the test."""
    faults = []

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    context = browser.new_context(viewport={"width": 1366, "height": 768}, has_touch=True)
    context.set_default_timeout(WAIT_MILLISECONDS)
    context.route(_is_remote, refuse)
    context.on("weberror", lambda fault: faults.append(f"JavaScript error: {fault.error.stack}"))
    page = context.new_page()
    page.on("websocket", lambda link: _is_remote(link.url) and faults.append(f"socket {link.url}"))
    # Streamlit catches a component's errors, and only logs them.
    page.on("console", lambda line: "BidiComponent" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert not faults


def _is_remote(url):
    return urlsplit(url).hostname not in (None, "127.0.0.1", "localhost", "::1")
