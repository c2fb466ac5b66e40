"""Finding the table among titles, units, totals and footnotes, from its first and last rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high

from regression_core.notes import InputError, Note, counted, listed
from regression_core.table.grid import quoted
from regression_core.table.names import clean_name
from regression_core.table.numbers import MISSING
from regression_core.table.reading import Reading

Row = list[str]

HEAD_ROWS = 100
TAIL_ROWS = 30
_MOST_PREAMBLE_ROWS = 12

_VALUE = re.compile(r"[^\w#]{0,3}\d[\d\WeET年月日元Z]*|[+-]?inf", re.IGNORECASE)
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|[%$€£¥元]|°.?|[kmcµnd]?[gmls][²³23]?(?:/.+)?|units?|years?|min|kwh?|usd|eur",
    re.IGNORECASE,
)
TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?|totale|sum|summe|gesamt|insgesamt|totaal|somme|итого|"
    r"[合总總小共] *[计計])\s*(?:\(.*\))?[:：]?",
    re.IGNORECASE,
)
_AVERAGE = re.compile(r"(?:average|mean|median|mittelwert|平均值?)[:：]?", re.IGNORECASE)
_FOOTNOTE = re.compile(
    r"(?:sources?|notes?|quelle|备注|注|(?:数据|资料)?来源)\s*[:：]|[*#] |```|\(\d+ rows",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Start:
    """Where a table begins among the first rows of a file, counted from 0."""

    header: int | None
    data: int
    value_columns: frozenset[int]
    """The columns that hold numbers or dates."""
    notes: tuple[Note, ...]


def filled(row: Row) -> list[str]:
    return [cell for cell in map(str.strip, row) if cell]


def find_start(rows: Sequence[Row], header_row: int | None, like: Reading | None) -> Start:
    """The header is the row of words above the columns of numbers."""
    wide = _table_rows(rows)
    if not wide:
        raise InputError("empty_file", "The file is empty.")
    columns = _value_columns([rows[i] for i in wide[len(wide) // 2 :]])
    if header_row is not None and not 0 <= header_row <= len(rows):
        raise InputError("bad_header_row", f"The file has no row {header_row} to take names from.")
    if header_row is None:
        header = _known_header(rows, like)
        header = _guess_header(rows, wide, columns) if header is None else header
    else:
        header = header_row - 1 if header_row else None
    if header is None:
        data = next(i for i, row in enumerate(rows) if i == wide[0] or _tally(row, columns)[0])
    else:
        data = header + 1
    notes = _left_out("title_rows", "above the table", rows[: data if header is None else header])
    if header is None and header_row is None:
        text = "The first row looks like data, so the columns are named column_1, column_2, …"
        notes += (Note("no_header", text),)
    if header is not None and data < len(rows) and _is_units(rows[data], columns, like):
        notes += _left_out("units_row", "of units below the names", [rows[data]])
        data += 1
    return Start(header, data, columns, notes)


def find_footer(
    tail: Sequence[Row], head: Sequence[Row], start: Start, width: int, predicting: bool
) -> tuple[int, tuple[Note, ...]]:
    """How many of the last rows are totals, footnotes or empty. `head` has the first data rows.

    A total that could be a row of data is left for `summaries`, which checks its values.
    """
    labels = Counter(cell for row in head for cell in filled(row)[:1])
    end = cut = len(tail)
    while end and (not filled(row := tail[end - 1]) or width > 1):
        end -= 1
        cells = filled(row)
        if not cells:
            # A lone word could be a row with blanks, unless a gap or a total is above it.
            cut = end if any(map(filled, tail[:end])) or cut == end + 1 else cut
            continue
        among_values = list(map(str.strip, row)).index(cells[0]) in start.value_columns
        lone_word = len(cells) == 1 and is_word(cells[0]) and bool(row[0].strip())
        if labels[cells[0]] > 1 or (predicting and lone_word and not _FOOTNOTE.match(cells[0])):
            break
        if (
            (among_values and (TOTAL.fullmatch(cells[0]) or _AVERAGE.fullmatch(cells[0])))
            or (_AVERAGE.fullmatch(cells[0]) and len(cells) < width and not predicting)
            or (_FOOTNOTE.match(cells[0]) and (len(cells) < width or _all_words(row)))
            or (lone_word and (among_values or len(row) == 1))
        ):
            cut = end
        elif not lone_word:
            break
    footer = tail[cut:]
    return len(footer), _left_out("footer_rows", "of totals or notes below the table", footer)


def _left_out(code: str, where: str, rows: Sequence[Row]) -> tuple[Note, ...]:
    texts = [quoted(" ".join(cells)) for cells in map(filled, rows) if cells]
    text = f"Left out {counted(len(texts), 'row')} {where}: {listed(texts, 3)}."
    return (Note(code, text),) if texts else ()


def _is_value(cell: str) -> bool:
    return _VALUE.fullmatch(cell.strip()) is not None


def is_word(cell: str) -> bool:
    return cell.strip().lower() not in MISSING and not _is_value(cell)


def _tally(row: Row, columns: frozenset[int]) -> tuple[int, int]:
    """How many values and how many words the row has in the given columns."""
    cells = [cell for position, cell in enumerate(row) if position in columns]
    return sum(map(_is_value, cells)), sum(map(is_word, cells))


def _table_rows(rows: Sequence[Row]) -> list[int]:
    """The rows that are full enough to be more than a title or a remark."""
    counts = {i: count for i, row in enumerate(rows) if (count := len(filled(row)))}
    several = [count for count in counts.values() if count > 1]
    if not several:
        return list(counts)
    typical = median_high(several)
    return [
        i
        for i, count in counts.items()
        # The header of an index and one column is ",y".
        if (2 * count > typical or (typical == 2 and not rows[i][0].strip()))
        and not rows[i][0].startswith("# ")
    ] or list(counts)


def _value_columns(rows: Sequence[Row]) -> frozenset[int]:
    balance: Counter[int] = Counter()
    for row in rows[:: 1 + len(rows) // 10]:
        for position, cell in enumerate(row):
            balance[position] += 1 if _is_value(cell) else -is_word(cell)
    return frozenset(position for position, lead in balance.items() if lead > 0)


def _known_header(rows: Sequence[Row], like: Reading | None) -> int | None:
    """The first row that is mostly names from the training file, or has most of them."""
    if like is None:
        return None
    known = {column.name for column in like.columns}
    shared = [len(known.intersection(map(clean_name, row))) for row in rows]
    best = shared.index(max(shared))
    return best if 2 * shared[best] > min(len(known), len(filled(rows[best]))) else None


def _guess_header(rows: Sequence[Row], wide: list[int], columns: frozenset[int]) -> int | None:
    if not columns:
        return wide[0]
    wide = _after_preamble(rows, wide, columns)
    if len(wide) > 1 and _is_numbered_header(rows[wide[0]], rows[wide[1]], columns):
        return wide[0]
    if _is_array_header([rows[i] for i in wide]):
        return wide[0]
    # A header may have numbers among its names, but no later row may.
    above: list[int] = []
    for i in wide:
        values, words = _tally(rows[i], columns)
        if (values and not words) or (above and words <= values and _all_words(rows[above[-1]])):
            break
        if words or not above:
            above.append(i)
    if not above or not _tally(rows[above[-1]], columns)[1]:
        # A header that leaves most columns unnamed, or has only names such as Na and Nd.
        sparse = above[-1] if above else wide[0] - 1
        fits = sparse >= 0 and len(rows[sparse]) == len(rows[wide[0]]) and _all_words(rows[sparse])
        return sparse if fits and len(filled(rows[sparse])) > 1 else None
    header = above.pop()
    while above and above[-1] == header - 1 and _outranks(rows[header - 1], rows[header]):
        header = above.pop()
    return header


def _outranks(upper: Row, lower: Row) -> bool:
    """Of two rows of words the upper has the names, unless it is a remark or names of groups."""
    complete = len(set(filled(upper))) >= len(filled(lower))
    return complete and _all_words(upper) and not upper[0].strip().endswith(":")


def _all_words(row: Row) -> bool:
    return not any(map(_is_value, row))


def _after_preamble(rows: Sequence[Row], wide: list[int], columns: frozenset[int]) -> list[int]:
    """Skip details such as `Rows,40`, which look like data, if a gap and a header follow them."""
    for count, i in enumerate(wide[1:_MOST_PREAMBLE_ROWS], 1):
        after_gap = not filled(rows[i - 1]) and rows[i] != rows[wide[0]] and len(wide) > count + 1
        if after_gap and _tally(rows[i], columns) == (0, len(columns)):
            return wide[count:] if all(is_word(rows[j][0]) for j in wide[:count]) else wide
    return wide


def _is_numbered_header(first: Row, second: Row, columns: frozenset[int]) -> bool:
    """Names that are years, or the 0, 1, 2… that pandas writes for an array."""

    def counts_up(row: Row) -> bool:
        cells = [row[position].strip() for position in sorted(columns) if position < len(row)]
        cells = list(filter(None, cells))
        if all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells):
            return len(cells) > 1 and cells == sorted(set(cells))
        return len(cells) > 2 and cells == [str(number) for number in range(len(cells))]

    has_like_cells = any(re.fullmatch(r"(19|20)\d\d", cell) for cell in second)
    return counts_up(first) and not counts_up(second) and not has_like_cells


def _is_array_header(rows: Sequence[Row]) -> bool:
    """pandas' 0,1 could be data, unless it heads an index or every cell below has decimals."""
    if len(rows) > 1 and rows[0] in (["", "0"], ["", "0", "1"]):
        return all(row[0].isdigit() for row in rows[1:])
    below = [cell for row in rows[1:] for cell in filled(row)]
    return rows[0] == ["0", "1"] and bool(below) and all(re.search("[.,e]", c) for c in below)


def _is_units(row: Row, columns: frozenset[int], like: Reading | None) -> bool:
    """No value anywhere, and known units, dashes, or words over most columns of numbers alone."""
    if filled(row) and not "".join(row).strip("-–—=: "):
        return True
    values, words = _tally(row, columns)
    if values or not words:
        return False
    known = sum(bool(_UNIT.fullmatch(row[j].strip())) for j in columns if j < len(row))
    has_name = any(is_word(cell) for j, cell in enumerate(row) if j not in columns)
    wordy = words > 1 and 2 * words > len(columns)
    return 2 * known >= words or (wordy and not has_name and like is None)
