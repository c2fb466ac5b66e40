"""Rows that are copies of one another."""

import numpy as np
import pandas as pd

from regression_core.arrays import Indices


def first_copies(frame: pd.DataFrame) -> Indices:
    """For each row, the position of the first row that equals it: its own, if none is earlier."""
    first = np.arange(len(frame))
    suspects, fingerprints = first, np.zeros(len(frame), dtype=np.uint64)
    # A few columns, numbers above all, tell most rows apart, which leaves few to compare in full.
    for _, column in sorted(frame.items(), key=lambda item: item[1].dtype.kind != "f")[:8]:
        hashes = pd.util.hash_pandas_object(column.iloc[suspects], index=False).to_numpy()
        fingerprints = fingerprints * np.uint64(1_000_003) + hashes
        repeated = pd.Series(fingerprints).duplicated(keep=False).to_numpy()
        suspects, fingerprints = suspects[repeated], fingerprints[repeated]
    if len(suspects):
        groups = frame.iloc[suspects].groupby(list(frame.columns), dropna=False, sort=False)
        _, leaders, group = np.unique(groups.ngroup(), return_index=True, return_inverse=True)
        first[suspects] = suspects[leaders][group]
    return first
