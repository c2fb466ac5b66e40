"""Output for people and for programs. Users' text cannot steer the terminal."""

import json
import math
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any


def printable(text: str) -> str:
    """Control characters, line breaks among them, are spelled out: `\\x1b`."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def show(lines: Iterable[str]) -> None:
    encoding = sys.stdout.encoding
    for line in lines:
        print(printable(line).encode(encoding, "backslashreplace").decode(encoding))


def show_json(result: dict[str, Any]) -> None:
    print(json.dumps(_without_nan(result), allow_nan=False))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table with its first column to the left and the others to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        others = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        lines.append("  ".join([row[0] + gaps[0], *others]).rstrip())
    return lines


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
