"""Nothing lost: the store behind a refresh, the workspace file, and links."""

import gc
import io
import json
import pickle
import zipfile
from dataclasses import replace

import pandas as pd
import pytest

from regression_core import DescentSettings, InputError, ModelSpec, Split, fit, read_table
from regression_ui.workspace import ExampleChoice, Source, Workspace, archive, store
from regression_ui.workspace.links import follow_link, link_of
from tests.shared_data import ROOT
from tests.ui.driving import open_app, upload, words, workspace_of

FILE = """Sales by shop;;;;
shop;opened;"面积 ""m²""\";code;sales
North;31.01.2020;54,5;7a;1.250,75
NA;15.03.2021;;7;980,5

South;01.07.2019;38,1;8;2.100
North;;71,25;7;1.500
South;20.11.2022;66;8;1.720,5
NA;28.02.2018;45;7;1.010
""".encode("gb18030")


def busy_workspace():
    """An upload with a test file and every kind of choice, behind an edited example."""
    workspace, table = Workspace(), read_table(FILE, "shops.csv")
    workspace.load(Source(table, file=FILE))
    workspace.use_test_table(read_table(FILE, "more.csv", like=table.reading), FILE)
    workspace.prepare(features=("shop", '面积 "m²"'), log_target=True, label="code")
    workspace.exclude([4])
    workspace.update_settings({"fit_line.robust": True})
    workspace.keep("Ridge", ModelSpec(workspace.form, "ridge", (0.5,)), "fit_line")
    workspace.keep("Adam", ModelSpec(workspace.form, "descent", descent=DescentSettings("adam")))
    workspace.load(Source.of_example(ExampleChoice("line", rows=40, seed=3)))
    train = workspace.problem.frame.iloc[workspace.problem.rows.train[1:]]
    workspace.edit_training_rows(replace(workspace.source.table, frame=train))
    return workspace


def assert_same_work(ours, theirs):
    for name in ("table", "test"):
        a, b = getattr(ours.source, name), getattr(theirs.source, name)
        assert (a is None) == (b is None)
        if a:
            pd.testing.assert_frame_equal(a.frame, b.frame)
            assert a.name == b.name
    for name in ("choice", "file", "test_file", "options", "typed"):
        assert getattr(ours.source, name) == getattr(theirs.source, name)
    for name in ("preparation", "exclusions", "settings"):
        assert getattr(ours, name) == getattr(theirs, name)


@pytest.mark.parametrize("origin", ["just saved", "workspace-format-1.workspace"])
def test_a_workspace_file_opens_whole(origin):
    original = busy_workspace().contents
    fixture = ROOT / "tests" / "fixtures" / origin
    opened = archive.load(
        archive.save(original) if origin == "just saved" else fixture.read_bytes()
    )
    assert_same_work(opened.work, original.work)
    assert_same_work(opened.work.unedited, original.work.unedited)
    assert_same_work(opened.own_work, original.own_work)
    assert opened.own_work.source.table.reading == original.own_work.source.table.reading
    assert opened.work.source.example.truth(pd.DataFrame({"x": [1.0]})) == [5]
    assert [replace(m, source="") for m in opened.kept] == [
        replace(m, source="") for m in original.kept
    ]
    workspace = Workspace(opened)
    workspace.resume(opened.own_work)
    assert not workspace.has_stale_rows(workspace.kept[0])
    assert fit(workspace.problem, workspace.kept[0].spec).train.rows == 5


