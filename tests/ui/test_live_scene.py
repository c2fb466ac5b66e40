import base64
import json
import re
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from streamlit.testing.v1 import AppTest

from regression_ui.live import (
    Bars,
    Curve,
    EditPoints,
    Frames,
    LineSums,
    Panel,
    Pick,
    Scene,
    assets,
    standalone_html,
)
from regression_ui.live.payload import encode

NOISE = np.random.default_rng(0).normal(size=(50, 100))


def unpacked(array):
    numbers = np.frombuffer(base64.b64decode(array["packed"]), "<f4" if array["single"] else "<f8")
    return numbers.astype(float).reshape(array["shape"])


def sent(panel):
    return json.loads(encode(Scene([panel])), parse_constant=pytest.fail)["panels"][0]


def through_a_layer(values):
    return unpacked(sent(Panel({}, [Curve(NOISE[0], values)]))["layers"][0]["y"])


@pytest.mark.parametrize(
    ("scale", "shift"), [(1, 0), (60, 1.7e9), (60, -1.7e9), (1e-9, 0), (1e-60, 0), (1e90, 0)]
)
@pytest.mark.parametrize("wild", [0, 1e25])
def test_arrays_arrive_true_to_a_fraction_of_a_pixel(scale, shift, wild):
    values = scale * NOISE + shift
    values[0, 0] += wild
    assert_allclose(through_a_layer(values).ravel()[1:], values.ravel()[1:], 0, 1e-4 * scale)


def test_ordinary_arrays_take_four_bytes_a_number():
    assert len(encode(Scene([Panel({}, [Bars(NOISE)])]))) < 4 * NOISE.size * 4 / 3 + 500


def test_points_that_can_be_edited_arrive_exactly():
    x = NOISE.ravel()
    assert_array_equal(
        unpacked(sent(Panel({}, tool=EditPoints(x, x, LineSums.of(x, x))))["tool"]["x"]), x
    )


def test_numbers_that_json_lacks_do_not_break_it():
    values = NOISE.copy()
    values[0, :3] = np.nan, np.inf, -np.inf
    assert_allclose(through_a_layer(values), values, rtol=1e-6)
    trace = {"x": [np.nan, np.float32(2), np.inf, np.int64(4)], "text": np.array(["a", "b"])}
    assert sent(Panel({"data": [trace]}))["figure"]["data"] == [
        {"x": [None, 2, None, 4], "text": ["a", "b"]}
    ]


def test_line_sums_give_the_error_of_any_line():
    x, y = 1.7e9 + 60 * NOISE[0], NOISE[0] + NOISE[1]
    sums = LineSums.of(x, y)
    tilt, lift = 0.3 - sums.xy / sums.xx, 2 - sums.mean_y
    assert (sums.least_squares + sums.xx * tilt**2) / sums.count + lift**2 == pytest.approx(
        np.mean((2 + 0.3 * (x - x.mean()) - y) ** 2)
    )
    assert LineSums.of(np.full(3, 0.1), y[:3]).xx == 0


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Frames(3, start=3), "among the 3 frames"),
        (lambda: Frames(3, marks={-1: "best"}), "among the 3 frames"),
        (lambda: Frames(3, captions=["one"]), "3 items"),
        (lambda: Bars([1, 2]), "Bars.sizes has 1 dimensions"),
        (lambda: Panel({"layout": {"scene": {}}}, tool=Pick()), "3D"),
    ],
)
def test_a_scene_that_cannot_be_drawn_is_refused(build, cause):
    with pytest.raises(ValueError, match=cause):
        build()


def test_text_cannot_break_out_of_the_standalone_page():
    text = "</script><b id=intruder>"
    page = standalone_html(Scene([Panel({}, title=text, tool=Pick())]), text)
    assert "<b id=intruder" not in page
    panel = json.loads(re.search(r'id="scene">(.*?)</script>', page)[1])["panels"][0]
    assert (panel["title"], panel["tool"]) == (text, None)


def test_the_joined_modules_share_no_name():
    pattern = r"^(?:export )?(?:async )?(?:function|class|const|let) (\w+)"
    names = re.findall(pattern, assets.script(), re.MULTILINE)
    assert "Chart" in names
    assert len(set(names)) == len(names)


def test_describing_a_scene_imports_neither_streamlit_nor_plotly():
    code = (
        "import sys, regression_ui.live; sys.exit(bool({'streamlit', 'plotly'} & {*sys.modules}))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_page_gets_the_start_frame_until_the_user_moves_it():
    def script():
        import streamlit as st

        from regression_ui.live import Frames, Panel, Scene
        from regression_ui.live.mount import live_chart

        st.text(live_chart(Scene([Panel({})], Frames(9, start=4)), key="chart"))

    for _ in range(2):  # Each has a runtime of its own.
        app = AppTest.from_function(script, default_timeout=30).run()
        assert app.text[0].value == "Reply(frame=4, picked=None, edit=None)"
