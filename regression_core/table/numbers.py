"""Numbers as people write them: decimal commas, thousands marks, currency, percent, blanks."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Floats
from regression_core.notes import InputError
from regression_core.table.grid import quoted
from regression_core.table.reading import Reading

PLAIN_NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"

_MISSING_WORDS = (
    "? ?? - -- --- – — − . .. ... … / \\n na n/a n.a. n.a n.d. nd k.a. nan -nan nat <na> null "
    "(null) nil none missing #n/a #nv #div/0! #value! #ref! #name? #num! #null! 无 無 缺失 暂无"
)
MISSING = frozenset(["", *_MISSING_WORDS.split()])
"""In lower case. They mean "missing" only among numbers or dates: `NA` may be North America."""

COMMON_MISSING = ("", "?", "-", ".", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null")
_CURRENCY = "$€£¥₹₩₽元"
_NUMBER_LIKE = re.compile(rf"[-+−(\s{_CURRENCY}]*([\d.,' ]*\d)(?:[eE][+-]?\d+)?[-)%\s{_CURRENCY}]*")
_MONTH = re.compile(r"\s*(?:0?[1-9]|1[0-2])\.(?:19|20)\d\d\s*")


@dataclass(frozen=True)
class Repair:
    """A replacement that brings a cell closer to `PLAIN_NUMBER`, in the syntax of re and RE2."""

    sign: str
    """A pattern for one character, without which there is nothing to repair."""
    pattern: str
    replacement: str
    only: str | None = None
    """A pattern that the whole cell must match."""


def repairs(decimal: str) -> dict[str, Repair]:
    """In order. The generated loading code replays those that a column needed."""
    group = "[,'’ ]" if decimal == "." else "[.'’ ]"
    # Groups of three, or the Indian 12,34,567.
    whole = f"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}}"
    steps = {
        "minus": Repair("[−–]", "[−–]", "-"),
        "currency": Repair(f"[{_CURRENCY}]", f" *(?:US|R)?[{_CURRENCY}] *", ""),
        "brackets": Repair(r"\(", r"^\(([0-9].*)\)$", r"-\1"),
        "trailing_minus": Repair(r"-(?:\n|$)", "^([0-9].*)-$", r"-\1"),
        "thousands": Repair(group, group, "", f"[+-]?(?:{whole})(?:[{decimal}][0-9]*)? ?%?"),
        # As an exponent, so that 0.7% is rounded once, like 0.007.
        "percent": Repair("%", " ?%$", "e-2"),
    }
    if decimal == ",":
        steps["point"] = Repair(r"\.", r"\.", "?")
        steps["comma"] = Repair(",", ",", ".")
    return steps


def plain_numbers(cells: pa.Array, decimal: str) -> tuple[Floats, list[str]] | None:
    """The short way, for bare numbers and the usual blanks. Also returns the blanks met."""
    absent = pc.is_in(cells, pa.array(COMMON_MISSING))
    present = pc.if_else(absent, None, cells)
    if decimal == ",":
        present = pc.replace_substring(pc.replace_substring(present, ".", "?"), ",", ".")
    try:
        # A cast does not stop at its first failure, so try a few cells first.
        present[:20].cast(pa.float64())
        values = present.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    if np.isfinite(values).sum() + present.null_count < len(values):
        return None
    return values, pc.unique(cells.filter(absent)).to_pylist()


def parse_numbers(cells: pa.Array, decimal: str) -> tuple[Floats, list[str]]:
    """Trimmed cells as numbers, NaN where they are none, and the repairs that were needed."""
    needed = []
    whole = _joined(cells)
    # NFKC reads full-width digits and no-break spaces, but would make 10² a hundred and two.
    if _holds(whole, r"[^\x00-\x7f]") and not _holds(whole, "[²³¹⁰⁴-⁹]"):
        normal = pc.utf8_normalize(cells, "NFKC")
        if not normal.equals(cells):
            cells, whole, needed = normal, _joined(normal), ["wide"]
    for name, repair in repairs(decimal).items():
        if not _holds(whole, repair.sign):
            continue
        mended = pc.replace_substring_regex(cells, repair.pattern, repair.replacement)
        if repair.only:
            mended = pc.if_else(matches(cells, repair.only), mended, cells)
        if not mended.equals(cells):
            cells = mended
            needed.append(name)
    numbers = pc.if_else(matches(cells, f"{PLAIN_NUMBER}|[+-]?(?i:inf|infinity|∞)"), cells, None)
    numbers = pc.replace_substring(numbers, "∞", "inf").cast(pa.float64())
    return numbers.to_numpy(zero_copy_only=False, writable=True), needed


def matches(cells: pa.Array, pattern: str) -> pa.Array:
    return pc.match_substring_regex(cells, f"^(?:{pattern})$")


def _joined(cells: pa.Array) -> pa.Array:
    """One long string, which is far quicker to search than its cells are."""
    return pc.binary_join(pa.ListArray.from_arrays([0, len(cells)], cells), "\n")


def _holds(whole: pa.Array, pattern: str) -> bool:
    return bool(pc.match_substring_regex(whole, pattern)[0].as_py())


def numeric_codes(spellings: Iterable[str]) -> dict[str, float]:
    """The spellings of "missing" that are numbers, so that -200 also matches -200.0."""
    pointed = {spelling: spelling.replace(",", ".") for spelling in spellings}
    return {key: float(text) for key, text in pointed.items() if re.fullmatch(PLAIN_NUMBER, text)}


def decimal_evidence(cells: Iterable[str]) -> tuple[str | None, str | None]:
    """The decimal mark that most cells prove, if any, and a cell such as 1,234 that fits both."""
    shapes = {
        mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:[{other}' ]\d{{2,3}})*[{other}' ]\d{{3}})"
                         rf"(?:[{mark}]\d+)?")
        for mark, other in (".,", ",.")
    }  # fmt: skip
    votes: Counter[str] = Counter()
    doubtful = None
    for cell in cells:
        if _MONTH.fullmatch(cell):
            continue
        if ("." in cell or "," in cell) and (number := _NUMBER_LIKE.fullmatch(cell)):
            fits = [mark for mark, shape in shapes.items() if shape.fullmatch(number[1])]
            if len(fits) == 1:
                votes[fits[0]] += 1
            elif fits and (doubtful is None or ("," in cell and "," not in doubtful)):
                doubtful = cell
    return max(votes, key=votes.__getitem__, default=None), doubtful


def trained_decimal(like: Reading | None, separator: str | None) -> str | None:
    """The training file's mark, unless a change of separator speaks for the other one."""
    if like is None:
        return None
    at_odds = (separator, like.decimal) in ((",", ","), (";", "."))
    return None if at_odds and separator != like.separator else like.decimal


