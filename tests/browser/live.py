"""Reading and pointing at a live chart, through its data-* hooks."""

import json

from playwright.sync_api import expect

_SETTLE = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def ready_chart(page):
    chart = page.locator(".live-chart").first
    expect(chart).to_have_attribute("data-ready", "true")
    return chart


def place(page, panel, across, up):
    """The page's pixel at these shares, 0 to 1, of the panel's axes."""
    stage = page.locator(f'[data-panel="{panel}"] .live-stage').first
    corner = stage.bounding_box()
    left, top, width, height = json.loads(stage.get_attribute("data-box"))
    return corner["x"] + left + across * width, corner["y"] + top + (1 - up) * height


def drag(page, start, end, release=True):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    if release:
        page.mouse.up()


def readout(page, name):
    """The unrounded number behind `mse` or `best-mse`, once pending input is painted."""
    page.evaluate(_SETTLE)
    return float(page.locator(f'[data-readout="{name}"]').get_attribute("data-value"))


def overlay(page, panel):
    """What the layers show, as a string to compare with another."""
    page.evaluate(_SETTLE)
    return page.locator(f'[data-panel="{panel}"] .live-overlay').evaluate("c => c.toDataURL()")
