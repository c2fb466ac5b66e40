"""What lasts through a refresh, what a link carries, and what stays private."""

from playwright.sync_api import expect

from tests.browser.live import ready_chart
from tests.browser.serving import serve
from tests.shared_data import ROOT


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator(".st-key-upload input[type=file]").set_input_files(file)


def sidebar(page):
    return page.get_by_test_id("stSidebar")


def test_a_refresh_keeps_each_tabs_work_and_a_copied_url_gives_none_away(page, app_url, browser):
    page.goto(app_url)
    upload(page, "private.csv", "dose,relief\n1,2\n2,3\n3,7\n4,8\n")
    expect(sidebar(page)).to_contain_text("relief")
    sidebar(page).get_by_text("Fit a line").click()
    page.get_by_text("Intercept", exact=True).click()
    expect(page.locator(".katex").first).to_contain_text("relief=2.033")
    page.get_by_role("button", name="Keep this model").click()
    expect(sidebar(page)).to_contain_text("1 model kept")

    other_tab = page.context.new_page()
    other_tab.goto(f"{app_url}/fit_line?example=pizza")
    ready_chart(other_tab)
    expect(sidebar(other_tab)).to_contain_text("diameter")

    page.reload()
    expect(sidebar(page)).to_contain_text("relief")
    expect(sidebar(page)).to_contain_text("1 model kept")
    expect(page.locator(".katex").first).to_contain_text("relief=2.033")

    assert page.url == f"{app_url}/fit_line"
    with browser.new_context() as stranger:
        visitor = stranger.new_page()
        visitor.goto(page.url)
        expect(sidebar(visitor)).to_contain_text("Predicting y from x")


def test_a_lesson_link_works_on_a_server_that_has_just_started(page):
    with serve(ROOT / "app.py") as url:
        page.goto(f"{url}/fit_line?example=pizza&tab=Predict&value.diameter=20")
        expect(page.get_by_text("13.74 to 29.24")).to_be_visible()
        expect(sidebar(page)).to_contain_text("Evaluate and export")
        assert "value.diameter=20" in page.url


def test_names_stay_text_on_every_page(page, app_url):
    """The `page` fixture also fails if any of these names makes the browser fetch something."""
    target = "![a](http://127.0.0.1:1/a.png) **b** $c_%$"
    feature = "<a href='x'>d</a> <b>e</b> %{y} \\f :red[g]"
    fetched = []
    page.route("**/a.png", lambda route: (fetched.append(route.request.url), route.abort()))
    page.goto(app_url)
    rows = "".join(f"{x},{x * x % 11}\n" for x in range(12))
    upload(page, "*h*.csv", f'"{feature}","{target}"\n{rows}')
    expect(sidebar(page)).to_contain_text("12 training rows")
    for link in sidebar(page).get_by_test_id("stSidebarNavLink").all():
        link.click()
        expect(page.locator("h1")).to_have_text(link.locator("p").inner_text())
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        expect(page.locator(".js-plotly-plot .main-svg").first).to_be_visible()
        assert target in sidebar(page).inner_text().replace("\u2060", "")
        assert not page.locator("img[src*='a.png'], .katex-error, svg a:has-text('d')").count()
        if page.url.endswith("fit_line"):
            expect(page.locator(".xtitle").first).to_have_text(feature)
            expect(page.locator(".ytitle").first).to_have_text(target)
            written = page.locator(".katex-html").first.inner_text().replace("\xa0", " ")
            assert target in written
    assert not fetched


def test_a_popover_opened_late_shows_the_true_values(page, app_url):
    page.goto(f"{app_url}/?example=sine&example.rows=50")
    page.get_by_role("tab", name="Split").click()
    expect(page.get_by_text("Shuffle the folds")).to_be_visible()
    page.get_by_role("button", name="Draw again").click()
    expect(page.get_by_role("spinbutton", name="Noise")).to_have_value("0.30")
    rows = page.get_by_role("spinbutton", name="Rows")
    expect(rows).to_have_value("50")
    rows.fill("60")
    rows.press("Enter")
    expect(page).to_have_url(f"{app_url}/?example=sine&example.rows=60&tab=Split")


def test_back_leaves_the_page_in_one_step(page, app_url):
    page.goto(f"{app_url}/overfitting")
    ready_chart(page)
    sidebar(page).get_by_text("Fit a line").click()
    for tab in ("Effects", "Equation"):
        page.get_by_role("tab", name=tab).click()
        expect(page).to_have_url(f"{app_url}/fit_line?example=sine&tab={tab}")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Overfitting")
