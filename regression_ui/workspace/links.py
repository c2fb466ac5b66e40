"""An example and a page's settings, as the query of a URL. The user's own data never gets one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from regression_core import InputError, Preparation
from regression_core.examples import CATALOGUE
from regression_ui.workspace.contents import ExampleChoice, Source, Work
from regression_ui.workspace.workspace import Workspace


def link_of(workspace: Workspace, page: str) -> dict[str, str]:
    work = workspace.contents.work.unedited or workspace.contents.work
    choice = work.source.choice
    if choice is None or CATALOGUE[choice.key].download:
        return {}
    values = {f"example.{name}": value for name, value in _changes(choice, ExampleChoice(""))}
    values = {"example": values.pop("example.key")} | values
    first = work.source.first_preparation()
    values |= {f"data.{name}": value for name, value in _changes(work.preparation, first)}
    if work.exclusions:
        values["excluded"] = work.exclusions
    for name, value in workspace.page_settings(page).items():
        values[name.removeprefix(f"{page}.")] = value
    return {name: _written(value) for name, value in values.items()}


def follow_link(workspace: Workspace, page: str, query: Mapping[str, str]) -> None:
    """Open what a link describes, unless it is already open, as it is after a refresh."""
    if "example" not in query or dict(query) == link_of(workspace, page):
        return
    values = {name: _parsed(text) for name, text in query.items()}
    try:
        choice = {"key": values.pop("example")} | _take(values, "example.")
        work = _example_work(msgspec.convert(choice, ExampleChoice), _take(values, "data."))
        exclusions = msgspec.convert(values.pop("excluded", ()), tuple[tuple[int, ...], ...])
    except msgspec.ValidationError as error:
        raise InputError("bad_link", f"This link is damaged: {error}") from None
    settings = {f"{page}.{name}": value for name, value in values.items()}
    if workspace.source.choice == work.source.choice:
        # The link speaks for one page, and the visitor's choices on the others stand.
        mine, here = workspace.contents.work.settings, workspace.page_settings(page)
        settings |= {name: value for name, value in mine.items() if name not in here}
    workspace.resume(replace(work, exclusions=exclusions, settings=settings))


def _example_work(choice: ExampleChoice, changes: dict[str, Any]) -> Work:
    if choice.key in CATALOGUE and CATALOGUE[choice.key].download:
        raise InputError(
            "bad_link", "A link cannot start a download. Choose that example yourself."
        )
    source = Source.of_example(choice)
    fields = msgspec.to_builtins(source.first_preparation()) | changes
    return Work(source, msgspec.convert(fields, Preparation))


def _changes(value: object, default: object) -> list[tuple[str, Any]]:
    return [(name, item) for name, item in vars(value).items() if item != getattr(default, name)]


def _take(values: dict[str, Any], prefix: str) -> dict[str, Any]:
    names = [name for name in values if name.startswith(prefix)]
    return {name.removeprefix(prefix): values.pop(name) for name in names}


def _written(value: Any) -> str:
    """JSON, but a word needs no quotes."""
    if isinstance(value, str) and _parsed(value) == value:
        return value
    return msgspec.json.encode(value).decode()


def _parsed(text: str) -> Any:
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(text)
    return text
