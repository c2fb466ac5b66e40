import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from regression_core.cores import one_blas_thread, side_by_side
from regression_core.memo import Memo


def test_a_memo_forgets_the_least_recently_used_to_stay_in_budget():
    memo, made = Memo(budget=10_000), []

    def ask(key):
        memo.get(key, lambda: made.append(key) or np.zeros(500))

    for key in "abacab":
        ask(key)
    assert made == list("abcb")
    assert memo.held_bytes == 8_000


def test_work_on_several_cores_keeps_its_order_and_can_be_abandoned():
    assert list(side_by_side(abs, range(-50, 0), size=1e9)) == list(range(50, 0, -1))
    release, started = threading.Event(), []

    def give_up(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(
            side_by_side(
                lambda item: started.append(item) or release.wait(), range(50), 1e9, give_up
            )
        )
    release.set()
    assert len(started) <= 4


def test_the_blas_limit_is_lifted_afterwards():
    def threads():
        return {found["num_threads"] for found in threadpool_info() if found["user_api"] == "blas"}

    with threadpool_limits(2):
        with one_blas_thread, one_blas_thread:
            assert threads() == {1}
        assert threads() == {2}