def _crosses_a_thousand(cells: pa.Array) -> bool:
    """Whether the column has both the likes of 980 and of 1.020."""
    shapes = (rf"\D*[1-9]{digits}\D*" for digits in (r"\d\d", r"\d?\.\d{3}"))
    return all(pc.any(matches(cells, shape)).as_py() for shape in shapes)


def choose_decimal(columns: Iterable[pa.Array], separator: str | None, like: Reading | None) -> str:
    """The file's one decimal mark. The training file's settles a doubt."""
    columns = list(columns)
    marked = (cells.filter(pc.match_substring_regex(cells, r"[.,]\d")) for cells in columns)
    sample = (cell for cells in marked for cell in cells[:: 1 + len(cells) // 500].to_pylist())
    proven, doubtful = decimal_evidence(sample)
    if mark := proven or trained_decimal(like, separator):
        return mark
    # 1.234 is in doubt only beside 980, or semicolons, the sign of a country with decimal commas.
    if doubtful and (
        "," in doubtful
        or separator == ";"
        or (separator != "," and any(map(_crosses_a_thousand, columns)))
    ):
        raise InputError(
            "ambiguous_decimal",
            f"The mark in {quoted(doubtful)} may set off decimals or thousands, and no other "
            'number in the file tells which. Set the decimal mark to "." or ",".',
        )
    return "."
