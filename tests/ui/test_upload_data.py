import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from regression_core import ModelSpec, fit
from regression_core.examples import CATALOGUE
from tests.shared_data import shared
from tests.ui.driving import change, click, go_to, open_app, run, upload, words, workspace_of

PIZZA = b"diameter;size;price\n6;S;7\n8;S;9\n10;M;13\n14;L;17,5\n18;L;18\n"


def picture():
    file = io.BytesIO()
    Image.new("RGB", (8, 8)).save(file, "PNG")
    return file.getvalue()


@pytest.fixture
def app():
    return upload(open_app(), "pizza.csv", PIZZA)


def test_an_upload_is_described_and_travels_to_the_next_page(app):
    assert "semicolon-separated" in words(app)
    assert "decimal comma" in words(app)
    assert app.dataframe[0].value["price"].tolist() == [7, 9, 13, 17.5, 18]
    run(app.multiselect(key="data.features").set_value(["diameter"]))
    assert "R²: 0.910" in words(go_to(app, "fit_line"))
    assert not app.query_params


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (picture(), "is a picture"),
        (b"a,b\nx,y\nz,w\n", "No column holds numbers"),
        (b"a,b\n1,5\n2,5\n3,5\n", "“b”: it is constant"),
    ],
    ids=["empty", "picture", "text", "constant"],
)
def test_a_bad_file_is_refused_and_the_data_stays(app, data, cause):
    before = workspace_of(app).contents
    assert cause in words(upload(app, "bad.csv", data))
    assert workspace_of(app).contents is before
    assert len(app.dataframe[0].value) == 5


@pytest.mark.parametrize(("target", "cause"), [("size", "holds text"), ("same", "is constant")])
def test_a_bad_target_is_refused_and_the_old_one_stays(target, cause):
    app = open_app(data=pd.read_csv(io.BytesIO(PIZZA), sep=";", decimal=",").assign(same=1))
    assert cause in words(run(app.selectbox(key="data.target").set_value(target)))
    assert app.selectbox(key="data.target").value == "price"


def test_a_log_target_is_refused_with_the_reason():
    app = open_app(data="sine")
    assert "needs positive values" in words(run(app.toggle(key="data.log_target").set_value(True)))
    assert not app.toggle(key="data.log_target").value


def test_an_ambiguous_file_is_read_once_the_user_has_chosen(app):
    upload(app, "days.csv", b"day,y\n01/02/2024,1\n03/04/2024,5\n05/06/2024,2\n")
    assert app.error
    change(app, {"upload_data.reading": True})
    run(app.selectbox(key="reading.day_first").set_value("Day first: 31/12"))
    assert not app.error
    assert workspace_of(app).source.table.frame["day"].dt.month.tolist() == [2, 4, 6]


def test_na_is_a_level_until_one_click_calls_it_missing():
    app = upload(open_app(), "penguins.csv", shared("datasets/penguins.csv").read_bytes())
    run(app.selectbox(key="data.target").set_value("bill_depth_mm"))
    assert "NA" in workspace_of(app).problem.frame["sex"].array.categories
    click(app, "Treat NA as missing")
    assert workspace_of(app).problem.frame["sex"].isna().sum() == 11
    assert workspace_of(app).problem.target_name == "bill_depth_mm"


def test_wines_repeats_are_pointed_out_and_removed():
    app = upload(open_app(), "wine.csv", shared("datasets/winequality-red.csv").read_bytes())
    assert "74 of the 320 test rows" in words(app)
    assert "Left out 240 rows" in words(click(app, "Remove the repeats"))
    assert "also appear" not in words(app)


def test_a_feature_that_gives_the_target_away_is_pointed_out_and_left_out():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.random(40), "cents": rng.random(40)}).eval("y = cents / 100")
    app = open_app(data=frame)
    assert "“cents” gives “y” away" in words(app)
    assert workspace_of(click(app, "Leave out cents")).problem.form.features == ("x",)


