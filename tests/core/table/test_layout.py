"""Finding the table in a text file."""

import pandas as pd
import pytest

from regression_core.table import loading_code
from tests.core.table.reader import notes, read, refusal, values

HEADER, ROWS = "name,x,y\n", "a,1.5,10\nb,2.5,20\nc,4,35\nd,5,41\n"
CLEAN = HEADER + ROWS
EXPECTED = {"name": list("abcd"), "x": [1.5, 2.5, 4, 5], "y": [10, 20, 35, 41]}

SAME_TABLE = {
    "crlf": (CLEAN.replace("\n", "\r\n"), None),
    "cr": (CLEAN.replace("\n", "\r"), None),
    "no final line end": (CLEAN.strip(), None),
    "tabs": (CLEAN.replace(",", "\t"), None),
    "bars": (CLEAN.replace(",", "|"), None),
    "runs of spaces": (CLEAN.replace(",", " \t "), None),
    "spaces and decimal commas": (CLEAN.replace(",", " ").replace(".", ","), None),
    "padded cells": (CLEAN.replace(",", " , "), None),
    "padded quotes": (CLEAN.replace(",x,", ', "x",').replace(",4,", ', "4",'), None),
    "blank lines": ("\n\n" + CLEAN.replace("\nb", "\n\n  \nb") + "\n\n", None),
    "separators after every line": (CLEAN.replace("\n", ",,\n"), None),
    "separators after the header": (HEADER.replace("\n", ",\n") + ROWS, "short_rows"),
    "separators below": (CLEAN + ",,\n,,\n", None),
    "margin": ("".join(f",{line}\n" for line in CLEAN.split()), None),
    "sep line": ("sep=;\n" + CLEAN.replace(",", ";"), "title_rows"),
    "title": ("Sales, by shop\n\n" + CLEAN, "title_rows"),
    "padded title": ("Sales,,\n,,\n" + CLEAN, "title_rows"),
    "details": ("Author:,Kim,\nRows:,4,\n,,\n" + CLEAN, "title_rows"),
    "comment": ("# made by a script, v2, today\n" + CLEAN, "title_rows"),
    "group names": (",size,size\n" + CLEAN, "title_rows"),
    "code fence": (f"```csv\n{CLEAN}```\n", "title_rows footer_rows"),
    "units": (HEADER + ",cm,(kg)\n" + ROWS, "units_row"),
    "dashes for units": (HEADER + "-,-,-\n" + ROWS, "units_row"),
    "total": (CLEAN + "Total,13,106\n", "footer_rows"),
    "total without a label": (CLEAN + ",13,106\n", "footer_rows"),
    "total in Finnish": (CLEAN + "Yhteensä,13,106\n", "footer_rows"),
    "footnotes": (
        CLEAN + "Summe,13,106\n,,\nSource: a survey, 2024\nProvisional,,\n",
        "footer_rows",
    ),
}


@pytest.mark.parametrize(("text", "note"), SAME_TABLE.values(), ids=SAME_TABLE)
def test_the_same_table_saved_another_way(text, note):
    table = read(text)
    assert values(table) == EXPECTED
    assert list(notes(table)) == (note or "").split()
    pd.testing.assert_index_equal(table.frame.index, pd.RangeIndex(1, 5), exact=True)


def test_rows_keep_their_numbers_past_an_empty_one():
    table = read("x,y\n1,2\n,\nNA,NA\n5,6\n")
    assert list(table.frame.index) == [1, 3, 4]
    assert notes(table) == {"empty_rows": "Left out 1 empty row: 2."}


@pytest.mark.parametrize("last", ["e,,", "Average,3,4", "e,NA,NA"])
def test_a_last_row_that_could_be_data_is_kept(last):
    assert len(read(CLEAN + last).frame) == 5


def test_a_total_among_the_rows_is_pointed_out():
    assert "row 5" in notes(read(CLEAN + "Subtotal,13,106\n" + ROWS))["totals_kept"]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1,2\n2,4\n3,6\n", ["column_1", "column_2"], 3),
        ("a,1,?\nb,2,4\nc,3,6\n", ["column_1", "column_2", "column_3"], 3),
        ("land,2019,2020\nA,1,2\nB,3,4\n", ["land", "2019", "2020"], 2),
        ("0,1,2\n.5,.1,.2\n.3,.4,.9\n", ["0", "1", "2"], 2),
        ("0,1\n0.5,0.1\n0.3,4.0\n", ["0", "1"], 2),
        (",0,1\n0,0.5,0.1\n1,0.3,4.0\n", ["column_1", "0", "1"], 2),
        ("0,1\n0.5,1.6\n1,2.7\n", ["column_1", "column_2"], 3),
        ("# x y\n1.5 2\n3 4\n", ["x", "y"], 2),
        ("# x y z\n1.5 2 1\n3 4 1\n", ["x", "y", "z"], 2),
        (f"# x,y\n{1:.18e},{2:.18e}\n", ["x", "y"], 1),
        ("# of rooms,y\n1,2\n3,4\n", ["# of rooms", "y"], 2),
        ("# x y\n1 1.5 2\n2 3 4\n", ["#", "x", "y"], 2),
        ("400,410,y\n.5,.1,2\n.3,.4,9\n", ["400", "410", "y"], 2),
        ("Na,Nd\n1,2\n3,4\n", ["Na", "Nd"], 2),
        (",y\n0,2\n1,4\n", ["column_1", "y"], 2),
        ("a,b\nu,v\nw,z\n", ["a", "b"], 2),
        ("id,y\na,unknown\nb,2\nc,3\nd,4\n", ["id", "y"], 4),
        ("id,code\na,X1\nb,X2\nc,3\nd,4\ne,5\n", ["id", "code"], 5),
        ("size,y\nM,unknown\nL,2\nS,3\n", ["size", "y"], 3),
        ('18.0   8\t"vw golf"\n15.0   4\t"fiat"\n', ["column_1", "column_2", "column_3"], 2),
        ("x,y\n1,2\n3,4\n\na,b\n5,6\n7,8\n", ["x", "y"], 5),
        ("x,y,note\n1,2\n3,4\n", ["x", "y", "note"], 2),
        ('"x", "y, z"\n1, 2\n', ["x", "y, z"], 1),
        ("a,b,c\n1,,\n1,2,3\n4,5,6\n", ["a", "b", "c"], 3),
        ('"x" "y"\n"1" 2.5 3\n"2" 4.5 6\n', ["column_1", "x", "y"], 2),
        ("1,5;2,5\n3,5;4,5\n5,5;6,5\n", ["column_1", "column_2"], 3),
        ('"a\nb","say ""hi""",面积\\\n1,2,3\n', ["a\nb", 'say "hi"', "面积\\"], 1),
    ],
)
def test_the_header_is_told_from_the_data(text, names, rows):
    table = read(text)
    assert (table.columns, len(table.frame)) == (names, rows)


