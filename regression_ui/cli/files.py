"""Reading the files that a command names, and writing its own whole or not at all."""

import os
import secrets
import shutil
from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from regression_core import InputError, ReadOptions, Table, read_table
from regression_core.table import Reading
from regression_core.table.grid import refuse_if_large


def read_bytes(path: str) -> bytes:
    refuse_if_large(Path(path).stat().st_size, f"{path} is")
    return Path(path).read_bytes()


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(
        encoding=arguments.encoding,
        separator=arguments.separator,
        decimal=arguments.decimal,
        sheet=arguments.sheet,
        header_row=arguments.header_row,
        keep_footer=arguments.keep_footer,
        day_first=arguments.day_first,
        na=arguments.na,
        text_columns=arguments.text,
        number_columns=arguments.number,
    )


def open_table(path: str, arguments: Namespace, like: Reading | None = None) -> Table:
    return read_table(read_bytes(path), path, read_options(arguments), like=like)


def check_outputs(outputs: Sequence[str], inputs: Sequence[str]) -> None:
    """Before any work is done, so that a slip costs no time."""
    for path in map(Path, outputs):
        real = Path(os.path.realpath(path))
        if real.exists() and any(map(real.samefile, inputs)):
            reason = "it is an input file"
        elif not real.parent.is_dir():
            reason = "its folder does not exist"
        elif real.exists() and not real.is_file():
            reason = "it is not an ordinary file"
        elif not all(os.access(p, os.W_OK) for p in (real, real.parent) if p.exists()):
            reason = "permission is denied"
        else:
            continue
        raise InputError("bad_output", f"Cannot write {path}: {reason}.")


def write_all(contents: Mapping[str, bytes]) -> None:
    """Every file is written in full beside its place before any takes that place."""
    drafts: dict[Path, Path] = {}
    try:
        for name, data in contents.items():
            path = Path(os.path.realpath(name))
            draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
            with draft.open("xb") as file:
                drafts[draft] = path
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
        for draft, path in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
