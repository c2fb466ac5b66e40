"""The parts of each page: one package for each, and one module for each section."""
