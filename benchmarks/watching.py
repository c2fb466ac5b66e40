"""Timing what a user sees: from the last press or pointer move to the first frame that shows it."""

import shutil
import statistics
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.serving import serve
from tests.shared_data import ROOT

PLAIN_APP = Path(__file__).with_name("peers") / "plain_app.py"
VIEW = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
PATIENCE_MILLISECONDS = 600_000

# Each is what a chart now shows, or nothing while it is being drawn.
SCENE = "document.querySelector('.live-chart[data-ready=true]')?.dataset.scene"
PAINT = "document.querySelector('.live-chart').dataset.paints"
TITLE = "document.querySelector('.gtitle')?.textContent"

_WATCH = """() => {
  const shown = () => SHOWN, before = shown();
  let start;
  const note = (event) => {
    if (event.buttons || event.type !== "pointermove") start = event.timeStamp;
  };
  const types = ["pointerup", "pointermove", "keydown"];
  for (const type of types) addEventListener(type, note, true);
  window.repaint = new Promise((done) => {
    const look = () => {
      if (!start || !shown() || shown() === before) return requestAnimationFrame(look);
      for (const type of types) removeEventListener(type, note, true);
      done((performance.now() - start) / 1000);
    };
    look();
  });
}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


@contextmanager
def opened(browser, plain_on=None):
    """Our app, or the plain one on a file, on a new server and with an empty browser cache."""
    script = [PLAIN_APP, "--", str(plain_on)] if plain_on else [ROOT / "app.py"]
    with serve(*script) as url, browser.new_context(**VIEW) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        page.goto(url, wait_until="commit")
        page.wait_for_function(TITLE if plain_on else SCENE)
        yield page


def settle(page):
    page.wait_for_timeout(250)
    page.wait_for_selector("[data-test-script-state=notRunning]")
    page.wait_for_timeout(250)


def repaint(page, shown, act):
    page.evaluate(_WATCH.replace("SHOWN", shown))
    act()
    return page.evaluate("window.repaint")


def median_repaint(page, shown, act, rounds=9):
    """`act` is given the round's number. The first two rounds warm up."""
    times = []
    for number in range(rounds + 2):
        settle(page)
        times.append(repaint(page, shown, lambda: act(number)))  # noqa: B023
    return statistics.median(times[2:])
