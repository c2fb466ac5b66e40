"""What the model is allowed to see."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from regression_core import InputError, ModelSpec, Split, Table, fit
from regression_core.design.defaults import guess_label, guess_target
from regression_core.exploring.audit import crossing_duplicates, giveaways
from tests.problems import dataset, messy_frame, problem_of


def test_columns_that_say_nothing_are_left_out_and_named():
    frame = messy_frame(0, rows=40).assign(
        column_1=range(40),
        customer_id=np.arange(40)[::-1] * 7,
        x=range(40),
        year=range(40),
        same=1.5,
        empty=np.nan,
        name=[f"n{index % 35}" for index in range(40)],
    )
    problem = problem_of(frame)
    assert problem.form.features == ("a", "b", "c", "kind", "x", "year")
    said = " ".join(note.text for note in problem.notes)
    assert all(f"“{name}”" in said for name in ("column_1", "customer_id", "same", "empty", "name"))
    assert guess_label(problem.table) == "name"


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("auto-mpg", "mpg"),
        ("penguins", "body_mass_g"),
        ("ames", "SalePrice"),
        ("prostate", "lpsa"),
        ("boston", "MEDV"),
        ("winequality-red", "quality"),
    ],
)
def test_the_first_guess_at_the_target(name, target):
    assert guess_target(Table.from_frame(dataset(name))) == target


def test_rows_without_a_target_are_counted_and_the_rest_keep_their_numbers():
    frame = messy_frame(0, rows=20)
    frame.loc[[0, 4], "y"] = np.nan
    problem = problem_of(frame)
    assert problem.row_numbers(problem.rows.train)[:4].tolist() == [2, 3, 4, 6]
    assert "2 rows" in problem.notes[0].text
    assert "row 1, row 5" in problem.notes[0].text


def test_a_blank_in_a_new_row_takes_the_training_median():
    frame = messy_frame(0).dropna()
    problem = problem_of(frame, split=Split())
    model = fit(problem, ModelSpec(problem.form)).model
    filled = frame.assign(b=frame.b.iloc[problem.rows.train].median())
    np.testing.assert_array_equal(model.predict(frame.assign(b=np.nan)), model.predict(filled))
    with pytest.raises(InputError, match="lacks the column “b”"):
        model.predict(frame.drop(columns="b"))


def test_terms_are_named_in_order():
    frame = messy_frame(0, rows=30).assign(code=[10, 2, np.nan] * 10)
    problem = problem_of(frame, features=("code", "a", "c"), categorical=("code",))
    form = replace(problem.form, degree=2, interactions=True)
    numeric = ["intercept", "a", "c", "a^2", "a*c", "c^2"]
    assert fit(problem, ModelSpec(form)).labels == [*numeric, "code[10]", "code[(missing)]"]
    through_origin = fit(problem, ModelSpec(replace(form, intercept=False)))
    assert through_origin.labels[6:] == ["code[2]", "code[10]", "code[(missing)]"]


def test_a_date_is_elapsed_days():
    days = np.array([0, 3, 10, 45])
    frame = pd.DataFrame({"day": pd.Timestamp("2024-02-01") + pd.to_timedelta(days, "D")})
    problem = problem_of(frame.assign(y=2.5 * days))
    assert fit(problem, ModelSpec(problem.form)).coefficients[1] == pytest.approx(2.5)


@pytest.mark.parametrize(
    ("changes", "options", "cause"),
    [
        ({}, {"target": "kind"}, "“kind” holds text"),
        ({}, {"target": "price"}, "no column “price”"),
        ({"y": 3.0}, {}, "is constant"),
        ({"y": np.nan}, {}, "every row has no value of “y”"),
        ({"y": np.arange(120)}, {"log_target": True}, "is 0 in row 1"),
        ({"b": np.arange(120) * 1e298}, {}, "change the column's units"),
        ({}, {"features": ("a", "y")}, "cannot also be a feature"),
    ],
)
def test_an_impossible_request_names_the_cause(changes, options, cause):
    def attempt():
        problem = problem_of(messy_frame(0).assign(**changes), **options)
        fit(problem, ModelSpec(problem.form))

    with pytest.raises(InputError, match=cause):
        attempt()


def test_too_many_terms_are_refused_before_they_are_listed():
    problem = problem_of(pd.DataFrame(np.random.default_rng(0).random((9, 300))), "0")
    with pytest.raises(InputError, match="the limit is 2,000"):
        fit(problem, ModelSpec(replace(problem.form, degree=20, interactions=True)))
    with pytest.raises(InputError, match="limit of 20"):
        replace(problem.form, degree=21)


def test_duplicates_that_cross_the_split_are_found_and_can_be_removed():
    wine = dataset("winequality-red")
    assert len(crossing_duplicates(problem_of(wine, "quality", Split()))) == 74
    unique = problem_of(wine, "quality", Split(), drop_duplicates=True)
    assert not len(crossing_duplicates(unique))
    assert len(unique.rows.train) + len(unique.rows.test) == len(wine.drop_duplicates())


def test_features_that_give_the_target_away_are_named():
    frame = messy_frame(0)
    assert giveaways(problem_of(frame)) == []
    assert giveaways(problem_of(frame.assign(cents=frame.y * 100))) == ["cents"]
    assert giveaways(problem_of(frame.assign(rest=frame.y - frame.b))) == ["b", "rest"]


def test_a_refit_on_all_rows_takes_in_the_test_table():
    frame = messy_frame(0)
    split, whole = problem_of(frame[:90], test=frame[90:]), problem_of(frame)
    ours, theirs = (fit(p, ModelSpec(p.form)) for p in (split.with_all_rows(), whole))
    np.testing.assert_allclose(ours.coefficients, theirs.coefficients, rtol=1e-10)


@pytest.mark.parametrize(
    ("name", "values", "is_feature"),
    [
        ("column_1", np.arange(80)[::2], False),
        ("Unnamed: 0", np.arange(40)[::-1], False),
        ("id", [np.nan, 7, *range(7, 4500, 120)], False),
        ("customerid", np.arange(40) + 1000, False),
        ("Sr. No.", np.arange(40), False),
        ("NO", np.arange(40) * 7 % 281, True),
        ("lipid", np.arange(40) * 13, True),
        ("plant id", np.arange(40) // 4, True),
    ],
)
def test_a_row_counter_is_told_from_a_measurement(name, values, is_feature):
    problem = problem_of(messy_frame(0, rows=40).assign(**{name: values}))
    assert (name in problem.form.features) == is_feature


def test_distinct_whole_numbers_in_a_file_with_no_names_are_a_feature():
    frame = pd.DataFrame(
        {"column_1": [2104, 1600, 2400], "column_2": [3, 3, 4], "column_3": [4, 3, 5]}
    )
    assert problem_of(frame, "column_3").form.features == ("column_1", "column_2")


def test_test_rows_have_no_say_in_which_columns_are_used():
    frame = messy_frame(0, rows=40).assign(kind=list("abcdefghijklmnop" * 3)[:40], flat=1.0)
    before = problem_of(frame, split=Split())
    frame.loc[before.rows.test, ["kind", "flat"]] = [[f"new {row}", row] for row in range(8)]
    assert problem_of(frame, split=Split()).form == before.form
