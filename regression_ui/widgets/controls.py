"""Widgets whose values live in the workspace, and so outlast page changes and refreshes.

    degree = controls.slider("Degree", setting("overfitting.degree", 3), 0, 20)

A stored value that the widget does not allow, say from a link or older data, gives way to the
default. Labels and help are Markdown: users' text goes through `text.markdown`. The options of
`select` and `multiselect` are shown literally. Further arguments go to the Streamlit widget.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast, overload

import streamlit as st

from regression_ui.workspace import session

T = TypeVar("T")
N = TypeVar("N", int, float)


@dataclass(frozen=True)
class Binding(Generic[T]):
    """A value, and how to change it. If `save` raises InputError, the page says why."""

    key: str
    value: T
    default: T
    save: Callable[[T], None]

    def widget(self, is_allowed: bool = True) -> dict[str, Any]:
        return session.bind_widget(self.key, self.value if is_allowed else self.default, self.save)


@overload
def setting(name: str, default: T) -> Binding[T]: ...
@overload
def setting(name: str, default: Any, kind: Any) -> Binding[Any]: ...
def setting(name: str, default: Any, kind: Any = None) -> Binding[Any]:
    """The setting `page.name`. Give `kind` where the default's type is too narrow: `str | None`."""
    workspace = session.current()
    value = workspace.setting(name, default, kind)
    return Binding(name, value, default, lambda new: workspace.update_settings({name: new}))


def select(label: str, bound: Binding[T], options: Sequence[T] | Mapping[T, str], **more: Any) -> T:
    """`options` may map each value to its name."""
    names = options if isinstance(options, Mapping) else {option: str(option) for option in options}
    # Streamlit takes None for "nothing chosen" and needs distinct names, so it is given names only.
    values = list(names)
    shown = bound.value if bound.value in names else bound.default
    labels = _distinct([names[value] for value in values])
    widget = session.bind_widget(
        bound.key, labels[values.index(shown)], lambda new: _save(bound, values, labels, new)
    )
    return values[labels.index(st.selectbox(label, labels, **widget, **more))]


def segments(label: str, bound: Binding[T], options: Mapping[T, str], **more: Any) -> T:
    """A few options side by side, as a map from each value to its name."""
    widget = bound.widget(bound.value in options)
    chosen = st.segmented_control(
        label, list(options), format_func=options.__getitem__, required=True, **widget, **more
    )
    return cast(T, chosen)


def multiselect(
    label: str, bound: Binding[list[str]], options: Sequence[str] | Mapping[str, str], **more: Any
) -> list[str]:
    if isinstance(options, Mapping):
        more["format_func"] = options.__getitem__
    widget = bound.widget(set(bound.value) <= set(options))
    return cast(list[str], st.multiselect(label, list(options), **widget, **more))


def toggle(label: str, bound: Binding[bool], **more: Any) -> bool:
    return st.toggle(label, **bound.widget(), **more)


def slider(label: str, bound: Binding[N], low: N, high: N, **more: Any) -> N:
    return cast(N, st.slider(label, low, high, **bound.widget(low <= bound.value <= high), **more))


def number(
    label: str, bound: Binding[Any], low: N | None = None, high: N | None = None, **more: Any
) -> Any:
    """With a default of None it starts empty, and may be emptied again."""
    value = bound.value
    allowed = value is None or ((low is None or low <= value) and (high is None or value <= high))
    if bound.default is None:
        more["value"] = None
    return st.number_input(label, low, high, **bound.widget(allowed), **more)


def text(label: str, bound: Binding[str], **more: Any) -> str:
    return cast(str, st.text_input(label, **bound.widget(), **more))


def button(label: str, change: Callable[..., object], *arguments: Any, **more: Any) -> bool:
    """Calls `change(*arguments)` before the next run. If it is refused, the page says why."""
    return st.button(label, on_click=session.current().attempt, args=(change, *arguments), **more)


@contextmanager
def popover(label: str, **more: Any) -> Iterator[None]:
    with st.popover(label, **more), session.folded():
        yield


def _save(bound: Binding[T], values: list[T], labels: list[str], label: str) -> None:
    if label in labels:
        bound.save(values[labels.index(label)])


def _distinct(labels: list[str]) -> list[str]:
    seen: dict[str, None] = {}
    for label in labels:
        while label in seen:
            label += " "
        seen[label] = None
    return list(seen)
