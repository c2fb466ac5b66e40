"""A cache that is bounded in bytes and lives only as long as its owner."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from threading import Lock
from typing import Any, TypeVar, cast

from regression_core.cores import one_blas_thread

T = TypeVar("T")

# Charged for every entry, so that many small ones cannot pile up either.
_SHARE_OF_BUDGET = 1 / 256


class Memo:
    """Remembers results by key, and forgets the least recently used first.

    All heavy work is remembered, so this is also where it is kept to one BLAS thread.
    """

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._lock = Lock()
        self.held_bytes = 0

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return cast(T, self._entries[key][0])
        with one_blas_thread:
            value = compute()
        size = footprint(value)
        with self._lock:
            if key not in self._entries:
                self._entries[key] = value, size
                self.held_bytes += size
            while len(self._entries) > 1 and self._charged() > self._budget:
                self.held_bytes -= self._entries.popitem(last=False)[1][1]
        return value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.held_bytes = 0

    def _charged(self) -> float:
        return self.held_bytes + len(self._entries) * self._budget * _SHARE_OF_BUDGET


def footprint(value: object) -> int:
    """Roughly the bytes of the arrays in a result."""
    if hasattr(value, "nbytes"):
        return int(value.nbytes)
    if isinstance(value, str | bytes):
        return len(value)
    if isinstance(value, dict):
        return footprint(list(value.values()))
    if is_dataclass(value):
        return footprint(vars(value))
    if isinstance(value, tuple | list) and value:
        # The items of a long sequence are alike.
        looked_at = value[:32]
        return sum(map(footprint, looked_at)) * len(value) // len(looked_at)
    return 8
