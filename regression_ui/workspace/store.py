"""Workspaces that outlast a browser refresh: in memory only, bounded, and expiring."""

import secrets
import threading
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass

from regression_ui.workspace.contents import Contents
from regression_ui.workspace.workspace import Workspace

LIFETIME_SECONDS = 3600
MOST_BYTES = 2 * 2**30
MOST_CLOSED = 200


@dataclass
class _Entry:
    contents: Contents
    workspace: weakref.ref[Workspace]
    last_used: float


class Store:
    """Each browser tab has a secret token of its own, and a refreshed page shows its last one.

    The new page gets a snapshot and a new token. So two tabs never share a workspace, and only
    inputs are held for a closed one: its results are freed with its session.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._entries: dict[str, _Entry] = {}
        self._lock = threading.Lock()

    def open(self, last_token: str | None) -> tuple[str, Workspace]:
        self.sweep()
        last = self._entries.get(last_token or "")
        token, workspace = secrets.token_urlsafe(32), Workspace(last.contents if last else None)
        entry = _Entry(workspace.contents, weakref.ref(workspace), self._clock())

        def remember(contents: Contents) -> None:
            entry.contents, entry.last_used = contents, self._clock()

        workspace.on_change = remember
        with self._lock:
            self._entries[token] = entry
        return token, workspace

    def sweep(self) -> None:
        """Forget the closed workspaces that have expired or, oldest first, do not fit."""
        with self._lock:
            now, closed = self._clock(), 0
            sizes: dict[int, int] = {}
            for entry in self._entries.values():
                if entry.workspace() is not None:
                    entry.last_used = now
            newest_first = sorted(self._entries.items(), key=lambda item: -item[1].last_used)
            for token, entry in newest_first:
                if entry.workspace() is not None:
                    continue
                with_it = sizes | entry.contents.sizes()
                expired = now - entry.last_used > LIFETIME_SECONDS
                if expired or closed == MOST_CLOSED or sum(with_it.values()) > MOST_BYTES:
                    del self._entries[token]
                else:
                    closed, sizes = closed + 1, with_it
