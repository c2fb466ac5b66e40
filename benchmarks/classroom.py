"""Thirty browsers walk the six pages at once. They share the machine's cores with the server."""

import asyncio
import shutil
import statistics
import time

import psutil
from playwright.async_api import async_playwright

from benchmarks.measuring import Result
from benchmarks.watching import PATIENCE_MILLISECONDS, VIEW
from regression_ui.navigation import STOPS
from tests.browser.serving import serve
from tests.shared_data import ROOT

STUDENTS = 30
EXAMPLES = ("sine", "cubic", "sparse")
FAULTS = "[data-testid=stException], [data-testid=stAlertContentError]"


async def walk(browser, url, student):
    """The seconds from each click in the navigation to that page's chart."""
    context = await browser.new_context(**VIEW)
    context.set_default_timeout(PATIENCE_MILLISECONDS)
    page, waits = await context.new_page(), []
    await page.goto(f"{url}/?example={EXAMPLES[student % 3]}&example.seed={student}")
    for stop in STOPS.values():
        if stop is not STOPS["upload_data"]:
            await page.get_by_test_id("stSidebarNav").get_by_text(stop.title).click()
        start = time.perf_counter()
        await page.get_by_role("heading", name=stop.title).wait_for()
        await page.wait_for_selector("[data-test-script-state=notRunning]")
        await page.locator(".js-plotly-plot .main-svg").first.wait_for()
        waits.append(time.perf_counter() - start)
        if await page.locator(FAULTS).count():
            raise AssertionError(f"Student {student} met an error on {stop.title}.")
    await context.close()
    return waits[1:]


async def lesson(url, students):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        walks = await asyncio.gather(*(walk(browser, url, student) for student in range(students)))
        await browser.close()
    return [wait for waits in walks for wait in waits]


def thirty_at_once():
    with serve(ROOT / "app.py", "--server.disconnectedSessionTTL=1") as url:
        (server,) = psutil.Process().children()
        asyncio.run(lesson(url, 3))
        alone = statistics.median(asyncio.run(lesson(url, 1)))
        sizes, busy = [server.memory_info().rss / 2**20], sum(server.cpu_times()[:2])
        for _ in range(2):
            waits = asyncio.run(lesson(url, STUDENTS))
            time.sleep(65)  # For the sweep of closed workspaces.
            sizes.append(server.memory_info().rss / 2**20)
        busy = (sum(server.cpu_times()[:2]) - busy) / (2 * STUDENTS * len(STOPS))
    yield Result("Open a page, median of 30 at once", "one alone", statistics.median(waits), alone)
    yield Result("The same, slowest", "one alone", max(waits), alone)
    yield Result("The server's own processor time for a page", "one alone, whole", busy, alone)
    yield Result("Server memory after one class", "before it", sizes[1], sizes[0], unit="MB")
    yield Result("Server memory after a second", "after the first", sizes[2], sizes[1], 0.9, "MB")


BENCHMARKS = (thirty_at_once,)
