"""Normal equation or descent? The time and the error of each route to the same coefficients."""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from regression_core.arrays import Floats
from regression_core.descending import DescentSpace
from regression_core.descent import METHODS, Bowl, DescentSettings, descend
from regression_core.notes import Progress, ignore_progress

MOST_CELLS = 2_000_000
"""A larger table is timed on a sample of its rows: the slowest routes would take minutes."""

_RIDGE_SOLVERS = ("cholesky", "svd", "lsqr", "sparse_cg", "sag")
_TOKEN_PENALTY = 1e-8
"""Too small to move a fit, and enough to let the ridge solvers through dependent columns."""

Solver = Callable[[Floats, Floats], Floats]


@dataclass(frozen=True)
class Route:
    name: str
    is_direct: bool
    seconds: float
    mse: float
    gap: float
    """As `Bowl.gap`."""


@dataclass(frozen=True)
class Routes:
    rows: int
    routes: tuple[Route, ...]


def time_routes(space: DescentSpace, progress: Progress = ignore_progress) -> Routes:
    """Each route runs once, from the rows, with its default settings."""
    most = MOST_CELLS // len(space.triangle)
    chosen = np.sort(np.random.default_rng(0).permutation(len(space.rows))[:most])
    columns, target = space.columns[chosen], space.target[chosen]
    bowl, solvers, routes = Bowl.of(columns, target), _solvers(), []
    with warnings.catch_warnings(action="ignore"):  # A route that stops short shows in its error.
        for index, (name, is_direct, solve) in enumerate(solvers):
            progress(index / len(solvers))
            solve(np.eye(3), np.arange(3.0))  # Loading and compiling are not part of the route.
            began = time.perf_counter()
            found = solve(columns, target)
            seconds = time.perf_counter() - began
            routes.append(Route(name, is_direct, seconds, 2 * bowl.loss(found), bowl.gap(found)))
    return Routes(len(target), tuple(routes))


def _solvers() -> list[tuple[str, bool, Solver]]:
    from sklearn.linear_model import Ridge, SGDRegressor

    solvers: list[tuple[str, bool, Solver]] = [
        ("Normal equation, by QR", True, lambda columns, target: Bowl.of(columns, target).optimum)
    ]
    solvers += [(name, False, partial(_descend, method)) for method, name in METHODS.items()]
    stochastic = SGDRegressor(penalty=None, random_state=0)
    solvers.append(("scikit-learn SGDRegressor", False, partial(_estimate, stochastic)))
    for solver in _RIDGE_SOLVERS:
        ridge = partial(_estimate, Ridge(_TOKEN_PENALTY, solver=solver, random_state=0))
        solvers.append((f"scikit-learn Ridge, {solver}", solver in ("cholesky", "svd"), ridge))
    return solvers


def _descend(method: str, columns: Floats, target: Floats) -> Floats:
    return descend(columns, target, DescentSettings(method), record=False).parameters


def _estimate(estimator: Any, columns: Floats, target: Floats) -> Floats:
    estimator.fit(columns, target)
    return np.append(estimator.intercept_, estimator.coef_)
