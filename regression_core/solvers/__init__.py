"""Arrays in, coefficients out. Each function states the objective that it minimises."""

from regression_core.solvers.least_squares import (
    leading_solutions,
    refined,
    smallest_solution,
)
from regression_core.solvers.penalised import (
    Path,
    elastic_net_path,
    penalty_grid,
    ridge_degrees_of_freedom,
    ridge_path,
)

__all__ = [
    "Path",
    "elastic_net_path",
    "leading_solutions",
    "penalty_grid",
    "refined",
    "ridge_degrees_of_freedom",
    "ridge_path",
    "smallest_solution",
]
