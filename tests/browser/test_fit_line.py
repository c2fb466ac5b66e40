import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.live import drag, place, readout, ready_chart

X, Y = np.array([6, 8, 10, 14, 18.0]), np.array([7, 9, 13, 17.5, 18])


def test_dragging_the_line_shows_its_true_error(page, app_url):
    page.goto(f"{app_url}/fit_line?example=pizza&mode=guess")
    ready_chart(page)
    assert readout(page, "mse") == pytest.approx(Y.var())
    handles = page.locator("[data-handle]")
    for handle, height in zip(handles.all(), (0.25, 0.8), strict=True):
        box = handle.bounding_box()
        centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        drag(page, centre, (centre[0], place(page, 0, 0, height)[1]))
    shown = readout(page, "mse")
    ends = [
        [float(handle.get_attribute(f"data-{axis}")) for handle in handles.all()] for axis in "xy"
    ]
    assert shown == pytest.approx(np.mean((np.polyval(np.polyfit(*ends, 1), X) - Y) ** 2))
    assert readout(page, "best-mse") == pytest.approx(1.7495689655)
    assert shown < Y.var() / 4


def test_dragging_a_point_refits_the_model(page, app_url):
    page.goto(f"{app_url}/fit_line?example=pizza&mode=edit")
    ready_chart(page)
    r2 = page.get_by_test_id("stMetricValue").first
    expect(r2).to_have_text("0.910")

    def pixel(x, y):
        layout = page.locator(".live-plot").evaluate("plot => plot.layout")
        shares = (np.interp(v, layout[a]["range"], (0, 1)) for v, a in [(x, "xaxis"), (y, "yaxis")])
        return place(page, 0, *map(float, shares))

    drag(page, pixel(18, 18), pixel(18, 8))
    expect(r2).not_to_have_text("0.910")
    moved = np.append(Y[:-1], 8)
    assert float(r2.inner_text()) == pytest.approx(np.corrcoef(X, moved)[0, 1] ** 2, abs=0.01)
    page.get_by_role("button", name="Restore the points").click()
    expect(r2).to_have_text("0.910")


def test_ticking_an_influential_row_excludes_it(page, app_url):
    page.goto(f"{app_url}/fit_line?example=outliers&tab=Diagnostics")
    table = page.get_by_test_id("stDataFrame").locator(".dvn-scroller")
    table.scroll_into_view_if_needed()
    before = page.get_by_test_id("stMetricValue").first.inner_text()
    table.click(position={"x": 15, "y": 50}, delay=50)
    page.get_by_role("button", name="Exclude 1 row from training").last.click()
    expect(page.get_by_text("Excluded from training: row")).to_be_visible()
    expect(page.get_by_test_id("stMetricValue").first).not_to_have_text(before)
