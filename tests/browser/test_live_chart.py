from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.live import drag, overlay, place, readout, ready_chart
from tests.browser.serving import serve

X, Y = np.array([6, 8, 10, 14, 18]), np.array([7, 9, 13, 17.5, 18])


@pytest.fixture(scope="module")
def scenes_url(browser):
    with serve(Path(__file__).with_name("live_scenes.py")) as url:
        yield url


@pytest.fixture
def visit(page, scenes_url):
    def open_view(view):
        page.goto(f"{scenes_url}/?view={view}")
        return ready_chart(page)

    return open_view


def shows(page, text):
    expect(page.get_by_text(text, exact=True)).to_be_visible()


def least_mse(x, y):
    return np.polyfit(x, y, 1, full=True)[1][0] / len(x)


def test_python_always_has_the_frame_that_is_shown(page, visit):
    chart = visit("playback")
    drag(page, place(page, 1, 0.9, 0.5), place(page, 1, 0.5, 0.5), release=False)
    expect(chart).to_have_attribute("data-frame", "9")  # Halfway from 100 to 1 is x = 10.
    shows(page, "<b>9</b>")
    shows(page, "frame 2")
    page.mouse.up()
    shows(page, "frame 9")
    page.keyboard.press("ArrowRight")
    shows(page, "frame 10")

    page.get_by_text("In a box").click()
    page.get_by_role("button", name="Step forward").click()
    shows(page, "frame 11")
    page.get_by_role("button", name="best").click()
    shows(page, "frame 15")
    for start in (7, 2):
        page.get_by_text("Another scene").click()
        expect(chart).to_have_attribute("data-frame", str(start))
        shows(page, f"frame {start}")


def test_playing_picking_and_playing_offline(page, visit, tmp_path):
    chart = visit("playback")
    before = overlay(page, 0)
    page.get_by_role("button", name="Play").click()
    shows(page, "frame 19")
    assert overlay(page, 0) != before
    assert page.locator(".contourlevel path").count() > 3

    page.touchscreen.tap(*place(page, 0, 0.25, 0.5))
    picked = page.get_by_text("picked")
    expect(picked).not_to_have_text("picked 0.00 0.00")
    assert np.array(picked.inner_text().split()[1:], float) == pytest.approx([5, 10], abs=0.1)
    expect(chart).to_have_attribute("data-frame", "19")
    for key in ["Shift+ArrowLeft"] * 9 + ["Shift+ArrowUp"] * 9 + ["Enter"]:
        page.keyboard.press(key)
    shows(page, "picked 0.00 20.00")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(tmp_path / "scene.html")
    page.context.set_offline(True)
    page.goto((tmp_path / "scene.html").as_uri())
    ready_chart(page).get_by_role("button", name="Play").click()
    expect(chart).to_have_attribute("data-frame", "19")


def test_the_trail_turns_with_the_surface_and_the_camera_outlives_the_scene(page, visit):
    chart = visit("surface")
    eye = "plot => plot._fullLayout.scene._scene.getCamera().eye"
    before = overlay(page, 0)
    drag(page, place(page, 0, 0.5, 0.5), place(page, 0, 0.6, 0.5))
    page.wait_for_timeout(300)  # The camera glides.
    turned = page.locator(".live-plot").evaluate(eye)
    assert overlay(page, 0) != before
    page.get_by_text("Another scene").click()
    expect(chart).to_have_attribute("aria-label", "Second")
    assert ready_chart(page).locator(".live-plot").evaluate(eye) == pytest.approx(turned, abs=0.01)


def test_the_dragged_lines_error_is_that_of_all_rows(page, visit):
    visit("drag")
    assert readout(page, "best-mse") == pytest.approx(least_mse(X, Y))
    drag(page, place(page, 0, 0.85, Y.mean() / 20), place(page, 0, 0.85, 0.9))
    page.locator('[data-handle="0"]').press("Shift+ArrowDown")
    mse = readout(page, "mse")
    ends = page.locator("[data-handle]").evaluate_all("all => all.map(h => ({...h.dataset}))")
    x, y = ([float(end[axis]) for end in ends] for axis in "xy")
    assert y[0] < Y.mean() - 1
    assert y[1] == pytest.approx(18, abs=0.1)
    assert mse == pytest.approx(np.mean((np.polyval(np.polyfit(x, y, 1), X) - Y) ** 2))


def test_the_line_follows_a_point_and_no_quick_edit_is_lost(page, visit):
    visit("edit")
    drag(page, place(page, 0, 0.9, 0.9), place(page, 0, 0.9, 0.1), release=False)
    assert readout(page, "mse") == pytest.approx(least_mse(X, [*Y[:4], 2]), rel=0.02)
    page.mouse.up()
    page.mouse.click(*place(page, 0, 0.1, 0.75))
    page.mouse.click(*place(page, 0, 0.4, 0.45))
    page.keyboard.press("Delete")
    drag(page, place(page, 0, 0.1, 0.75), place(page, 0, 0.15, 0.8))
    shows(page, "(6, 7) (10, 13) (14, 18) (18, 2) (3, 16)")
    ready_chart(page)
    for key in ("n", "Shift+ArrowDown", "Enter"):
        page.keyboard.press(key)
    shows(page, "(6, 6) (10, 13) (14, 18) (18, 2) (3, 16) (10, 10)")
