"""Racing two ways of doing the same work, and writing down the result."""

import gc
import statistics
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    """`lead` is the peer's figure over ours, so above 1 we win. `target` is the lead wanted."""

    work: str
    peer_name: str
    ours: float
    peer: float
    target: float | None = None
    unit: str = "s"
    more_is_better: bool = False

    @property
    def lead(self):
        return self.ours / self.peer if self.more_is_better else self.peer / self.ours

    def row(self):
        target = ""
        if self.target:
            target = f"{self.target:.3g}x" + ("" if self.lead >= self.target else ", **missed**")
        figures = (self._shown(self.ours), self.peer_name, self._shown(self.peer))
        return f"| {self.work} | {' | '.join(figures)} | {self.lead:.3g}x | {target} |"

    def _shown(self, value):
        if self.unit == "s" and value < 1:
            return f"{1000 * value:.3g} ms"
        return f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}"


HEADER = "| Work | Ours | Peer | Peer's | Lead | Target |\n|---|---|---|---|---|---|"


def seconds(work):
    gc.collect()
    # The other side's BLAS threads spin for a moment after their last job.
    time.sleep(0.2)
    start = time.perf_counter()
    answer = work()
    return time.perf_counter() - start, answer


def race(work, ours, peer_name, peer, target=None, agree=None):
    """The median of interleaved rounds: five, or fewer of slow work. `agree` checks the answers."""
    ours()  # Imports and compiled code load once in a process; the command-line races count them.
    times = {ours: [], peer: []}
    for _ in range(5):
        answers = []
        for runner, taken in times.items():
            if sum(taken) < 8:
                elapsed, answer = seconds(runner)
                taken.append(elapsed)
                answers.append(answer)
        if agree and len(answers) == 2:
            agree(*answers)
    return Result(work, peer_name, *map(statistics.median, times.values()), target)


def within(tolerance):
    """An `agree` for arrays: equal to this share of the largest value."""

    def agree(ours, theirs):
        worst = abs(ours - theirs).max() / abs(theirs).max()
        if not worst <= tolerance:
            raise AssertionError(f"The answers differ by {worst:.2g}, more than {tolerance:g}.")

    return agree
