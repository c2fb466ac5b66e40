"""Regression solvers and metrics, with no user interface.

table = read_table(Path("wine.csv").read_bytes(), "wine.csv")
problem = Problem(table, Preparation(target="quality"))
lasso = fit(problem, ModelSpec(problem.form, "lasso"))
lasso.test.r2, lasso.model.predict(table.frame)
"""

from regression_core.descent import DescentSettings
from regression_core.design.problem import Problem
from regression_core.diagnostics import Diagnostics, diagnose
from regression_core.fitting import Fit, fit
from regression_core.inference import Evidence, evidence, standard_errors
from regression_core.metrics import Scores, score
from regression_core.model import Model
from regression_core.notes import InputError, Note
from regression_core.selection import Sweep, sweep
from regression_core.spec import BASELINE, Form, ModelSpec, Preparation, Split
from regression_core.table import ReadOptions, Table, read_table
from regression_core.validation import CrossValidation, cross_validate

__all__ = [
    "BASELINE",
    "CrossValidation",
    "DescentSettings",
    "Diagnostics",
    "Evidence",
    "Fit",
    "Form",
    "InputError",
    "Model",
    "ModelSpec",
    "Note",
    "Preparation",
    "Problem",
    "ReadOptions",
    "Scores",
    "Split",
    "Sweep",
    "Table",
    "cross_validate",
    "diagnose",
    "evidence",
    "fit",
    "read_table",
    "score",
    "standard_errors",
    "sweep",
]