def test_names_are_made_unique_and_pandas_names_are_recorded(tmp_path):
    text = ",x,x, y ,x_3,x.1\n1,2,3,4,5,6\n"
    (path := tmp_path / "names.csv").write_text(text)
    table = read(text)
    assert table.columns == ["column_1", "x", "x_3_", "y", "x_3", "x.1"]
    assert [c.pandas_name or c.name for c in table.reading.columns] == list(pd.read_csv(path))


def test_each_choice_can_be_overridden():
    assert read("1,2\n3,4\n", header_row=1).columns == ["1", "2"]
    assert values(read("a,b\nc,d\n", header_row=0))["column_1"] == ["a", "c"]
    assert len(read(CLEAN + "Total,13,106\n", keep_footer=True).frame) == 5
    assert read("a:b\n1:2\n", separator=":").columns == ["a", "b"]
    assert read("a\tb\n1\t2\n", separator="tab").columns == ["a", "b"]
    assert read("цена,y\n1,2\n".encode("cp1251"), encoding="cp1251").columns == ["цена", "y"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-16", "utf-8-sig"])
def test_unicode_needs_no_option(encoding):
    assert values(read(CLEAN.encode(encoding))) == EXPECTED


def test_short_rows_and_line_breaks_are_reported():
    table = read('x,y,t\n1,2,"a\nb"\n3,4\n5,6,c\n')
    assert values(table)["t"] == ["a\nb", None, "c"]
    assert set(notes(table)) == {"short_rows", "line_breaks"}


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        (b"", {}, "empty_file"),
        (b" \n\n", {}, "empty_file"),
        (b"\xef\xbb\xbf", {}, "empty_file"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), {}, "a picture"),
        (bytes(range(256)) * 9, {}, "not_a_table"),
        ('[{"x": 1}]', {}, "JSON"),
        ("x,y\n", {}, "no_rows"),
        ("x,y\n,\n", {}, "no_rows"),
        ("price\n1\n2\n", {}, "one_column"),
        ("Sale price\n1,5\n2,5\n", {}, "one_column"),
        ("x，y\n1，2\n", {}, "one_column"),
        (CLEAN + "e,1,234,5\n" + ROWS, {}, "line 6"),
        (HEADER + 'a,1,2\n"b,2,3\nc,3,4\n', {}, "line 3 is not closed"),
        (HEADER + '"a,1,2\nb,2,3\n"c,3,4\nd,4,5\n', {}, "line 2 is not closed"),
        pytest.param("1," * 2**21, {}, "long_line", id="long line"),
        pytest.param("x," * 5000 + "y\n" + "1,2\n" * 20_000, {}, "too_large", id="short rows"),
        (CLEAN, {"encoding": "klingon"}, "not a known encoding"),
        ("é,y\n1,2\n".encode("cp1252"), {"encoding": "utf-8"}, "not text in UTF-8"),
        (CLEAN, {"separator": "::"}, "bad_separator"),
        (CLEAN, {"decimal": ";"}, "bad_decimal"),
        (CLEAN, {"header_row": 9}, "no row 9"),
        (CLEAN, {"header_row": 10**20}, "bad_header_row"),
        (CLEAN, {"text_columns": ["z"]}, "no column “z”"),
    ],
)
def test_bad_input_is_refused_with_its_cause(content, options, expected):
    assert expected in refusal(content, **options)


def test_the_summary_says_how_the_file_was_read():
    assert read("Preise\nx;y\n1,5;2\n").reading.summary == (
        "Read as semicolon-separated text in UTF-8, decimal comma, names in row 2."
    )


def test_a_clean_file_loads_in_one_call():
    table = read("x,y\n1,2\n")
    assert loading_code(table.reading, ["x", "y"], "PATH") == (
        "frame = pd.read_csv(PATH, dtype=float)"
    )
