"""Cells become numbers, dates or text."""

import numpy as np
import pandas as pd
import pytest

from regression_core.notes import InputError
from regression_core.table import Table
from tests.core.table.reader import notes, read, refusal, values


def file_of(cells):
    return "id\tv\n" + "".join(f"r{row}\t{cell}\n" for row, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "12,34,567", "1'000", "1 000"], [1234.5, 1234567, 1000, 1000]),
        (["1.234,5", "2\u202f000,25", "1.488", "1,5E3"], [1234.5, 2000.25, 1488, 1500]),
        (["$3", "-$4.50", "5 €", "¥1,200", "(7.5)", "8-"], [3, -4.5, 5, 1200, -7.5, -8]),
        (["0.7%", "12.5 %", "−3%"], [0.007, 0.125, -0.03]),
        (["１２．５", "+1", " 2 ", "007"], [12.5, 1, 2, 7]),
        (["1", "?", "N/A", "None", "#DIV/0!", "", "nan"], [1, *[None] * 6]),
        (["3.5 kg", "NA", "1,200 kg"], [3.5, None, 1200]),
        (["0.1000000000000000055511151231257827", "9007199254740993"], [0.1, 2.0**53]),
    ],
)
def test_numbers_as_people_write_them(cells, expected):
    assert values(read(file_of(cells)))["v"] == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["NA", "EU", "None"],
        ["1Fam", "2fmCon", "1"],
        ["1 kg", "2 lb"],
        ["1.2.3", "1.10.2"],
        ["10²", "10³"],
    ],
)
def test_text_stays_text(cells):
    assert values(read(file_of(cells)))["v"] == cells


def test_a_stray_word_is_reported_with_its_row():
    table = read(file_of(["1.5", "2.5", "about 3", "4.5"]))
    assert values(table)["v"] == [1.5, 2.5, None, 4.5]
    assert "“about 3” in row 3" in notes(table)["stray_cells"]


def test_a_point_among_decimal_commas_is_not_a_thousands_mark():
    table = read(file_of(["1,5", "2,5", "3.5", "4,5"]))
    assert values(table)["v"] == [1.5, 2.5, None, 4.5]
    assert "“3.5” in row 3" in notes(table)["stray_cells"]


def test_one_column_may_have_the_other_decimal_mark():
    table = read("a;b;c\n1,5;2,5;0.25\n3,5;4,5;1.125\n")
    assert values(table)["c"] == [0.25, 1.125]
    assert "“c”" in notes(table)["other_decimal"]


def test_many_words_make_a_category_but_not_in_silence():
    text = file_of(["0", "1", "2", "3+", "1", "3+"])
    assert "“3+” in row 4" in notes(read(text))["mixed_column"]
    assert values(read(text, number_columns=["v"]))["v"] == [0, 1, 2, None, 1, None]


@pytest.mark.parametrize("text", ["x;y\n1,234;5\n2,500;6\n", "x;y\n1.234;5\n2.500;6\n"])
def test_a_doubtful_decimal_mark_is_asked_for(text):
    mark, other = (",", ".") if "," in text else (".", ",")
    assert f"ambiguous_decimal: The mark in “1{mark}234”" in refusal(text)
    assert values(read(text, decimal=mark))["x"] == [1.234, 2.5]
    assert values(read(text, decimal=other))["x"] == [1234, 2500]
    assert values(read(text, like=read(f"x;y\n0{other}5;1\n")))["x"] == [1234, 2500]


@pytest.mark.parametrize("cell", ["inf", "-Infinity", "1e999"])
def test_infinity_is_refused_unless_called_missing(cell):
    text = file_of(["1", cell, "3"])
    assert "“v” has an infinite value in row 2" in refusal(text)
    assert values(read(text, na=["inf"]))["v"] == [1, None, 3]


def test_further_spellings_of_missing_apply_to_every_column():
    table = read("x,t,z\n-200,NA,1\n-200.0,EU,tbd\n3,-200,2\n", na=["-200", "NA", "tbd"])
    assert values(table) == {"x": [None, None, 3], "t": [None, "EU", None], "z": [1, None, 2]}
    assert not table.notes


def test_codes_can_be_kept_as_text():
    assert values(read("zip,y\n007,1\n1.50,2\n", text_columns=["zip"]))["zip"] == ["007", "1.50"]


def test_spellings_of_one_level_are_merged_and_recorded():
    table = read(file_of(["Köln", "Ko\u0308ln ", "New\xa0York", "new york"]))
    assert values(table)["v"] == ["Köln", "Köln", "New York", "new york"]
    assert dict(table.reading.column("v").spellings)["Ko\u0308ln "] == "Köln"
    assert "“new york”" in notes(table)["similar_levels"]


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d.%m.%Y",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%m/%d/%y",
        "%d-%b-%Y",
        "%B %d, %Y",
        "%d %B %Y",
        "%Y年%m月%d日",
        "%d.%m.%Y %H:%M",
        "%m/%d/%Y %I:%M %p",
        "%Y-%m-%dT%H:%M:%SZ",
    ],
)
def test_dates_in_many_formats(form):
    days = list(pd.to_datetime(["2024-05-02", "2024-01-25", "2023-12-01"]))
    assert values(read(file_of([*(day.strftime(form) for day in days), "NA"])))["v"] == [
        *days,
        None,
    ]


def test_offsets_become_utc():
    table = read(file_of(["2024-03-30T12:00:00+01:00", "2024-03-31T12:00:00+02:00"]))
    assert [time.hour for time in values(table)["v"]] == [11, 10]


