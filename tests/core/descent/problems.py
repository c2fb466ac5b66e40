"""Standardised problems, from easy to awkward."""

import numpy as np
import pandas as pd

from tests.shared_data import shared

PIZZA = np.array([[6.0], [8], [10], [14], [18]]), np.array([7, 9, 13, 17.5, 18])


def standardised(columns):
    return (columns - columns.mean(axis=0)) / columns.std(axis=0)


def public(name, target, drop=()):
    table = pd.read_csv(shared(f"datasets/{name}.csv"), sep=None, engine="python")
    features = pd.get_dummies(table.drop(columns=[target, *drop]), drop_first=True, dtype=float)
    columns = features.fillna(features.median()).to_numpy(float)
    return standardised(columns), table[target].to_numpy(float)


def made(rows=200, width=4, scale=1.0, shift=0.0, noise=1.0, tails=30, seed=0):
    random = np.random.default_rng(seed)
    columns = standardised(random.standard_t(tails, (rows, width)) + random.normal(size=(rows, 1)))
    target = columns @ random.normal(size=width) + noise * random.standard_t(tails, rows)
    return columns, scale * target + shift


def duplicated():
    columns, target = made()
    return np.column_stack([columns, columns[:, 0], np.zeros(len(target))]), target


PROBLEMS = {
    "wine": lambda: public("winequality-red", "quality"),
    "boston": lambda: public("boston", "MEDV"),
    "ames": lambda: public("ames", "SalePrice", drop=["Order"]),
    "five rows": lambda: (standardised(PIZZA[0]), PIZZA[1]),
    "two rows": lambda: made(rows=2, width=1),
    "wide": lambda: made(rows=20, width=100),
    "outliers": lambda: made(rows=500, tails=1),
    "near 1e6": lambda: made(shift=1e6),
    "near 1e-6": lambda: made(scale=1e-6),
    "perfect": lambda: made(noise=0),
    "constant target": lambda: made(scale=0, shift=3),
    "zero target": lambda: made(scale=0),
    "duplicated and constant columns": duplicated,
    "tall": lambda: made(rows=50_000),
}
