"""Tables to try the program on: small classics, generated lessons and two downloads."""

from regression_core.examples.catalogue import CATALOGUE, Entry, Example, load_example

__all__ = ["CATALOGUE", "Entry", "Example", "load_example"]
