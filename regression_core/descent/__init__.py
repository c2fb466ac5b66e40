"""Six gradient-descent methods for least squares, run, recorded and stopped by one loop.

    trajectory = descend(columns, target, DescentSettings(method="sag"))

Numba is imported by the first descent, not by this package.
"""

from regression_core.descent.bowl import Bowl
from regression_core.descent.loop import descend
from regression_core.descent.plan import Plan, plan_descent
from regression_core.descent.settings import METHODS, SCHEDULES, DescentSettings
from regression_core.descent.trajectory import Step, Trajectory

__all__ = [
    "METHODS",
    "SCHEDULES",
    "Bowl",
    "DescentSettings",
    "Plan",
    "Step",
    "Trajectory",
    "descend",
    "plan_descent",
]
