"""Which rows train, validate and test. Random choices give the same rows as scikit-learn's."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regression_core.arrays import Indices
from regression_core.limits import MAX_FOLDS
from regression_core.notes import InputError, counted
from regression_core.spec import Split

SMALL_TABLE = 30
UNUSED, TEST = -2, -1


class Blocks(NamedTuple):
    """The first `stop` blocks of training rows, less those in `without`."""

    stop: int
    without: frozenset[int] = frozenset()

    def members(self) -> Indices:
        return np.delete(np.arange(self.stop), list(self.without))


class Fold(NamedTuple):
    train: Blocks
    held_out: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Partition:
    """Every row's place: a block of training rows (0, 1, ...), TEST or UNUSED."""

    block: NDArray[np.int16]
    train: Indices
    test: Indices
    block_count: int
    in_time_order: bool

    @property
    def everything(self) -> Blocks:
        return Blocks(self.block_count)

    @property
    def fold_count(self) -> int:
        return self.block_count - 2 * self.in_time_order

    def folds(self, within: Blocks | None = None) -> list[Fold]:
        """The folds of the training rows; or, for nested cross-validation, of one fold's rows."""
        if self.in_time_order:
            # The first fold trains on two blocks, so that it too has a fold inside it.
            stops = range(2, self.block_count) if within is None else range(1, within.stop)
            return [Fold(Blocks(stop), (stop,)) for stop in stops]
        stop, without = within or self.everything
        members = Blocks(stop, without).members()
        if len(members) < 2:
            return []
        # Leave-one-out inside leave-one-out would take the square of the time.
        count = 10 if within and len(members) > SMALL_TABLE else len(members)
        groups = [tuple(group.tolist()) for group in np.array_split(members, count)]
        return [Fold(Blocks(stop, without.union(group)), group) for group in groups]


def partition(
    size: int, usable: Indices, split: Split, key: NDArray[np.generic] | None, given_test: Indices
) -> Partition:
    """Place the `usable` rows of `size`. `key` holds their times or group codes."""
    small = len(usable) < SMALL_TABLE
    test_size = split.test_size if split.test_size is not None else 0.0 if small else 0.2
    if split.kind in ("none", "file"):
        test_size = 0.0
    folds = split.folds or ("loo" if small else None)

    block = np.full(size, UNUSED, dtype=np.int16)
    block[given_test] = TEST
    if split.kind == "time":
        in_order = usable if key is None else usable[np.argsort(key, kind="stable")]
        block[in_order] = _place_in_time(len(usable), test_size, folds)
    elif split.kind == "group" and key is not None:
        groups, group_of_row = np.unique(key, return_inverse=True)
        block[usable] = _place_at_random(len(groups), test_size, folds, split)[group_of_row]
    else:
        block[usable] = _place_at_random(len(usable), test_size, folds, split)
    train, test = np.flatnonzero(block >= 0), np.flatnonzero(block == TEST)
    return Partition(block, train, test, int(block.max()) + 1, split.kind == "time")


def _place_at_random(
    count: int, test_size: float, folds: int | str | None, split: Split
) -> NDArray[np.int16]:
    """As `train_test_split` then `KFold`; for groups, `GroupShuffleSplit` then `GroupKFold`."""
    unit = "group" if split.kind == "group" else "row"
    train = np.arange(count)
    if test_size:
        train = np.random.RandomState(split.seed).permutation(count)[math.ceil(test_size * count) :]
    if unit == "group":
        train = np.sort(train)
    fold_count = _fold_count(folds, len(train), 2, unit)
    if split.shuffle and folds != "loo":
        np.random.RandomState(split.seed).shuffle(train)
    place = np.full(count, TEST, dtype=np.int16)
    for block, members in enumerate(np.array_split(train, fold_count)):
        place[members] = block
    return place


def _place_in_time(count: int, test_size: float, folds: int | str | None) -> NDArray[np.int16]:
    """As `TimeSeriesSplit`: each fold trains on the past and is scored on what comes next."""
    train = count - math.ceil(test_size * count)
    fold_count = _fold_count(folds, train, 4, "row")
    fold_count = min(fold_count, train - 2)
    length = min(train // (fold_count + 1), (train - 2) // fold_count)
    first = train - fold_count * length
    sizes = [first - first // 2, first // 2, *[length] * fold_count, count - train]
    return np.repeat(np.array([*range(fold_count + 2), TEST], dtype=np.int16), sizes)


def _fold_count(folds: int | str | None, available: int, needed: int, unit: str) -> int:
    left = f"The split leaves {counted(available, unit)} to train on"
    if available < needed:
        raise InputError("too_few_rows", f"{left}; at least {needed} are needed.")
    if isinstance(folds, int):
        if folds > available:
            raise InputError("folds", f"{left}, too few for {folds} folds.")
        return folds
    if folds == "loo" and available > MAX_FOLDS:
        limit = f"leave-one-out is limited to {MAX_FOLDS:,}. Choose a number of folds"
        raise InputError("folds", f"{left}, and {limit}.")
    return available if folds == "loo" else min(10, available)