def test_ames_needs_nothing_set():
    app = upload(open_app(), "ames.csv", shared("datasets/ames.csv").read_bytes())
    assert "Left out “Order”" in words(app)
    run(change(app, {"upload_data.tab": "Split"}).number_input(key="split.seed").set_value(22))
    problem = workspace_of(app).problem
    assert len(problem.rows.train) + len(problem.rows.test) == 2930
    ridge = fit(problem, ModelSpec(problem.form, "ridge"))
    assert ridge.test.r2 >= 0.87
    assert "Mas Vnr Type[None]" in ridge.labels
    assert "unseen_level" in {note.code for note in ridge.notes}


def test_the_profile_matches_pandas():
    path = shared("datasets/auto-mpg.csv")
    shown = upload(open_app(), "cars.csv", path.read_bytes()).dataframe[1].value.set_index("column")
    theirs = pd.read_csv(path, na_values="?").horsepower
    ours = shown.loc["horsepower"]
    assert (ours["kind"], ours["missing"], sum(ours["histogram"])) == ("number", 6, 392)
    statistics = theirs.mean(), theirs.std(), theirs.min(), theirs.median(), theirs.max()
    assert list(ours[["mean", "sd", "min", "median", "max"]]) == pytest.approx(statistics)
    assert shown.loc["name", "role"] == "label"


def test_each_kind_of_split(app):
    def choose(kind):
        return run(app.segmented_control(key="split.kind").set_value(kind))

    change(app, {"upload_data.tab": "Split"})
    run(choose("time").slider(key="split.test_size").set_value(0.2))
    assert workspace_of(app).problem.rows.test.tolist() == [4]
    run(choose("group").selectbox(key="split.column").set_value("size"))
    assert workspace_of(app).problem.rows.test.tolist() == [0, 1]
    choose("file").file_uploader(key="test").upload("test.csv", b"price,size,diameter\n11,S,8\n")
    assert workspace_of(run(app)).problem.target[workspace_of(app).problem.rows.test] == [11]
    assert not len(workspace_of(choose("none")).problem.rows.test)


def test_typed_and_pasted_tables():
    app = change(open_app(), {"upload_data.typing": True})
    assert workspace_of(click(app, "Use this table")).problem.target.tolist() == [2.1, 3.9, 6.2]
    change(app, {"upload_data.typing": True}).text_area[0].set_value("a\tb\n1\t2,5\n2\t4,5\n4\t5")
    assert workspace_of(click(app, "Use this text")).problem.target.tolist() == [2.5, 4.5, 5]
    assert workspace_of(app).source.is_editable
    assert "decimal comma" in words(app)
    assert change(app, {"upload_data.typing": True}).text_area[0].value.endswith("4\t5")
    assert workspace_of(click(app, "Use this table")).problem.target.tolist() == [2.5, 4.5, 5]
    downloads = [button.label for button in go_to(app, "evaluate_export").get("download_button")]
    assert ".csv data" in downloads, "the script needs a file to read"


def test_every_offline_example_is_one_click_and_the_upload_is_not_lost(app):
    for entry in CATALOGUE.values():
        if not entry.download:
            click(change(app, {"upload_data.examples": True}), entry.title)
            assert entry.credit in words(app)
            assert app.query_params["example"] == entry.key
    run(app.number_input(key="example.rows").set_value(77))
    assert "77 rows" in words(app)
    run(app.selectbox(key="sidebar.data").set_value("pizza.csv"))
    assert workspace_of(app).source.file == PIZZA


def test_editing_one_cell_of_a_long_table_changes_the_fit():
    frame = pd.DataFrame(np.random.default_rng(0).random((200_000, 2)), columns=["x", "y"])
    app, equations = open_app(), []
    for cell in (0.5, 1e6):
        frame.loc[123_456, "y"] = cell
        upload(go_to(app, "upload_data"), "long.parquet", frame.to_parquet())
        assert 123_456 in workspace_of(app).problem.rows.train
        equations.append(go_to(app, "fit_line").latex[0].value)
    assert equations[0] != equations[1]


def test_a_failed_download_says_why_and_the_data_stays(app, monkeypatch):
    def offline(**request):
        raise OSError("no route")

    monkeypatch.setattr("sklearn.datasets.fetch_openml", offline)
    click(change(app, {"upload_data.examples": True}), "Red wine quality")
    assert "could not be downloaded" in words(app)
    assert workspace_of(app).source.file == PIZZA
