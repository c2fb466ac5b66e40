"""Whatever the table and whatever is clicked: a right result or a message, and nothing stale."""

import os
import re

import numpy as np
import pandas as pd
import pytest

from regression_ui.navigation import STOPS
from tests.ui.driving import change, go_to, open_app, run, upload, words, workspace_of
from tests.ui.odd_tables import ODD, odd_csv

# Set WALKS higher for a longer hunt.
WALKS = int(os.environ.get("WALKS", len(ODD)))
NOT_A_NUMBER = re.compile(r"(?<![\w\"“])-?(nan|inf)(?![\w\"”])", re.IGNORECASE)
MARK = "zzfirst"


def touch_a_control(app, rng):
    """Set one random control to a random value that it allows, and say which."""

    def pick(options):
        return options[rng.integers(len(options))]

    def some_number(widget):
        value = pick([0, 1, 3, 0.01, 50]) * (1 if widget.value is None else 1 + abs(widget.value))
        return type(widget.step)(np.clip(value, widget.min, widget.max))

    moves = [
        *((w, lambda w: w.set_value(not w.value)) for w in app.main.toggle),
        *((w, lambda w: w.set_value(pick(w.options))) for w in app.main.selectbox if w.options),
        *((w, lambda w: w.set_value(pick([w.min, w.max, w.value]))) for w in app.main.slider),
        *((w, lambda w: w.set_value(some_number(w))) for w in app.main.number_input),
        *((w, lambda w: w.set_value(pick(["", "0, 1", "1e9 x"]))) for w in app.main.text_input),
        *((w, lambda w: w.set_value(w.value[1:])) for w in app.main.multiselect),
        *((w, lambda w: w.set_value(pick(w.options))) for w in app.main.segmented_control),
        *((w, lambda w: w.set_value(pick(w.options))) for w in app.main.pills),
        *((w, lambda w: w.set_value(float(pick(w.options)))) for w in app.main.select_slider),
        # The two downloads would go to another host.
        *((w, lambda w: w.click()) for w in app.main.button if "cloud" not in w.icon),
    ]
    widget, move = pick([(widget, move) for widget, move in moves if not widget.disabled])
    run(move(widget))
    return widget.label


def on_screen(app):
    tables = [frame.value for frame in app.dataframe]
    cells = [table.select_dtypes(exclude="number").fillna("").to_string() for table in tables]
    for table in tables:
        assert not np.isinf(table.select_dtypes("number").to_numpy(dtype=float)).any()
    scenes = [chart.proto.json for chart in app.get("bidi_component")]
    captions = [re.sub(r'"packed\\?":\\?"[^"]*"', "", scene) for scene in scenes]
    return "\n".join([words(app), *cells, *captions])


def walk(app, page, rng, trail):
    def check():
        shown = on_screen(app)
        assert not NOT_A_NUMBER.search(shown), (trail, NOT_A_NUMBER.search(shown))
        if workspace_of(app).source.table.name == "odd.csv" and not workspace_of(app).kept:
            assert MARK not in shown, trail

    go_to(app, page)
    trail.append(page)
    check()
    for _ in range(3):
        if tabs := [tab.label for tab in app.main.tabs]:
            trail.append(tabs[rng.integers(len(tabs))])
            change(app, {f"{page}.tab": trail[-1]})
            check()
        if app.main.toggle or app.main.selectbox or app.main.button:
            trail.append(touch_a_control(app, rng))
            check()


def assert_training_score_is_right(app):
    """The fit page's own figure, against a plain solve on the same rows."""
    workspace = workspace_of(app)
    workspace.update_settings({}, resetting="fit_line")
    problem, metrics = workspace.problem, go_to(app, "fit_line").metric
    if not metrics:
        assert app.warning
    elif not problem.form.log_target:
        rows = problem.frame.iloc[problem.rows.train].drop(index=list(workspace.excluded))
        columns = [np.ones((len(rows), 1))]
        for name in problem.form.features:
            if problem.is_category(name):
                columns.append(pd.get_dummies(rows[name], dummy_na=True).to_numpy(float))
            else:
                values = pd.to_numeric(rows[name]).astype(float)
                values = values.fillna(values.median()).fillna(0)
                columns.append(((values - values.mean()) / (np.ptp(values) or np.inf)).to_frame())
        matrix, y = np.hstack(columns), rows[problem.target_name]
        residuals = y - matrix @ np.linalg.lstsq(matrix, y, rcond=1e-10)[0]
        assert float(metrics[0].value) == pytest.approx(1 - residuals.var() / y.var(), abs=6e-4)


@pytest.mark.parametrize("seed", range(WALKS))
def test_every_page_survives_an_odd_table_and_random_controls(seed):
    rng, name = np.random.default_rng(seed), list(ODD)[seed % len(ODD)]
    first = pd.DataFrame(rng.normal(size=(31, 3))).add_prefix(MARK).to_csv(index=False).encode()
    app, trail = upload(open_app(), "first.csv", first), [name]
    walk(app, rng.choice(list(STOPS)[1:]), rng, trail)

    upload(go_to(app, "upload_data"), "odd.csv", odd_csv(name, rng))
    if workspace_of(app).source.table.name != "odd.csv":
        assert "odd.csv: " in words(app), "a refusal must be explained"
    for page in STOPS:
        walk(app, page, rng, trail)
    assert_training_score_is_right(app)
