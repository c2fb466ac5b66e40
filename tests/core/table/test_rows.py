"""Summaries are left out, and real rows never are."""

import pytest

from regression_core.table import ReadOptions
from regression_core.table.new_rows import read_new_rows
from tests.core.table.reader import notes, read, values

BODY = "name,x,y\na,1,12\nb,2,31\nc,4,35\nd,5,41\ne,9,67\nf,2,20\n"
NUMBERS = "x,y\n1,12\n2,31\n4,35\n5,41\n9,67\n2,20\n"


@pytest.mark.parametrize(
    "text",
    [
        BODY + "Total,23,206\nAverage,3.83,34.33\n",
        BODY + "Average,3.8,34\n",
        BODY + "Mean,3.83,34.33\nSD,2.93,19.1\nN,6,6\n",
        BODY + "Min,1,12\nMax,9,67\nMedian,3,33\n",
        BODY + "Total sales,,206\n",
        BODY + "Total 2023,3.8,206\n",
        BODY + "Total,24,207\n",
        BODY + "Total,23,206\nProvisional,,\n",
        NUMBERS + "\n23,206\n",
        NUMBERS + ",\n23,206\n",
        NUMBERS + "Mean,34.33\nSD,19.1\n",
    ],
)
def test_summary_rows_are_left_out(text):
    for like in (None, read(BODY)):
        table = read(text, like=like)
        assert values(table)["x"] == [1, 2, 4, 5, 9, 2]
        assert list(notes(table)) == ["footer_rows"]


@pytest.mark.parametrize(
    "text",
    [
        BODY + "Total,3,50\n",
        BODY + "Max,9,67\n",
        BODY + "Mean Girls,7,50\n",
        BODY + "Total Recall,90,113\n",
        BODY.replace("b,", "Average,") + "Average,4,34\n",
        BODY.replace("a,1,12", "Ann,absent,absent"),
        "x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n",
        "x,y\n1,-1\n-1,2\n1,1\n1,-1\n2,1\n",
        "g,y\na,1\nb,2\nc,3\nd,4\ne,10\n",
    ],
)
def test_real_rows_stay(text):
    assert len(read(text).frame) == text.count("\n") - 1


@pytest.mark.parametrize(
    ("rows", "count"),
    [
        ("Ann,tbd,tbd\nb,1,2\nc,3,4\n", 3),
        ("a,1,2\nb,3,4\nZed\n", 3),
        ("a,1,2\nb,3,4\nTotal,70,\n", 3),
        ("a,1,2\n,,\nb,3,4\n,,\n", 3),
        ("a,1,2\nb,3,4\nTotal,4,6\nSource: us\n", 2),
    ],
)
def test_rows_to_predict_line_up_with_the_file(rows, count):
    new = read_new_rows(f"name,x,y\n{rows}".encode(), ReadOptions(), read(BODY).reading)
    assert list(new.frame.index) == list(range(1, count + 1))
    assert {len(cells) for _, cells in new.written} == {count}
