"""Scrubbing the overfitting and regularization-path pages in a real browser."""

import re

from playwright.sync_api import expect

from tests.browser.live import drag, overlay, place, ready_chart


def test_a_scrubbed_degree_is_kept_and_remembered(page, app_url):
    page.goto(f"{app_url}/overfitting")
    chart, keep = ready_chart(page), page.get_by_role("button", name="Keep this model")
    for part in (keep, chart):
        expect(part).to_be_in_viewport(ratio=1)
    scene, before = chart.get_attribute("data-scene"), [overlay(page, panel) for panel in range(3)]
    drag(page, place(page, 1, 0.2, 0.5), place(page, 1, 12.5 / 21, 0.5))
    expect(chart.locator('[data-readout="caption"]')).to_contain_text("Overfit, with 13")
    assert all(overlay(page, panel) != before[panel] for panel in range(3))
    page.wait_for_url(re.compile("degree=12"))
    keep.click()
    expect(page.get_by_role("button", name="Kept for comparison")).to_be_visible()
    expect(chart).to_have_attribute("data-scene", scene)

    page.get_by_role("button", name="best").click()
    expect(keep).to_be_enabled()
    page.keyboard.press("ArrowRight")
    page.wait_for_url(re.compile("degree=4"))
    page.locator('a[href*="regularization_path"]').first.click()
    expect(chart).to_have_attribute("data-key", "regularization_path_chart")
    page.locator('a[href*="overfitting"]').first.click()
    expect(chart).to_have_attribute("data-key", "overfitting_chart")
    expect(ready_chart(page)).to_have_attribute("data-frame", "4")
    page.reload()
    expect(ready_chart(page)).to_have_attribute("data-frame", "4")


def test_keeping_during_playback_keeps_the_frame_on_show(page, app_url):
    page.goto(f"{app_url}/overfitting")
    chart = ready_chart(page)
    chart.locator('[data-action="play"]').click()
    expect(chart).not_to_have_attribute("data-frame", "3")
    page.get_by_role("button", name="Keep this model").click()
    expect(page.get_by_text("Keeping this fixes")).to_be_visible()
    expect(page.get_by_role("button", name="Kept for comparison")).to_be_visible()


def test_a_scrubbed_alpha_moves_every_panel_and_travels_in_a_link(page, app_url):
    page.goto(f"{app_url}/regularization_path?example=sparse")
    chart = ready_chart(page)
    expect(chart).to_be_in_viewport(ratio=1)
    before = [overlay(page, panel) for panel in range(4)]
    drag(page, place(page, 0, 0.5, 0.5), place(page, 0, 0, 0.5))
    expect(chart.locator('[data-readout="caption"]')).to_contain_text("0 of 20 terms")
    assert all(overlay(page, panel) != before[panel] for panel in range(4))
    chart.locator('[data-action="scrub"]').fill("10")
    label = chart.locator('[data-readout="label"]')
    expect(chart).to_have_attribute("data-frame", "10")
    expect(page.get_by_text("Keeping this fixes")).to_contain_text(label.inner_text().split(".")[1])

    page.get_by_text("Geometry", exact=True).click()
    expect(chart).to_contain_text("L1 diamond")
    page.wait_for_url(re.compile("geometry=true"))
    page.context.clear_cookies()
    page.goto(page.url)
    expect(ready_chart(page)).to_have_attribute("data-frame", "10")
    expect(chart).to_contain_text("L1 diamond")
