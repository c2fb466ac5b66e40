"""The parts of the evaluate and export page."""