def test_a_doubtful_date_order_is_asked_for():
    text = file_of(["01/02/2024", "03/04/2024"])
    assert "ambiguous_date: In column “v”, “01/02/2024”" in refusal(text)
    for day_first, training, month in [(True, "25/01/2024", 2), (False, "01/25/2024", 1)]:
        assert values(read(text, day_first=day_first))["v"][0].month == month
        assert values(read(text, like=read(file_of([training]))))["v"][0].month == month
    assert values(read(text.replace("/", ".")))["v"][0].month == 2


def test_an_impossible_date_is_reported():
    table = read(file_of(["2024-01-31", "2024-02-31", "2024-03-31"]))
    assert "“2024-02-31” in row 2" in notes(table)["stray_cells"]


def test_new_rows_follow_the_training_file():
    training = read("t,u,x,d,z\na,b,1.5,2024-01-05,-9\n01,c,2,2024-01-06,4\n", na=["-9"])
    table = read("z,x,t,u,d\n-9,,01,,\n", like=training)
    assert values(table) == {"z": [None], "x": [None], "t": ["01"], "u": [None], "d": [None]}
    assert list(map(table.kind, table.columns)) == ["number", "number", "text", "text", "date"]


def test_new_rows_may_have_one_column():
    training = read("living area;y\n1,5;2\n")
    assert values(read("living area\n1,5\n2,25\n", like=training)) == {"living area": [1.5, 2.25]}


def test_typed_cells_are_read_like_a_file():
    grid = pd.DataFrame({"x": ["1,5", None, " 2", 3.25], "t": ["a", "", None, "b "]})
    table = Table.from_frame(grid)
    assert values(table) == {"x": [1.5, 2, 3.25], "t": ["a", None, "b"]}
    assert list(table.frame.index) == [1, 3, 4]


def test_a_frame_keeps_its_categories_and_shares_its_floats():
    frame = pd.DataFrame({"x": [0.5, 1.5], "code": pd.Categorical([2, 1]), "ok": [True, False]})
    table = Table.from_frame(frame.assign(n=pd.array([1, None], dtype="Int64")))
    assert values(table) == {
        "x": [0.5, 1.5],
        "code": ["2", "1"],
        "ok": ["True", "False"],
        "n": [1, None],
    }
    assert np.shares_memory(table.frame["x"].to_numpy(), frame["x"].to_numpy())


def test_a_frame_with_an_infinity_is_refused():
    with pytest.raises(InputError, match="“x” has an infinite value in row 2"):
        Table.from_frame(pd.DataFrame({"x": [1, np.inf]}))


def test_truth_values_have_one_spelling():
    table = read(file_of(["TRUE", "true", "True", "FALSE "]))
    assert values(table)["v"] == ["True", "True", "True", "False"]
    assert dict(table.reading.column("v").spellings)["TRUE"] == "True"


def test_the_training_mark_yields_to_another_separator():
    commas, points = read("id;x\n1;0,5\n"), read("g,x\na,0.5\n")
    for text in ("id,x\n1,1.234\n2,2.517\n", 'id,x\n"1",1.234\n"2",2.517\n'):
        assert values(read(text, like=commas))["x"] == [1.234, 2.517]
    assert values(read("x\n1.234\n", like=commas))["x"] == [1234]
    assert "ambiguous_decimal" in refusal("x;g\n1,500;a\n", like=points)


@pytest.mark.parametrize(
    "text",
    [
        file_of(["950", "980", "1.020", "1.100"]),
        file_of(["950 €", "980 €", "1.020 €", "1.100 €"]),
        "month;v\n01.2024;950\n02.2024;980\n03.2024;1.020\n10.2024;1.100\n",
    ],
)
def test_a_point_that_may_set_off_thousands_is_asked_for(text):
    assert "ambiguous_decimal" in refusal(text)
    assert values(read(text, decimal=","))["v"] == [950, 980, 1020, 1100]


@pytest.mark.parametrize(
    ("cells", "expected", "note"),
    [
        (["13%", "14", "15%", "0"], [0.13, None, 0.15, 0], "stray_cells"),
        (["13", "14%", "15"], [13, None, 15], "stray_cells"),
        (["5\xa0kg", "6", "7kg"], [5, 6, 7], "unit_removed"),
        (["1", "2", "none"], [1, 2, None], "none_is_missing"),
        (["1", "2 plus"], ["1", "2 plus"], "mixed_column"),
        (["1 m", "2 mm"], ["1 m", "2 mm"], ""),
    ],
)
def test_cells_on_another_scale_are_not_mixed_in(cells, expected, note):
    table = read(file_of(cells))
    assert (values(table)["v"], list(notes(table))) == (expected, note.split())


def test_a_test_file_keeps_to_the_training_unit_and_kind():
    kilos, days = read(file_of(["1 kg", "2 kg"])), read(file_of(["2024-01-05"]))
    assert values(read(file_of(["2.5 kg"]), like=kilos))["v"] == [2.5]
    assert "other_unit" in refusal(file_of(["2500 g", "3 kg"]), like=kilos)
    assert "wrong_kind" in refusal(file_of(["light", "heavy"]), like=kilos)
    assert "wrong_kind" in refusal(file_of(["45296", "45297"]), like=days)


def test_two_digit_years_are_refused_only_when_in_doubt():
    assert "1900s or the 2000s" in refusal(file_of(["13/01/60", "28/01/75"]))
    assert "year first or last" in refusal(file_of(["24/01/01", "24/01/06", "24/02/15"]))
    for cells, years in [
        (["13/01/98", "28/01/03"], [1998, 2003]),
        (["13/01/24", "28/01/24"], [2024, 2024]),
        (["15/11/23", "15/12/23", "15/01/24", "15/01/25"], [2023, 2023, 2024, 2025]),
    ]:
        assert [day.year for day in values(read(file_of(cells)))["v"]] == years
