"""Bytes in, a typed table out."""

from regression_core.table.table import Kind, Reading, Table

__all__ = ["Kind", "Reading", "Table"]
