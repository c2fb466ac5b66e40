import csv
import json

import pytest

from regression_core.notes import InputError
from tests.core.table.reader import read, values
from tests.shared_data import shared


def test_every_awkward_file_reads_as_expected():
    cases = json.loads(shared("awkward/expected.json").read_text(encoding="utf-8"))
    assert len(cases) >= 15
    for name, case in cases.items():
        data = shared(f"awkward/{name}").read_bytes()
        if case["outcome"] == "refuse":
            with pytest.raises(InputError, match=case["message_names"][0]):
                read(data)
            continue
        table = read(data)
        assert values(table) == {c["name"]: c["values"] for c in case["columns"]}, name
        assert list(map(table.kind, table.columns)) == [c["kind"] for c in case["columns"]], name
        assert table.reading.sheet == case.get("sheet")


def test_horsepower_is_a_number_with_six_missing():
    table = read(shared("datasets/auto-mpg.csv").read_bytes())
    horsepower = table.frame["horsepower"]
    assert list(horsepower.index[horsepower.isna()]) == [33, 127, 331, 337, 355, 375]
    assert "?" in table.reading.column("horsepower").missing


def test_ames_keeps_every_row_and_its_odd_levels():
    table = read(shared("datasets/ames.csv").read_bytes())
    assert table.frame.shape == (2930, 81)
    assert "None" in table.frame["Mas Vnr Type"].cat.categories
    assert "NA" in table.frame["Alley"].cat.categories
    assert table.reading.column("Sale Type").spellings == (("WD ", "WD"),)


@pytest.mark.parametrize("name", ["Filip", "Longley", "Pontius", "Wampler2", "Wampler5"])
def test_nist_numbers_are_correctly_rounded(name):
    path = shared(f"nist/{name}.csv")
    rows = list(csv.reader(path.read_text().splitlines()))[1:]
    assert read(path.read_bytes()).frame.to_numpy().tolist() == [list(map(float, r)) for r in rows]


@pytest.mark.parametrize("name", ["winequality-red", "penguins", "auto-mpg"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_european_export_equals_the_clean_file(name, encoding):
    clean = read(shared(f"datasets/{name}.csv").read_bytes())
    text = clean.frame.to_csv(sep=";", decimal=",", index=False, lineterminator="\r\n")
    saved = f"Übersicht der Größen\r\n\r\n{text};;\r\n".encode(encoding)
    assert values(read(saved)) == values(clean)
