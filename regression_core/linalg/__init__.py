"""The reduction of many rows to one small triangle, and the search for dependent columns."""

from regression_core.linalg.rank import Independent, independent_columns
from regression_core.linalg.triangle import Triangle, TriangleBuilder, condensed

__all__ = ["Independent", "Triangle", "TriangleBuilder", "condensed", "independent_columns"]
