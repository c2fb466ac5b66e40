"""Random tables in random dialects, and files of many blocks."""

import csv
import datetime
import io
import random

import pytest

from regression_core.notes import InputError
from regression_core.table import blocks, read_table
from tests.core.table.reader import notes, read, refusal, values

WORDS = [
    "red",
    "NA",
    "a, b",
    'say "hi"',
    "semi;colon",
    "two words",
    "Köln",
    "北京",
    "l1\nl2",
    "5' 3\"",
]


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "_BLOCK_BYTES", 200)
    monkeypatch.setattr(blocks, "_BLOCK_BYTES_PER_COLUMN", 0)


def random_column(rng, kind, rows, decimal):
    """The values, and how they are written."""
    if kind == "text":
        words = ["red", *rng.choices([*WORDS, None], k=rows - 1)]
        return words, [word or "" for word in words]
    if kind == "date":
        days = [
            datetime.datetime(2020, rng.randint(1, 12), rng.randint(13, 28)) for _ in range(rows)
        ]
        form = rng.choice(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y"])
        return days, [day.strftime(form) for day in days]
    form = rng.choice(["{!r}", "{:,.2f}", "${:,.2f}", "{:.6e}"])
    swap = str.maketrans(".,", ",." if decimal == "," else ".,")
    numbers = [rng.randint(-(10**6), 10**6) / 100 for _ in range(rows)]
    gap = rng.choice(["", "?", "NA", "#N/A"])
    if kind == "gappy":
        numbers[1:] = [None if rng.random() < 0.2 else number for number in numbers[1:]]
    return numbers, [gap if n is None else form.format(n).translate(swap) for n in numbers]


def random_file(seed):
    rng = random.Random(seed)
    rows, decimal = rng.choice([1, 2, 5, 30, 130]), rng.choice(".,")
    kinds = ["number", *rng.choices(["number", "gappy", "text", "date"], k=rng.randint(1, 5))]
    rng.shuffle(kinds)
    names = rng.sample(["x", "price", "Größe", "面积", "a b", "size, m", 'the "y"'], len(kinds))
    columns, written = zip(*(random_column(rng, k, rows, decimal) for k in kinds), strict=True)
    body = list(zip(*written, strict=True))
    if rng.random() < 0.3:
        body.insert(rng.randint(1, rows), rng.choice([[], [""] * len(names)]))
    title = rng.choice([[], [["Results"], []], [["Results"] + [""] * (len(names) - 1)]])
    footer = rng.choice([[], [[], ["Source: a survey"]]])
    csv.writer(
        text := io.StringIO(),
        delimiter=rng.choice(",;\t|"),
        lineterminator=rng.choice(["\n", "\r\n"]),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows([*title, names, *body, *footer])
    data = text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    return data, dict(zip(names, columns, strict=True))


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("seed", range(150))
def test_a_random_table_in_a_random_dialect_reads_back(seed):
    data, expected = random_file(seed)
    assert values(read(data)) == expected


def test_a_damaged_file_is_read_or_refused_but_never_crashes():
    outcomes = set()
    for seed in range(300):
        rng, data = random.Random(seed), bytearray(random_file(seed)[0][:600])
        for _ in range(rng.randint(1, 6)):
            data[rng.randrange(len(data))] = rng.choice(b'\0\r\n",; \xff1')
        try:
            outcomes.add(len(read_table(bytes(data), "damaged").frame) > 0)
        except InputError as error:
            outcomes.add(error.code)
    assert {True, "long_row", "open_quote"} <= outcomes


@pytest.mark.usefixtures("small_blocks")
class TestLateSurprises:
    START = "x;y\n" + "".join(f"{i};0{i}\n" for i in range(300))

    def test_words(self):
        assert values(read(self.START + "1;a\n" * 300))["y"][:2] == ["00", "01"]

    def test_a_stray_word(self):
        assert "row 301" in notes(read(self.START + "1;oops\n2;3\n"))["stray_cells"]

    def test_a_decimal_mark(self):
        assert values(read(self.START + "1.488;2,5\n"))["x"][-2:] == [299, 1488]

    def test_a_long_row(self):
        assert "line 302" in refusal(self.START + "1;2;3\n4;5\n")

    def test_shorter_lines(self):
        assert (
            len(read("x,y\n" + "1.2345678901234,1.2345678901234\n" * 9 + "1,2\n" * 900).frame)
            == 909
        )

    def test_progress_rises_to_one(self):
        read_table(self.START.encode(), "long", progress=(seen := []).append)
        assert len(seen) > 5
        assert seen == sorted(seen)
        assert seen[-1] == 1
