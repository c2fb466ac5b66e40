"""The tables that are timed."""

import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from tests.shared_data import SHARED

WINE = SHARED / "datasets" / "winequality-red.csv"
AMES = SHARED / "datasets" / "ames.csv"


def clean(rows, features, seed=0):
    """Correlated normal features in various units; half of them affect the target `y`."""
    rng = np.random.default_rng(seed)
    columns = rng.standard_normal((features, rows))
    columns += 0.5 * rng.standard_normal(rows)
    target = rng.normal(size=features) * (np.arange(features) % 2 == 0) @ columns
    target += 3 * rng.standard_normal(rows)
    columns *= rng.uniform(0.5, 20, (features, 1))
    named = {f"x{index + 1}": column for index, column in enumerate(columns)}
    return pd.DataFrame(named | {"y": target}, copy=False)


def messy(rows, features, seed=1):
    """The same with skewed features, 2% blanks in a third of them, and three categories."""
    rng, frame = np.random.default_rng(seed), clean(rows, features, seed).copy()
    for name in frame.columns[:-1:3]:
        frame[name] = np.exp(frame[name] / frame[name].std()).mask(rng.random(rows) < 0.02)
    for count in (3, 8, 25):
        codes = rng.integers(count, size=rows)
        frame.insert(0, f"kind{count}", np.array([f"level {n}" for n in range(count)])[codes])
        frame["y"] += rng.normal(size=count)[codes]
    return frame


def as_csv(frame):
    file = io.BytesIO()
    pyarrow.csv.write_csv(pa.Table.from_pandas(frame.round(4), preserve_index=False), file)
    return file.getvalue()
