"""Column names: ours, which are clean and unique, and those that pandas would give."""

import unicodedata
from collections import Counter

from regression_core.notes import Note, listed
from regression_core.table.grid import quoted


def clean_name(written: str) -> str:
    return unicodedata.normalize("NFC", written.replace("\ufeff", "").strip())


def unique_names(header: list[str]) -> list[str]:
    """An empty or repeated name gets its column's number: `column_1`, `x_3`."""
    cleaned = [clean_name(written) for written in header]
    reserved = set(cleaned)
    names: dict[str, None] = {}
    for number, name in enumerate(cleaned, 1):
        if not name or name in names:
            name = f"{name or 'column'}_{number}"
            while name in reserved or name in names:
                name += "_"
        names[name] = None
    return list(names)


def pandas_names(header: list[str]) -> list[str]:
    """`Unnamed: 0` for an empty name, `x.1` for a repeated one; padding is kept."""
    names = [written or f"Unnamed: {position}" for position, written in enumerate(header)]
    taken = set(names)
    repeats: Counter[str] = Counter()
    for position, name in enumerate(names):
        if repeats[name]:
            while f"{name}.{repeats[name]}" in taken:
                repeats[name] += 1
            names[position] = f"{name}.{repeats[name]}"
        repeats[name] += 1
    return names


def renaming_notes(header: list[str], names: list[str]) -> list[Note]:
    changed = [quoted(n) for raw, n in zip(header, names, strict=True) if clean_name(raw) != n]
    if not changed or not any(header):
        return []
    return [Note("renamed_columns", f"Empty or repeated names became {listed(changed)}.")]
