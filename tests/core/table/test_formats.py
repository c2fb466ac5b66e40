"""Excel and Parquet, and the size limit in all its forms."""

import datetime
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as parquet
import pytest
import xlwt

from regression_core.table import grid
from regression_core.table import workbook as workbook_module
from tests.core.table.reader import notes, read, refusal, values, workbook

DAY = datetime.datetime(2024, 1, 5)
ROWS = [["day", "x", "t"], [DAY, 1.5, "NA"], [DAY, "?", 7], [None, 3, "b "]]
EXPECTED = {"day": [DAY, DAY, None], "x": [1.5, None, 3], "t": ["NA", "7", "b"]}


def as_parquet(table):
    parquet.write_table(table, buffer := io.BytesIO())
    return buffer.getvalue()


def test_the_sheet_with_the_table_is_found_and_another_can_be_chosen():
    data = workbook(
        cover=[["Report", "draft"], ["by", "Kim"]], data=ROWS, more=[["a", "b"], [1, 2]]
    )
    table = read(data)
    assert values(table) == EXPECTED
    assert (table.reading.sheet, table.reading.sheets) == ("data", ("cover", "data", "more"))
    assert values(read(data, sheet="more")) == {"a": [1], "b": [2]}
    assert "only “cover”, “data” and “more”" in refusal(data, sheet="less")


def test_a_table_among_margins_titles_and_totals():
    rows = [[], ["Title"], [], *ROWS[:2], [], *ROWS[2:], ["Total", 4.5], [], ["Source: us"]]
    table = read(workbook(data=[[None, *row] for row in rows]))
    assert values(table) == EXPECTED
    assert set(notes(table)) == {"title_rows", "footer_rows", "empty_rows", "mixed_column"}


def test_real_numbers_beside_text_with_decimal_commas():
    table = read(workbook(data=[["x", "y"], ["1.250,5", 2.125], [1.488, None], ["2,5", 3]]))
    assert values(table) == {"x": [1250.5, 1.488, 2.5], "y": [2.125, None, 3]}


def test_names_that_are_numbers():
    assert read(workbook(data=[[2019, 2020, "y"], [1, 2, 3]])).columns == ["2019", "2020", "y"]


def test_the_old_excel_format():
    book = xlwt.Workbook()
    sheet = book.add_sheet("数据")
    for i, row in enumerate([["面积", "y"], [1.5, 2], [2.5, 4]]):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    book.save(buffer := io.BytesIO())
    assert values(read(buffer.getvalue())) == {"面积": [1.5, 2.5], "y": [2, 4]}


def test_parquet_keeps_its_types():
    columns = {
        " n": pa.array([1, None], pa.int32()),
        "single": pa.array([0.1, 2], pa.float32()),
        "day": pa.array([DAY.date(), None]),
        "time": pa.array([DAY, DAY], pa.timestamp("ms", "Asia/Shanghai")),
        "code": pa.array(["1", "2"]).dictionary_encode(),
        "t": ["b", None],
        "hp": ["130", "?"],
        "ok": [True, False],
    }
    assert values(read(as_parquet(pa.table(columns)))) == {
        "n": [1, None],
        "single": [float(np.float32(0.1)), 2],
        "day": [DAY, None],
        "time": [DAY, DAY],
        "code": ["1", "2"],
        "t": ["b", None],
        "hp": [130, None],
        "ok": ["True", "False"],
    }


def test_parquet_lists_are_left_out_with_a_note():
    table = read(as_parquet(pa.table({"x": [1], "tags": [[1, 2]], "y": [2]})))
    assert table.columns == ["x", "y"]
    assert "“tags”" in notes(table)["nested_columns"]


def test_damaged_and_foreign_files_are_refused():
    assert "bad_workbook" in refusal(workbook(data=ROWS)[:-200])
    assert "bad_workbook" in refusal(b"\xd0\xcf\x11\xe0" + bytes(600))
    assert "bad_parquet" in refusal(as_parquet(pa.table({"x": [1]}))[:-20])
    assert "empty_file" in refusal(workbook(data=[]))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("data.csv", "x,y\n1,2\n")
    assert "zip archive" in refusal(buffer.getvalue())


def test_a_far_cell_is_refused_before_the_sheet_is_loaded(monkeypatch):
    book = openpyxl.load_workbook(io.BytesIO(workbook(data=ROWS)))
    book["data"]["XFD1000000"].number_format = "0.0"
    book.save(styled := io.BytesIO())
    assert values(read(styled.getvalue())) == EXPECTED
    book["data"]["XFD1000000"] = 1
    book.save(filled := io.BytesIO())
    monkeypatch.setattr(workbook_module.CalamineWorkbook, "get_sheet_by_name", None)
    assert "row 1,000,000 and column 16,384" in refusal(filled.getvalue())


@pytest.mark.parametrize("form", ["csv", "xlsx", "parquet"])
def test_the_limit_holds_once_unpacked(monkeypatch, form):
    frame = pd.DataFrame({"x": np.zeros(4000), "y": np.ones(4000)})
    data = {
        "csv": lambda: frame.to_csv().encode(),
        "xlsx": lambda: workbook(data=frame.to_numpy().tolist()),
        "parquet": lambda: frame.to_parquet(),
    }[form]()
    monkeypatch.setattr(grid, "MAX_FILE_BYTES", 50_000)
    assert ("too_large: The file is" if form == "csv" else "too_large: Unpacked") in refusal(data)


def test_a_merged_cell_holds_for_each_of_its_rows():
    rows = [["Title"], ["g", "year", "y"], ["A", 2020, 1], [None, None, 3], [None, 2021, 7]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(data=[*rows, ["B", None, 2]])))
    for cells in ("A1:C1", "A3:A4", "B3:B4", "B5:B6"):
        book.active.merge_cells(cells)
    book.save(buffer := io.BytesIO())
    assert values(read(buffer.getvalue())) == {
        "g": ["A", "A", None, "B"],
        "year": [2020, 2020, 2021, 2021],
        "y": [1, 3, 7, 2],
    }


def test_a_remark_beside_the_table_is_no_column():
    rows = [["x", "y", None, "slope", 11], [0, 0, None, "intercept", -18.3]]
    rows += [[x, x * x, None, None, None] for x in range(1, 9)]
    for content in (workbook(data=rows), pd.DataFrame(rows).to_csv(header=False, index=False)):
        table = read(content)
        assert (table.columns, list(notes(table))) == (["x", "y"], ["side_notes"])
    assert read("x,y,,z\n1,2,,3\n4,5,,6\n").columns == ["x", "y", "z"]


def test_truth_values_in_a_workbook():
    table = read(workbook(data=[["v", "y"], [True, 1], ["TRUE", 2], [False, 4]]))
    assert values(table)["v"] == ["True", "True", "False"]
