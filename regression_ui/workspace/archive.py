"""A whole workspace as one file: a zip of JSON, Parquet and the uploads. There is no pickle in it.

The records below, and the requests inside them, are the format. A test opens a file of each
released version, so a change to their fields needs a default or a migration.
"""

import io
import zipfile
import zlib
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import pandas as pd

from regression_core import InputError, Note, Preparation, ReadOptions, Table
from regression_core.examples import CATALOGUE
from regression_core.limits import MAX_FILE_BYTES
from regression_core.table import Reading
from regression_core.table.assemble import assemble
from regression_core.table.frames import read_parquet
from regression_ui.workspace.contents import Contents, ExampleChoice, KeptModel, Source, Work
from regression_ui.workspace.workspace import MOST_KEPT

ENDING = ".workspace"
_FORMAT, _VERSION = "regression-explorer-workspace", 1
_INDEX = "workspace.json"
_MOST_INDEX_BYTES = 16 * 2**20
_DAMAGE = (msgspec.DecodeError, zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError)


@dataclass(frozen=True)
class _Header:
    format: str
    version: int


@dataclass(frozen=True)
class _SavedTable:
    name: str
    member: str
    """Parquet: the row numbers, then the `columns`, named by position."""
    columns: tuple[str, ...]
    reading: Reading
    notes: tuple[Note, ...]
    upload: str | None


@dataclass(frozen=True)
class _SavedWork:
    table: _SavedTable
    test: _SavedTable | None
    example: ExampleChoice | None
    options: ReadOptions
    typed: bool
    identity: str
    preparation: Preparation
    exclusions: tuple[tuple[int, ...], ...]
    settings: dict[str, Any]
    unedited: "_SavedWork | None"


@dataclass(frozen=True)
class _Saved(_Header):
    work: _SavedWork
    own_work: _SavedWork | None
    kept: tuple[KeptModel, ...]


def refusal(contents: Contents) -> str | None:
    """Why this workspace cannot be saved, if it cannot: the file would be too large to reopen."""
    if sum(contents.sizes().values()) <= 0.9 * MAX_FILE_BYTES:
        return None
    return f"This data is too large to save: a file holds at most {MAX_FILE_BYTES >> 20} MB."


def save(contents: Contents) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        work = _save_work(zipped, "current", contents.work)
        own = _save_work(zipped, "own", contents.own_work) if contents.own_work else None
        index = msgspec.json.encode(_Saved(_FORMAT, _VERSION, work, own, contents.kept))
        zipped.writestr(_INDEX, msgspec.json.format(index))
    return file.getvalue()


def load(data: bytes) -> Contents:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            saved = _read_index(zipped)
            own = _load_work(zipped, saved.own_work) if saved.own_work else None
            return Contents(_load_work(zipped, saved.work), own, saved.kept[:MOST_KEPT])
    except _DAMAGE as error:
        raise _damaged() from error


def _save_work(zipped: zipfile.ZipFile, folder: str, work: Work) -> _SavedWork:
    source = work.source
    return _SavedWork(
        table=_save_table(zipped, f"{folder}/table", source.table, source.file),
        test=_save_table(zipped, f"{folder}/test", source.test, source.test_file)
        if source.test
        else None,
        example=source.choice,
        options=source.options,
        typed=source.typed,
        identity=source.identity,
        preparation=work.preparation,
        exclusions=work.exclusions,
        settings=dict(work.settings),
        unedited=_save_work(zipped, f"{folder}/unedited", work.unedited) if work.unedited else None,
    )


def _save_table(
    zipped: zipfile.ZipFile, stem: str, table: Table, file: bytes | None
) -> _SavedTable:
    positions = [str(position) for position in range(len(table.columns))]
    frame = table.frame.set_axis(positions, axis="columns").reset_index(names="row")
    member, upload = f"{stem}.parquet", f"{stem}.upload" if file else None
    zipped.writestr(member, frame.to_parquet(index=False), zipfile.ZIP_STORED)
    if upload and file:
        zipped.writestr(upload, file)
    columns = tuple(table.columns)
    return _SavedTable(table.name, member, columns, table.reading, table.notes, upload)


def _read_index(zipped: zipfile.ZipFile) -> _Saved:
    too_large = sum(member.file_size for member in zipped.infolist()) > MAX_FILE_BYTES
    if too_large or zipped.getinfo(_INDEX).file_size > _MOST_INDEX_BYTES:
        message = f"Unpacked, the workspace is over the limit of {MAX_FILE_BYTES >> 20} MB."
        raise InputError("too_large", message)
    index = zipped.read(_INDEX)
    header = msgspec.json.decode(index, type=_Header)
    if header.format != _FORMAT:
        raise _damaged()
    if header.version > _VERSION:
        message = (
            f"This workspace has format {header.version}, from a newer release. Upgrade first."
        )
        raise InputError("newer_workspace", message)
    return msgspec.json.decode(index, type=_Saved)


def _load_work(zipped: zipfile.ZipFile, saved: _SavedWork) -> Work:
    source = Source(
        table=_load_table(zipped, saved.table),
        test=_load_table(zipped, saved.test) if saved.test else None,
        choice=saved.example,
        file=_read_upload(zipped, saved.table),
        test_file=_read_upload(zipped, saved.test),
        options=saved.options,
        typed=saved.typed,
        identity=saved.identity,
    )
    if saved.example and CATALOGUE[saved.example.key].generated:
        # A true curve is a formula, which is the program's and not the file's.
        source = replace(source, example=Source.of_example(saved.example).example)
    unedited = (
        _load_work(zipped, replace(saved.unedited, unedited=None)) if saved.unedited else None
    )
    return Work(source, saved.preparation, saved.exclusions, saved.settings, unedited)


def _load_table(zipped: zipfile.ZipFile, saved: _SavedTable) -> Table:
    # Typed by the reader, like any upload, so that an edited file cannot break a Table's rules.
    typed, _, _ = assemble(
        read_parquet(zipped.read(saved.member), ReadOptions(), None), ReadOptions(), None
    )
    numbers = typed.pop("row")
    names_fit = len(set(saved.columns)) == len(saved.columns) == typed.shape[1]
    if not names_fit or numbers.dtype.kind != "f" or not numbers.between(1, 2**53).all():
        raise _damaged()
    frame = typed.set_axis(list(saved.columns), axis="columns")
    frame.index = pd.Index(numbers.to_numpy(dtype="int64"))
    return Table(saved.name, frame, saved.reading, saved.notes)


def _read_upload(zipped: zipfile.ZipFile, saved: _SavedTable | None) -> bytes | None:
    return zipped.read(saved.upload) if saved and saved.upload else None


def _damaged() -> InputError:
    return InputError("damaged_workspace", "This is not a workspace file, or it is damaged.")
