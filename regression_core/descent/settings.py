"""A request for a descent, in plain values."""

from dataclasses import dataclass

from regression_core.limits import MAX_MAGNITUDE
from regression_core.notes import InputError, listed

METHODS = {
    "gd": "Full-batch",
    "sgd": "Stochastic",
    "minibatch": "Mini-batch",
    "sag": "Stochastic average gradient",
    "momentum": "Momentum",
    "adam": "Adam",
}
"""Each method's name for people. Momentum and Adam use the full-batch gradient."""

SCHEDULES = {
    "constant": "Constant",
    "invscaling": "Inverse scaling",
    "optimal": "Optimal",
    "adaptive": "Adaptive",
}
"""The rate at step t = 1, 2, ..., under scikit-learn's names.

- constant: rate.
- invscaling: rate / t^(1/4).
- optimal: 1 / (a (t0 + t)), with t0 such that the first step takes `rate`. `a` is the L2 penalty
  or, without one, the loss's least curvature.
- adaptive: halved whenever the loss has risen since the last check. Checks are at the ends of
  epochs, ever further apart.
"""

MAX_EPOCHS = 10_000_000


@dataclass(frozen=True)
class DescentSettings:
    """How to descend. Whatever is None is chosen from the data, so that the descent converges."""

    method: str = "gd"
    rate: float | None = None
    schedule: str | None = None
    epochs: int | None = None
    """The most passes over the rows. A full-batch step is one pass."""
    batch_size: int | None = None
    """Read by `minibatch` only."""
    l2: float = 0.0
    """Adds l2 / 2 |slopes|² to the loss: ridge regression with alpha = rows x l2."""
    tolerance: float | None = None
    """Stop once `Bowl.gap` is this small. 0 runs every epoch."""
    validation_share: float = 0.0
    """Above 0: hold out this share of the rows, and stop when their error stops falling."""
    standardize: bool = True
    """For whoever prepares the columns: `descend` takes them as they come."""
    start: tuple[float, ...] | None = None
    """(intercept, slopes...), or zeros."""
    seed: int = 0

    def __post_init__(self) -> None:
        if self.start is not None:  # JSON hands back a list, which cannot be hashed.
            object.__setattr__(self, "start", tuple(float(value) for value in self.start))
        for holds, message in self._rules():
            if not holds:
                raise InputError("descent-settings", message)

    @property
    def reads_rows(self) -> bool:
        """If not, the bowl holds all that the descent needs to know about the columns."""
        return self.method in ("sgd", "minibatch", "sag") or self.validation_share > 0

    def _rules(self) -> list[tuple[bool, str]]:
        return [
            (self.method in METHODS, f"The descent methods are {listed(METHODS)}."),
            (self.schedule in (None, *SCHEDULES), f"The rate schedules are {listed(SCHEDULES)}."),
            (
                self.rate is None or 0 < self.rate <= MAX_MAGNITUDE,
                "The learning rate must be a finite number above 0.",
            ),
            (
                self.epochs is None or _whole(self.epochs, 1, MAX_EPOCHS),
                f"The number of epochs must be a whole number from 1 to {MAX_EPOCHS:,}.",
            ),
            (
                self.batch_size is None or _whole(self.batch_size, 1),
                "The batch size must be a whole number, 1 or more.",
            ),
            (0 <= self.l2 <= MAX_MAGNITUDE, "The L2 penalty must be a finite number, 0 or more."),
            (
                self.tolerance is None or 0 <= self.tolerance <= 1,
                "The tolerance must be from 0 to 1.",
            ),
            (0 <= self.validation_share < 1, "The validation share must be 0 or more, below 1."),
            (
                all(abs(value) <= MAX_MAGNITUDE for value in self.start or ()),
                "The starting point must be made of finite numbers.",
            ),
            (_whole(self.seed, 0), "The seed must be a whole number, 0 or more."),
        ]


def _whole(value: int, least: int, most: float = MAX_MAGNITUDE) -> bool:
    return isinstance(value, int) and least <= value <= most
