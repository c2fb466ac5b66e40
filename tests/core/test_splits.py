import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection as sk

from regression_core import InputError, Split
from tests.problems import problem_of


def frame_of(rows):
    rng = np.random.default_rng(rows)
    columns = {"x": rng.random(rows), "t": rng.permutation(rows), "g": rng.integers(0, 25, rows)}
    return pd.DataFrame(columns | {"y": rng.random(rows)})


def folds_of(problem):
    block = problem.rows.block
    return [
        tuple(set(np.flatnonzero(np.isin(block, part))) for part in (f.train.members(), f.held_out))
        for f in problem.rows.folds()
    ]


def expected(splitter, train, **groups):
    return [(set(train[a]), set(train[b])) for a, b in splitter.split(train, **groups)]


@pytest.mark.parametrize(("rows", "size", "seed"), [(31, 0.2, 0), (506, 0.3, 22), (100, 0.07, 5)])
@pytest.mark.parametrize("shuffle", [True, False])
def test_random_split_and_folds_are_scikit_learns(rows, size, seed, shuffle):
    split = Split(test_size=size, seed=seed, folds=7, shuffle=shuffle)
    problem = problem_of(frame_of(rows), split=split)
    train, test = sk.train_test_split(np.arange(rows), test_size=size, random_state=seed)
    assert set(problem.rows.test) == set(test)
    folds = sk.KFold(7, shuffle=shuffle, random_state=seed if shuffle else None)
    assert folds_of(problem) == expected(folds, train)


def test_time_order_trains_only_on_the_past():
    frame = frame_of(103)
    problem = problem_of(frame, split=Split("time", column="t", folds=5))
    train, test = sk.train_test_split(np.argsort(frame.t.to_numpy()), test_size=0.2, shuffle=False)
    assert set(problem.rows.test) == set(test)
    assert folds_of(problem) == expected(sk.TimeSeriesSplit(5), train)
    for outer in problem.rows.folds():
        inner = problem.rows.folds(outer.train)
        assert inner
        assert all(fold.train.stop <= fold.held_out[0] < outer.held_out[0] for fold in inner)


def test_no_group_is_on_two_sides():
    frame = frame_of(200)
    problem = problem_of(frame, split=Split("group", column="g", folds=4, seed=3))
    splitter = sk.GroupShuffleSplit(test_size=0.2, random_state=3)
    train, test = next(splitter.split(frame, groups=frame.g))
    assert set(problem.rows.test) == set(test)
    folds = sk.GroupKFold(4, shuffle=True, random_state=3)
    assert folds_of(problem) == expected(folds, train, groups=frame.g[train])
    assert "g" not in problem.form.features


@pytest.mark.parametrize(("rows", "test_rows", "folds"), [(29, 0, 29), (30, 6, 10)])
def test_a_small_table_keeps_every_row_and_leaves_one_out(rows, test_rows, folds):
    problem = problem_of(frame_of(rows), split=Split())
    assert (len(problem.rows.test), len(problem.rows.folds())) == (test_rows, folds)


@pytest.mark.parametrize(
    ("rows", "split", "cause"),
    [
        (5, Split(folds=6), "too few for 6 folds"),
        (5, Split(test_size=0.9), "at least 2"),
        (2600, Split(folds="loo"), "limited to 2,000"),
    ],
)
def test_an_impossible_split_names_the_cause(rows, split, cause):
    with pytest.raises(InputError, match=cause):
        problem_of(frame_of(rows), split=split)
