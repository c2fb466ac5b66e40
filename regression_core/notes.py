"""What the core tells people: notes beside a result, and errors in place of one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

Progress = Callable[[float], None]
"""Called now and then with the share of the work done. It may raise, to abandon the work."""


def ignore_progress(done: float) -> None:
    """The `Progress` of a caller who is not watching."""


def part_of(progress: Progress, index: int, count: int) -> Progress:
    """The `Progress` of one of `count` equal parts of the work."""
    return lambda done: progress((index + done) / count)


@dataclass(frozen=True)
class Note:
    """A plain-text sentence for people, with a stable code for programs."""

    code: str
    text: str


class InputError(ValueError):
    """The data or the request cannot give a result. The message names the cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def counted(number: int, noun: str) -> str:
    """`1 row`, `2,930 rows`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], most: int = 6) -> str:
    """`a, b and c`, cut short as `a, b and 7 more`."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
