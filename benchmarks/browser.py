"""The app in Chromium, beside a plain Streamlit app with one slider and one chart."""

import statistics
import tempfile
import time
from pathlib import Path

from sklearn.linear_model import LinearRegression

from benchmarks import tables
from benchmarks.measuring import Result, seconds
from benchmarks.watching import PAINT, SCENE, TITLE, chromium, median_repaint, opened, settle
from regression_core.examples import load_example
from tests.browser.live import place

PLAIN = "slider and chart"
FINISHED = "document.querySelector('[data-test-script-state=notRunning] .stSidebar')?.textContent"
EXPORT = "document.querySelector('[data-testid=stMain]').textContent.match(/Fitted on .../)?.[0]"


def go(page, title):
    page.get_by_test_id("stSidebarNav").get_by_text(title).click()
    page.get_by_role("heading", name=title).wait_for()
    settle(page)


def upload(page, file):
    page.locator(".st-key-upload input[type=file]").set_input_files(file)
    page.get_by_text("Read as").wait_for()
    settle(page)


def press(page, label):
    return lambda _: page.get_by_text(label, exact=True).first.click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def nudge_slider(page):
    """With the pointer: after a key, Streamlit waits a moment for more."""

    def act(number):
        box = page.get_by_test_id("stSlider").first.bounding_box()
        thumb = page.get_by_test_id("stSliderThumbValue").first.bounding_box()
        down = thumb["y"] + thumb["height"] + 8
        page.mouse.click(box["x"] + box["width"] * (0.15 + 0.05 * number), down)

    return act


def plain_repaint(browser, file):
    with opened(browser, file) as page:
        return median_repaint(page, TITLE, nudge_slider(page))


def control_times(page, names):
    """One control on each page. After the warm-up, none of them needs a pass over the rows."""
    controls = {
        "Upload data": (
            "the feature drawn",
            SCENE,
            lambda n: choose(page, "Against", names[n % 2]),
        ),
        "Fit a line": ("test rows", SCENE, press(page, "Test rows")),
        "Gradient descent": ("a new learning rate", SCENE, nudge_slider(page)),
        "Overfitting": ("test rows", SCENE, press(page, "Test rows")),
        "Regularization path": (
            "the penalty",
            SCENE,
            lambda n: press(page, ("Ridge", "Lasso")[n % 2])(n),
        ),
        "Evaluate and export": ("refit on all rows", EXPORT, press(page, "Refit on all rows")),
    }
    times = {}
    for title, (control, shown, act) in controls.items():
        go(page, title)
        times[f"{title}: {control}"] = median_repaint(page, shown, act)
    return times


def preparation_times(page):
    """Changes that send every row through the encoding again."""
    go(page, "Upload data")
    chips = page.locator('[class*="st-key-data-features"]').get_by_role("button", name="Remove")
    features = median_repaint(page, FINISHED, lambda _: chips.last.click(), rounds=3)
    page.get_by_role("tab", name="Split").click()
    seed = page.get_by_test_id("stNumberInputStepUp")
    split = median_repaint(page, SCENE, lambda _: seed.click(), rounds=3)
    return {"a new set of features": features, "a new split": split}


def controls():
    frame = tables.clean(1_000_000, 19)
    rows = frame.iloc[:800_000]
    fits = (seconds(lambda: LinearRegression().fit(rows.iloc[:, :-1], rows.y))[0] for _ in range(3))
    one_fit = statistics.median(fits)
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        plain = plain_repaint(browser, tables.WINE)
        with opened(browser) as page:
            upload(page, tables.WINE)
            on_wine, prepared = control_times(page, ["pH", "density"]), preparation_times(page)
        for name, taken in on_wine.items():
            yield Result(f"{name}, wine", PLAIN, taken, plain, 1)

        big = Path(folder, "big.csv")
        big.write_bytes(tables.as_csv(frame))
        with opened(browser) as page:
            upload(page, big)
            for name, taken in control_times(page, ["x2", "x4"]).items():
                yield Result(f"{name}, 1M x 20", "the same on wine", taken, on_wine[name], 1 / 3)
            for name, taken in preparation_times(page).items():
                peer = "`LinearRegression`, plus the same on wine"
                yield Result(
                    f"Upload data: {name}, 1M x 20", peer, taken, one_fit + prepared[name], 1
                )


def pointing():
    def dragged(page, start, across):
        page.mouse.move(*start)
        page.mouse.down()

        def move(number):
            step = 25 * (number + 1) * (-1) ** number / 4
            page.mouse.move(start[0] + step * across, start[1] + step * (not across))

        taken = median_repaint(page, PAINT, move)
        page.mouse.up()
        return taken

    with chromium() as browser:
        plain = plain_repaint(browser, tables.WINE)
        with opened(browser) as page:
            upload(page, tables.WINE)
            go(page, "Fit a line")
            choose(page, "Predict from", "alcohol")
            page.get_by_text("Try it yourself").click()
            box = page.locator("[data-handle]").first.bounding_box()
            handle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            yield Result("Drag the line, wine", PLAIN, dragged(page, handle, False), plain, 4)
            for title in ("Overfitting", "Regularization path"):
                go(page, title)
                taken = dragged(page, place(page, 1, 0.5, 0.5), True)
                yield Result(f"Scrub, {title.lower()}, wine", PLAIN, taken, plain, 4)


def playing():
    with chromium() as browser, opened(browser) as page:
        rivals = '["sgd","momentum","adam"]'
        page.goto(f"{page.url.partition('?')[0]}gradient_descent?example=line&rivals={rivals}")
        page.wait_for_function(SCENE)
        page.get_by_role("button", name="Play").click()
        first, start = int(page.evaluate(PAINT)), time.perf_counter()
        page.wait_for_timeout(3000)
        rate = (int(page.evaluate(PAINT)) - first) / (time.perf_counter() - start)
    work, peer = "Play descent with four racers", "the screen"
    yield Result(work, peer, rate, 60, 50 / 60, "frames/s", more_is_better=True)


def starting():
    def start(browser, plain_on=None):
        began = time.perf_counter()
        with opened(browser, plain_on):
            return time.perf_counter() - began

    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sine.csv")
        load_example("sine").table.frame.to_csv(file, index=False)
        ours, plain = zip(*[(start(browser), start(browser, file)) for _ in range(5)], strict=True)
    medians = map(statistics.median, (ours, plain))
    yield Result("Start to first chart", "a one-chart app", *medians, 1 / 1.25)


BENCHMARKS = (starting, controls, pointing, playing)
