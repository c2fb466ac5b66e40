"""The gradient-descent page in a real browser."""

from urllib.parse import unquote

from playwright.sync_api import expect

from tests.browser.live import overlay, place, ready_chart

RINGS = '[data-panel="0"] .scatterlayer path.js-fill[d^="M"]'


def contours(page):
    return page.locator(RINGS).evaluate_all("rings => rings.map(ring => ring.getAttribute('d'))")


def test_play_scrub_and_click_a_start(page, app_url):
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{app_url}/gradient_descent")
    chart = ready_chart(page)
    expect(page.get_by_role("button", name="Keep this model")).to_be_in_viewport(ratio=1)
    expect(chart).to_have_attribute("data-playing", "false")
    rings, at_start = contours(page), overlay(page, 0)
    assert len(rings) >= 10

    chart.locator('[data-action="play"]').click()
    page.wait_for_function("document.querySelector('.live-chart').dataset.frame >= 3")
    assert contours(page) == rings
    assert overlay(page, 0) != at_start

    chart.locator('[data-action="scrub"]').fill("9")
    expect(chart.locator('[data-readout="caption"]')).to_contain_text("step 9,")
    from_zero, scene = overlay(page, 0), chart.get_attribute("data-scene")

    page.mouse.click(*place(page, 0, 0.2, 0.25))
    expect(chart).not_to_have_attribute("data-scene", scene)
    ready_chart(page).locator('[data-action="scrub"]').fill("9")
    expect(chart).to_have_attribute("data-frame", "9")
    assert contours(page) == rings
    assert overlay(page, 0) != from_zero
    page.wait_for_url(lambda url: 'start={"intercept":-' in unquote(url))


def test_the_rate_controls_agree_and_the_download_plays_offline(page, app_url, tmp_path):
    page.goto(f"{app_url}/gradient_descent?example=pizza&standardize=false")
    ready_chart(page)
    box = page.get_by_placeholder("or type a rate")
    box.fill("0.014")
    box.press("Enter")
    expect(page.get_by_role("button", name="Keep this model")).to_be_disabled()
    page.get_by_role("slider", name="Learning rate").press("ArrowLeft")
    expect(page.get_by_role("button", name="Keep this model")).to_be_enabled()
    expect(box).to_have_value("")
    expect(page.locator('[data-readout="board"]')).to_contain_text("0.0135")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download animation").click()
    download.value.save_as(tmp_path / "descent.html")
    page.context.set_offline(True)
    page.goto((tmp_path / "descent.html").as_uri())
    expect(ready_chart(page)).not_to_have_attribute("data-frame", "0")
    assert len(contours(page)) >= 10
