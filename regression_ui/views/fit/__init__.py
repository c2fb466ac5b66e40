"""The sections of the fit-line page."""