def rewritten(data, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        index = json.loads(old.read("workspace.json"))
        change(index)
        for name in old.namelist():
            new.writestr(name, json.dumps(index) if name == "workspace.json" else old.read(name))
    return file.getvalue()


def test_a_bad_workspace_file_is_refused():
    good = archive.save(busy_workspace().contents)
    cases = [
        (pickle.dumps([1]), "damaged"),
        (good[: len(good) // 2], "damaged"),
        (rewritten(good, lambda index: index.update(version=2, work=None)), "newer release"),
        (rewritten(good, lambda index: index["work"].pop("table")), "damaged"),
        (rewritten(good, lambda index: index["work"]["table"].update(columns=["x"])), "damaged"),
    ]
    for data, cause in cases:
        with pytest.raises(InputError, match=cause):
            archive.load(data)


def test_uploading_a_workspace_file_opens_it():
    app = upload(open_app(), "lesson.workspace", archive.save(busy_workspace().contents))
    assert "2 models kept" in words(app)


def test_moving_points_leaves_the_test_rows_alone_and_can_be_undone():
    workspace = busy_workspace()
    edited = workspace.problem
    workspace.restore_points()
    before = workspace.problem
    assert list(edited.row_numbers(edited.rows.test)) == list(before.row_numbers(before.rows.test))
    assert len(before.rows.train) == len(edited.rows.train) + 1


def test_only_its_token_finds_a_workspace_and_two_tabs_never_share_one():
    held = store.Store()
    token, first = held.open(None)
    first.load(Source(read_table(FILE, "private.csv")))
    assert held.open("a guess")[1].source.choice
    new_token, refreshed = held.open(token)
    assert refreshed.source.table is first.source.table
    refreshed.prepare(log_target=True)
    assert new_token != token
    assert not first.preparation.log_target


def test_closed_workspaces_expire_and_are_bounded(monkeypatch):
    now, tokens = [0], []
    held = store.Store(clock=lambda: now[0])
    monkeypatch.setattr(store, "MOST_BYTES", 40_000)
    for seed in range(4):
        now[0] += 1
        token, still_open = held.open(None)
        still_open.load(Source.of_example(ExampleChoice("line", rows=1000, seed=seed)))
        tokens.append(token)
        gc.collect()
        now[0] += 1
        held.sweep()

    def survivors():
        return [held.open(token)[1].source.choice.key == "line" for token in tokens]

    assert survivors() == [False, True, True, True]
    gc.collect()
    now[0] += store.LIFETIME_SECONDS + 1
    assert survivors() == [False, False, False, True]


def test_a_link_carries_an_examples_settings_to_another_visitor():
    lecturer, student = Workspace(), Workspace()
    lecturer.load(Source.of_example(ExampleChoice("cubic", rows=90, noise=0.5)))
    lecturer.prepare(split=Split(seed=4, folds=5))
    lecturer.exclude(lecturer.problem.row_numbers(lecturer.problem.rows.train[:2]).tolist())
    settings = {"fit_line.mode": "guess", "fit_line.feature": "12", "fit_line.value.x": 1.5}
    lecturer.update_settings(settings)
    student.load(Source(read_table(FILE, "mine.csv")))
    assert link_of(student, "fit_line") == {}
    follow_link(student, "fit_line", link_of(lecturer, "fit_line"))
    assert_same_work(student.contents.work, lecturer.contents.work)
    assert student.contents.own_work.source.table.name == "mine.csv"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"example": "nothing"}, "no example"),
        ({"example": "wine"}, "cannot start a download"),
        ({"example": "line", "example.rows": "many"}, "link is damaged"),
        ({"example": "line", "data.target": "z"}, "no column “z”"),
    ],
)
def test_a_bad_link_says_so_and_still_shows_a_page(query, cause):
    app = open_app("fit_line", **query)
    assert cause in words(app)
    assert workspace_of(app).source.choice.key == "sine"


def test_a_new_split_after_moving_points_loses_no_row():
    workspace = busy_workspace()
    workspace.prepare(split=Split("none"))
    assert len(workspace.problem.rows.train) == 39


def test_reopening_a_model_brings_back_its_excluded_rows():
    workspace = busy_workspace()
    workspace.resume(workspace.contents.own_work)
    workspace.undo_exclusion()
    workspace.reopen(workspace.kept[0])
    assert workspace.form == workspace.kept[0].spec.form
