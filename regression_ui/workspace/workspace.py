"""The changes that can be made to a workspace. One that fails leaves it as it was."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar, cast

import msgspec

from regression_core import Form, InputError, ModelSpec, Preparation, Problem, Split, Table
from regression_ui.workspace.contents import (
    Contents,
    ExampleChoice,
    KeptModel,
    Source,
    Upload,
    Work,
)

T = TypeVar("T")
FIRST_EXAMPLE = ExampleChoice("sine")
MOST_KEPT = 30


class Workspace:
    """`contents` is replaced whole on every change, so holding on to it takes a snapshot."""

    def __init__(self, contents: Contents | None = None) -> None:
        if contents is None:
            source = Source.of_example(FIRST_EXAMPLE)
            contents = Contents(Work(source, source.first_preparation()))
        self.contents = contents
        self.problem = _problem_of(contents.work)
        self.upload: Upload | None = None
        self.complaint: str | None = None
        """Why the last change made from a control was refused, until a page has shown it."""
        self.on_change: Callable[[Contents], None] = lambda contents: None

    @property
    def source(self) -> Source:
        return self.contents.work.source

    @property
    def preparation(self) -> Preparation:
        return self.contents.work.preparation

    @property
    def kept(self) -> tuple[KeptModel, ...]:
        return self.contents.kept

    @property
    def excluded(self) -> tuple[int, ...]:
        return tuple(sorted({row for step in self.contents.work.exclusions for row in step}))

    @property
    def form(self) -> Form:
        """The linear model of the prepared features, which each page varies."""
        return replace(self.problem.form, excluded=self.excluded)

    def attempt(self, change: Callable[..., object], *arguments: Any) -> None:
        """For a control's callback, which has no place on the page to show an error."""
        try:
            change(*arguments)
        except InputError as error:
            self.complaint = str(error)

    def replace_contents(self, contents: Contents) -> None:
        old, new = self.contents.work, contents.work
        if new.source is not old.source or new.preparation != old.preparation:
            problem = _problem_of(new)
            self.problem.memo.clear()
            self.problem = problem
        if new.source is not old.source:
            self.upload = None
        self.contents = contents
        self.on_change(contents)

    # The data

    def load(self, source: Source) -> None:
        """Start on new data. The user's own is set aside, not lost, when an example replaces it."""
        self.resume(Work(source, source.first_preparation()))

    def resume(self, work: Work) -> None:
        own = self.contents.own_work if self.source.choice else self.contents.work
        self.replace_contents(Contents(work, own if work.source.choice else None, self.kept))

    def revise(self, source: Source) -> None:
        """Take another reading or draw of the same data, keeping the choices that still apply."""
        work = self.contents.work
        same_rows = source.identity == work.source.identity
        exclusions = work.exclusions if same_rows else ()
        try:
            self._change(source=source, exclusions=exclusions, unedited=None)
        except InputError:
            self.resume(Work(source, source.first_preparation(), settings=work.settings))

    def prepare(self, **changes: Any) -> None:
        """Change fields of the preparation."""
        preparation, source = replace(self.preparation, **changes), self.source
        unedited = self.contents.work.unedited
        borrowed = unedited and unedited.preparation.split.kind != "file"
        if borrowed and source.test and preparation.split.kind != "file":
            # These test rows were only set apart while points were moved. They rejoin the table.
            whole = replace(source.table, frame=self.problem.frame.sort_index())
            source = replace(source, table=whole, test=None)
        self._change(source=source, preparation=preparation)

    def use_test_table(self, test: Table, file: bytes) -> None:
        split = replace(self.preparation.split, kind="file", column=None)
        source = replace(self.source, test=test, test_file=file)
        self._change(source=source, preparation=replace(self.preparation, split=split))

    def edit_training_rows(self, train: Table) -> None:
        """Replace the training rows. The test rows stay as they are, so no row changes sides."""
        work, problem, test = self.contents.work, self.problem, None
        if len(problem.rows.test):
            test = replace(train, frame=problem.frame.iloc[problem.rows.test])
        split = Split("file" if test else "none", seed=work.preparation.split.seed)
        self._change(
            source=replace(work.source, table=train, test=test),
            preparation=replace(work.preparation, features=problem.form.features, split=split),
            unedited=work.unedited or work,
        )

    def restore_points(self) -> None:
        if unedited := self.contents.work.unedited:
            self.resume(replace(unedited, settings=self.contents.work.settings))

    def exclude(self, row_numbers: Iterable[int]) -> None:
        """Stop training on some rows. They are still scored, so test rows cannot be among them."""
        problem, step = self.problem, tuple(sorted(set(row_numbers) - set(self.excluded)))
        training = problem.frame.index[problem.rows.train]
        if training.isin(step).sum() < len(step):
            raise InputError("exclude", "Only training rows can be excluded.")
        if (~training.isin(step + self.excluded)).sum() < 3:
            raise InputError("exclude", "At least 3 training rows must be left.")
        if step:
            self._change(exclusions=(*self.contents.work.exclusions, step))

    def undo_exclusion(self) -> None:
        self._change(exclusions=self.contents.work.exclusions[:-1])

    # The pages' settings

    def setting(self, name: str, default: T, kind: Any = None) -> T:
        """A stored value if it has the type `kind` (by default, that of `default`)."""
        with suppress(KeyError, msgspec.ValidationError):
            stored = self.contents.work.settings[name]
            return cast(T, msgspec.convert(stored, kind or type(default)))
        return default

    def page_settings(self, page: str) -> dict[str, Any]:
        settings = self.contents.work.settings
        return {name: value for name, value in settings.items() if name.startswith(f"{page}.")}

    def update_settings(self, values: dict[str, Any], resetting: str | None = None) -> None:
        """Store some values; with `resetting`, after forgetting all those of that page."""
        forgotten = self.page_settings(resetting) if resetting else {}
        others = {k: v for k, v in self.contents.work.settings.items() if k not in forgotten}
        self._change(settings=others | msgspec.to_builtins(values))

    # The kept models

    def keep(self, name: str, spec: ModelSpec, page: str | None = None) -> None:
        if self.is_kept(spec):
            return
        if len(self.kept) >= MOST_KEPT:
            raise InputError("kept", f"At most {MOST_KEPT} models can be kept. Remove one first.")
        settings = self.page_settings(page) if page else {}
        model = KeptModel(self._unused_name(name), spec, page, settings, self.source.identity)
        self._keep_only((*self.kept, model))

    def is_kept(self, spec: ModelSpec) -> bool:
        return any(model.spec == spec and not self.has_stale_rows(model) for model in self.kept)

    def has_stale_rows(self, model: KeptModel) -> bool:
        """Whether it excludes rows of some other table, and so cannot be fitted on this one."""
        return bool(model.spec.form.excluded) and model.source != self.source.identity

    def rename(self, old: str, wanted: str) -> str:
        """Returns the name that the model now has."""
        wanted = " ".join(wanted.split())
        new = old if wanted in ("", old) else self._unused_name(wanted)
        self._keep_only(replace(m, name=new) if m.name == old else m for m in self.kept)
        return new

    def remove(self, name: str) -> None:
        self._keep_only(model for model in self.kept if model.name != name)

    def reopen(self, model: KeptModel) -> None:
        """Put its page's controls, and the excluded rows, back as they were when it was kept."""
        if (excluded := model.spec.form.excluded) != self.excluded and not self.has_stale_rows(
            model
        ):
            self._change(exclusions=(excluded,) if excluded else ())
        self.update_settings(dict(model.settings), resetting=model.page)

    def _unused_name(self, name: str) -> str:
        taken = {model.name for model in self.kept}
        numbered = (f"{name} ({number})" for number in range(2, len(taken) + 3))
        return next(option for option in (name, *numbered) if option not in taken)

    def _keep_only(self, kept: Iterable[KeptModel]) -> None:
        self.replace_contents(replace(self.contents, kept=tuple(kept)))

    def _change(self, **changes: Any) -> None:
        self.replace_contents(replace(self.contents, work=replace(self.contents.work, **changes)))


def _problem_of(work: Work) -> Problem:
    return Problem(work.source.table, work.preparation, work.source.test)
