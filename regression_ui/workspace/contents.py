"""The inputs that a workspace holds. Every result is derived from them, and none is stored."""

import uuid
from dataclasses import dataclass, field
from typing import Any

from regression_core import ModelSpec, Preparation, ReadOptions, Split, Table
from regression_core.design.defaults import guess_label, guess_target
from regression_core.examples import CATALOGUE, Example, load_example

Settings = dict[str, Any]
"""The values of the controls that the user has touched, as JSON types, by `page.name`."""


@dataclass(frozen=True)
class ExampleChoice:
    key: str
    rows: int | None = None
    noise: float | None = None
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Source:
    """A table and where it came from: an example, a file, or the keyboard."""

    table: Table
    test: Table | None = None
    choice: ExampleChoice | None = None
    example: Example | None = None
    file: bytes | None = None
    """The upload itself, so that it can be read again with other `options`."""
    test_file: bytes | None = None
    options: ReadOptions = field(default_factory=ReadOptions)
    typed: bool = False
    identity: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Two sources with one identity mean the same rows by the same row numbers."""

    @classmethod
    def of_example(cls, choice: ExampleChoice) -> "Source":
        example = load_example(choice.key, choice.rows, choice.noise, choice.seed)
        return cls(example.table, example.test, choice, example, identity=repr(choice))

    @property
    def is_editable(self) -> bool:
        """Uploaded data is never altered."""
        return self.typed or self.choice is not None

    def first_preparation(self) -> Preparation:
        split = Split("file" if self.test else "random")
        if self.choice:
            entry = CATALOGUE[self.choice.key]
            return Preparation(entry.target, entry.features, split=split)
        return Preparation(guess_target(self.table), label=guess_label(self.table), split=split)


@dataclass(frozen=True, eq=False)
class Upload:
    """A file that is waiting to be read or, with a `refusal`, for other options."""

    name: str
    data: bytes
    options: ReadOptions = field(default_factory=ReadOptions)
    typed: bool = False
    refusal: str | None = None


@dataclass(frozen=True, eq=False)
class Work:
    """One source, and every choice that was made about it."""

    source: Source
    preparation: Preparation
    exclusions: tuple[tuple[int, ...], ...] = ()
    """The row numbers excluded from training, one tuple for each step that can be undone."""
    settings: Settings = field(default_factory=dict)
    unedited: "Work | None" = None
    """As it was before points were moved on the chart."""


@dataclass(frozen=True)
class KeptModel:
    """A recipe, not a result: it is fitted afresh on whatever data and split are current."""

    name: str
    spec: ModelSpec
    page: str | None = None
    settings: Settings = field(default_factory=dict)
    """Those of its page, for reopening it there."""
    source: str = ""
    """The identity of the source whose row numbers `spec.form.excluded` means."""


@dataclass(frozen=True, eq=False)
class Contents:
    work: Work
    own_work: Work | None = None
    """The user's own data, set aside while an example is open."""
    kept: tuple[KeptModel, ...] = ()

    def sizes(self) -> dict[int, int]:
        """The bytes of each table and file, by identity: workspaces can share them."""
        works = filter(None, (self.work, self.work.unedited, self.own_work))
        parts = [part for work in works for part in vars(work.source).values()]
        tables = {id(table): _size(table) for table in parts if isinstance(table, Table)}
        return tables | {id(file): len(file) for file in parts if isinstance(file, bytes)}


def _size(table: Table) -> int:
    return table.memo.get(_size, lambda: int(table.frame.memory_usage().sum()))
