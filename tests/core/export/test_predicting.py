"""Predictions for a file of new rows, and the CSV that they leave in."""

import codecs
import csv
import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from regression_core import InputError, ModelSpec, Preparation, Problem, ReadOptions, read_table
from regression_core.export import Export, SavedModel, predict_file, score_on

TRAINING = "x,kind,y\n1,a,3.1\n2,b,6\n3,a,6.8\n4,b,10.3\n5,a,11\n6,b,13.9\n"


def saved_model(text=TRAINING, **options):
    table = read_table(text.encode(), "train.csv", ReadOptions(**options))
    problem = Problem(table, Preparation("y"))
    return SavedModel.of(Export(problem, ModelSpec(problem.form)).document())


def predict(text, saved=None):
    return predict_file(saved or saved_model(), text.encode(), ReadOptions())


def cells(predictions):
    return list(csv.reader(io.StringIO(b"".join(predictions.csv(True)).decode(), newline="")))


def test_predictions_and_intervals_match_statsmodels():
    new = "kind,note,x\nb,hello,2.5\na,,9\n"
    theirs = smf.ols("y ~ x + kind", pd.read_csv(io.StringIO(TRAINING))).fit()
    expected = theirs.get_prediction(pd.read_csv(io.StringIO(new))).summary_frame()
    found = pd.read_csv(io.BytesIO(b"".join(predict(new).csv())))
    assert list(found) == ["kind", "note", "x", "prediction", "lower", "upper"]
    np.testing.assert_allclose(
        found.iloc[:, 3:], expected[["mean", "obs_ci_lower", "obs_ci_upper"]]
    )
    table = read_table(TRAINING.encode(), "train.csv")
    assert score_on(saved_model(), table).r2 == pytest.approx(theirs.rsquared)


def test_input_cells_come_back_as_they_were_written():
    rows = [
        ["id", "x", "kind", "when", "prediction", "y"],
        ["007", "1.50", "a ", "01/02/2024", "inf", ""],
        ["12345678901234567890", "-2e0", "b", "03/04/2024", 'say "hi",\n面积', "NA"],
    ]
    csv.writer(text := io.StringIO()).writerows(rows)
    found = cells(predict(text.getvalue()))
    assert [row[:6] for row in found] == rows
    assert found[0][6:] == ["prediction_2", "lower", "upper", "flags"]


def test_doubtful_rows_are_flagged():
    flags = [row[-1] for row in cells(predict("x,kind\n2,a\n99,a\n2,new\n,b\n"))[1:]]
    assert flags[0] == ""
    for flag, words in zip(flags[1:], ["“x” is outside", "unseen", "“x” is blank"], strict=True):
        assert words in flag


def test_no_text_can_run_as_a_formula_and_signed_numbers_stay_numbers():
    notes = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "-5", "-1.5%", "-", "中文"]
    predictions = predict("x,kind,=note\n" + "".join(f"1,a,{note}\n" for note in notes))
    expected = ["'=note", *(f"'{note}" for note in notes[:5]), *notes[5:]]
    assert [row[2] for row in cells(predictions)] == expected
    assert predictions.for_excel() == codecs.BOM_UTF8 + b"".join(predictions.csv(True))


def test_the_training_file_settles_doubtful_numbers_and_dates():
    days = ["13/01/2024", "20/02/2024", "01/03/2024", "25/05/2024"]
    lines = [
        f"{x};{day};{y}" for x, day, y in zip(["1,5", 4, 2, 9], days, [3, 8, 4, 18], strict=True)
    ]
    saved = saved_model("\n".join(["x;day;y", *lines]))
    predictions = predict("x;day\n1.234;01/02/2024\n", saved)
    assert predictions.rows.frame.iloc[0].tolist() == [1234, pd.Timestamp("2024-02-01")]
    found = pd.read_csv(io.BytesIO(predictions.for_excel()), sep=";", decimal=",")
    assert found.prediction[0] == pytest.approx(2468)


def test_one_row_keeps_the_unit_and_the_missing_codes_of_the_training_file():
    weights = saved_model("x,y\n1 kg,2\n2 kg,4\n4 kg,8\n")
    assert predict("x\n3 kg\n", weights).results["prediction"] == pytest.approx([6])
    coded = saved_model("x,y\n1,2\n2,4\n4,8\n", na=("-200",))
    assert predict("x\n-200\n", coded).results["prediction"] == pytest.approx([4])


def test_excel_rows_are_predicted_too():
    frame = pd.DataFrame({"x": [2.0], "kind": ["a"], "on": pd.to_datetime(["2024-05-06"])})
    frame.to_excel(book := io.BytesIO(), index=False)
    found = cells(predict_file(saved_model(), book.getvalue(), ReadOptions()))[1]
    assert found[:4] == ["2", "a", "2024-05-06", cells(predict("x,kind\n2,a\n"))[1][2]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,other\n1,2\n", "lacks the column “kind”"),
        ("x,kind\nbig,a\n", "numbers in the column “x”"),
    ],
)
def test_a_missing_or_wrong_column_is_named(text, message):
    with pytest.raises(InputError, match=message):
        predict(text)


def test_a_file_written_as_the_training_file_was_is_not_ambiguous():
    saved = saved_model("x;y\n1.5;3\n2.25;4.5\n4;8\n")
    found = predict_file(saved, b"x;id\n1.234;a\n", ReadOptions()).results["prediction"]
    assert found == pytest.approx([2.468])
