"""Rows that are copies of one another."""

import numpy as np
import pandas as pd

from regression_core.arrays import Indices


def first_copies(frame: pd.DataFrame) -> Indices:
    """For each row, the position of the first row that equals it: its own, if none is earlier."""
    first = np.arange(len(frame))
    # A few columns tell most rows apart, which leaves few to compare in full.
    fingerprints = pd.util.hash_pandas_object(frame.iloc[:, :3], index=False).to_numpy()
    in_order = np.sort(fingerprints)
    repeated = in_order[1:][in_order[1:] == in_order[:-1]]
    suspects = np.flatnonzero(pd.Index(fingerprints).isin(repeated))
    if len(suspects):
        groups = frame.iloc[suspects].groupby(list(frame.columns), dropna=False, sort=False)
        _, leaders, group = np.unique(groups.ngroup(), return_index=True, return_inverse=True)
        first[suspects] = suspects[leaders][group]
    return first
