"""How the processor's cores are used: by whole folds and chunks, not inside one matrix product.

Our matrices are small, and BLAS threads that wait for each other on a busy machine made them ten
times slower. NumPy and the compiled solvers release the interpreter, so plain threads do.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from regression_core.notes import Progress, ignore_progress

T = TypeVar("T")
R = TypeVar("R")

_WORKERS = min(os.cpu_count() or 1, 4)
# With fewer multiplications in each item, threads would mostly wait for the interpreter.
_WORTH_A_THREAD = 1e6
_PATIENCE_SECONDS = 0.2


def side_by_side(
    work: Callable[[T], R], items: Iterable[T], size: float, progress: Progress = ignore_progress
) -> Iterator[R]:
    """`map`, on several cores if each item takes about `size` multiplications or more."""
    items = list(items)
    if size < _WORTH_A_THREAD or len(items) < 2:
        for done, item in enumerate(items):
            progress(done / len(items))
            yield work(item)
        return
    pool = ThreadPoolExecutor(_WORKERS)
    try:
        waiting = deque(pool.submit(work, item) for item in items)
        while waiting:
            # Also while nothing finishes, so that the caller can give up on slow items.
            progress(1 - len(waiting) / len(items))
            if wait([waiting[0]], _PATIENCE_SECONDS).done:
                yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _OneBlasThread:
    """The limit is the whole process's, so the last caller to leave lifts it."""

    def __init__(self) -> None:
        self._lock, self._inside = threading.Lock(), 0
        self._libraries: Any = None

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._libraries = self._libraries or ThreadpoolController().select(user_api="blas")
                self._limit = self._libraries.limit(limits=1)
            self._inside += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._limit.restore_original_limits()


one_blas_thread = _OneBlasThread()
