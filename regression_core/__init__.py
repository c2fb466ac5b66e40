"""Regression solvers and metrics, with no user interface."""
