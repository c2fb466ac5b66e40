"""Records the README's animation from the real app: `python -m docs.record_animation`."""

import io
from pathlib import Path

from PIL import Image

from benchmarks.watching import chromium, opened, settle
from tests.browser.live import place, ready_chart

FRAME_MILLISECONDS = 90
WIDTH = 1000


def drag_the_line(page):
    for handle, height in zip(page.locator("[data-handle]").all(), (0.27, 0.72), strict=True):
        box = handle.bounding_box()
        across, start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        end = place(page, 0, 0, height)[1]
        page.mouse.move(across, start)
        page.mouse.down()
        for step in range(1, 11):
            page.mouse.move(across, start + (end - start) * step / 10)
            yield
        page.mouse.up()


def step_through(frames, repeat=1):
    def play(page):
        page.locator(".live-stage").first.focus()
        page.locator(".live-controls input[type=range]").press("Home")
        for _ in range(frames):
            yield from range(repeat)
            page.keyboard.press("ArrowRight")

    return play


SCENES = {
    "fit_line?example=line&example.rows=20&mode=guess": drag_the_line,
    'gradient_descent?example=line&standardize=false&rivals=["momentum","adam"]': step_through(50),
    "overfitting?example=sine": step_through(17, repeat=2),
}

pictures = []
with chromium() as browser, opened(browser) as page:
    home = page.url.partition("?")[0]
    for link, act in SCENES.items():
        page.goto(home + link)
        ready_chart(page)
        settle(page)
        for _ in act(page):
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            picture.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
            pictures.append(picture.quantize(128, Image.Quantize.FASTOCTREE))
        pictures += pictures[-1:] * 8
first, *rest = pictures
file = Path(__file__).with_name("tour.gif")
first.save(file, save_all=True, append_images=rest, duration=FRAME_MILLISECONDS, loop=0)
